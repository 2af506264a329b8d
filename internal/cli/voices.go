package cli

import (
	"github.com/spf13/cobra"

	"github.com/cclake/cclake/etl/transcript"
)

// VoiceFlags say how much of a conversation search and show take in.
type VoiceFlags struct{ WithTools, withThinking bool }

func AddVoiceFlags(cmd *cobra.Command) *VoiceFlags {
	v := &VoiceFlags{}
	cmd.Flags().BoolVar(&v.WithTools, "tools", false, "also tool input and output, and what the client put in")
	cmd.Flags().BoolVar(&v.withThinking, "thinking", false, "also the model's thinking")
	return v
}

func (v *VoiceFlags) Voices() []transcript.Voice {
	return transcript.Voices(v.WithTools, v.withThinking)
}
