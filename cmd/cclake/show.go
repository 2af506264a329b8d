package main

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/cmd/cclake/internal/render"
	"github.com/cclake/cclake/etl/transcript"
	"github.com/cclake/cclake/queries"
	"github.com/cclake/cclake/schema/catalog"
)

func init() { register(groupExplore, newShowCommand) }

type showFlags struct {
	agent     string
	voices    *voiceFlags
	selection *selectionFlags
	output    *outputFlags
}

func newShowCommand(a *app) *cobra.Command {
	var flags showFlags
	cmd := &cobra.Command{
		Use:   "show SESSION",
		Short: "Print an archived conversation",
		Long: `Print the prompts and replies of a session, named by its id or a prefix, with a
line for each tool call. It includes what compaction has cut from the transcript.`,
		Example: `  cclake show 1e0a84da | less
  cclake show 1e0a84da --agent a69a417 --tools
  cclake show 1e0a84da --json`,
		ValidArgsFunction: cobra.NoFileCompletions,
		Args:              needsArgument("a session's id or its beginning, which `cclake sessions` lists", cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.show(cmd.Context(), strings.TrimSpace(args[0]), flags)
		},
	}
	cmd.Flags().StringVar(&flags.agent, "agent", "", "print the subagent with this `id` or prefix")
	flags.voices = addVoiceFlags(cmd)
	flags.selection, flags.output = a.addSelectionFlags(cmd, &queries.Arguments{}), addOutputFlags(cmd)
	_ = cmd.Flags().MarkHidden("wide") // a conversation is never cut
	return cmd
}

func (a *app) show(ctx context.Context, session string, flags showFlags) error {
	r, err := flags.selection.openText(ctx)
	if err != nil {
		return err
	}
	defer r.close()
	c, err := r.lake.Conversation(ctx, r.db, session, flags.agent)
	if err != nil {
		return err
	}
	count := 0
	parts := func(yield func([]transcript.Message) bool) {
		c.Parts(func(part []transcript.Message) bool {
			count += len(part)
			return yield(part)
		})
	}
	if flags.output.isTable() {
		printer := render.Conversation{
			Zone: r.db.Location(), Voices: flags.voices.voices(),
			Width: a.width(), IsStyled: a.isStyled(), IsWrapped: isTerminal(a.stdout),
		}
		err = printer.Write(a.stdout, c.Thread, parts, c.Subagents)
	} else {
		err = a.printRows(messageColumns, r.messageRows(parts, flags.voices.voices()), flags.output)
	}
	if err = cmp.Or(err, c.Err); err != nil {
		return err
	}
	if count == 0 && len(c.Skipped) == 0 {
		a.notice("The archive has no text of this conversation: it had none, expired unarchived, or was forgotten.")
	}
	return a.skipped(c.Skipped)
}

var messageColumns = []catalog.Column{{Name: "sent_at", Kind: catalog.KindTime}, {Name: "role"}, {Name: "tool_name"}, {Name: "text"}}

func (r *reading) messageRows(parts iter.Seq[[]transcript.Message], voices []transcript.Voice) iter.Seq[[]any] {
	return func(yield func([]any) bool) {
		tools := map[string]string{}
		for part := range parts {
			for _, m := range part {
				if m.Tool != "" {
					tools[m.CallID] = m.Tool
				}
				if slices.Contains(voices, m.Voice) && !yield([]any{m.At.In(r.db.Location()), string(m.Voice), orNull(tools[m.CallID]), string(m.Text)}) {
					return
				}
			}
		}
	}
}
