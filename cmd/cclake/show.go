package main

import (
	"cmp"
	"context"
	"strings"

	"github.com/cclake/cclake/internal/cli"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/etl/conversation"
	"github.com/cclake/cclake/internal/render"
)

func init() { register(groupExplore, newShowCommand) }

type showFlags struct {
	agent     string
	turn      uint
	voices    *cli.VoiceFlags
	selection *cli.Selection
	output    *cli.Output
}

func newShowCommand(a *cli.App) *cobra.Command {
	var flags showFlags
	cmd := &cobra.Command{
		Use:   "show SESSION",
		Short: "Print an archived conversation",
		Long: `Print the prompts and replies of a session, named by its id or a prefix, with a
line for each tool call and the cost of each turn. It includes what compaction has
cut from the transcript, and marks what was rewound.`,
		Example: `  cclake show 1e0a84da | less
  cclake show 1e0a84da --turn 7
  cclake show 1e0a84da --agent a69a417 --tools
  cclake show 1e0a84da --json`,
		ValidArgsFunction: cobra.NoFileCompletions,
		Args:              cli.NeedsArgument("a session's id or its beginning, which `cclake sessions` lists", cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			return runShow(cmd.Context(), a, strings.TrimSpace(args[0]), flags)
		},
	}
	cmd.Flags().StringVar(&flags.agent, "agent", "", "print the subagent with this `id` or prefix")
	cmd.Flags().UintVar(&flags.turn, "turn", 0, "print only the turn with this `number`, from 1")
	cmd.MarkFlagsMutuallyExclusive("agent", "turn")
	flags.voices = cli.AddVoiceFlags(cmd)
	flags.selection, flags.output = a.AddSelectionFlags(cmd, nil), cli.AddOutputFlags(cmd)
	_ = cmd.Flags().MarkHidden("wide") // a conversation is never cut
	return cmd
}

func runShow(ctx context.Context, a *cli.App, session string, flags showFlags) error {
	reader, request, err := flags.selection.OpenText(ctx)
	if err != nil {
		return err
	}
	defer reader.Close()
	c, err := reader.Conversation(ctx, request, session, flags.agent)
	if err != nil {
		return err
	}
	var turn *conversation.Turn
	if flags.turn > 0 {
		if turn, err = c.Turn(int(flags.turn)); err != nil {
			return err
		}
		c.Subagents = c.StartedIn(turn)
	}
	reading := c.ReadTurn(ctx, turn)
	if flags.output.IsTable() {
		printer := render.Conversation{
			Zone: request.Location(), Voices: flags.voices.Voices(), HidesCosts: a.HasFaultyPrices(),
			Width: a.Width(), IsStyled: a.IsStyled(), IsWrapped: cli.IsTerminal(a.Stdout),
		}
		err = printer.Write(a.Stdout, c.Outline, reading.Parts)
	} else {
		err = a.PrintRows(render.MessageColumns, render.MessageRows(reading.Parts, c.Turns, flags.voices.Voices(), request.Location()), flags.output)
	}
	if err = cmp.Or(err, reading.Err); err != nil {
		return err
	}
	if reading.Count == 0 && len(reading.Skipped) == 0 {
		a.Notice("The archive has no text of this conversation: it had none, expired unarchived, or was forgotten.")
	}
	return a.Skipped(reading.Skipped)
}
