package main

import (
	"github.com/spf13/cobra"

	"github.com/cclake/cclake/etl/transcript"
)

// voiceFlags say how much of a conversation search and show take in.
type voiceFlags struct{ withTools, withThinking bool }

func addVoiceFlags(cmd *cobra.Command) *voiceFlags {
	v := &voiceFlags{}
	cmd.Flags().BoolVar(&v.withTools, "tools", false, "also tool input and output, and what the client put in")
	cmd.Flags().BoolVar(&v.withThinking, "thinking", false, "also the model's thinking")
	return v
}

func (v *voiceFlags) voices() []transcript.Voice {
	voices := []transcript.Voice{transcript.UserVoice, transcript.ReplyVoice, transcript.SummaryVoice}
	if v.withTools {
		voices = append(voices, transcript.CallVoice, transcript.ResultVoice, transcript.ClientVoice)
	}
	if v.withThinking {
		voices = append(voices, transcript.ThinkingVoice)
	}
	return voices
}
