package main

import (
	"bufio"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/cmd/cclake/internal/lake"
	"github.com/cclake/cclake/cmd/cclake/internal/render"
	"github.com/cclake/cclake/etl/conversation"
	"github.com/cclake/cclake/schema/catalog"
)

func init() { register(groupExplore, newSearchCommand) }

type searchFlags struct {
	isRegexp  bool
	limit     uint
	voices    *voiceFlags
	selection *selectionFlags
	output    *outputFlags
}

func newSearchCommand(a *app) *cobra.Command {
	var flags searchFlags
	cmd := &cobra.Command{
		Use:   "search TEXT",
		Short: "Find text in archived conversations",
		Long: `Find the prompts and replies that hold a text, in any case, oldest first.
Several words are one phrase. ` + "`cclake show SESSION`" + ` then prints the conversation.`,
		Example: `  cclake search "rate limit"
  cclake search --tools --project shop --since 30d ECONNRESET
  cclake search --regex 'migrat(e|ion)s? .*postgres' --json`,
		ValidArgsFunction: cobra.NoFileCompletions,
		Args:              needsArgument("the text to search for", cobra.ArbitraryArgs),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.search(cmd.Context(), strings.Join(args, " "), flags)
		},
	}
	cmd.Flags().BoolVar(&flags.isRegexp, "regex", false, "TEXT is a regular expression, in RE2 syntax")
	flags.voices = addVoiceFlags(cmd)
	cmd.Flags().UintVar(&flags.limit, "limit", 0, "print only the newest `n` matches")
	flags.selection, flags.output = a.addFilterFlags(cmd), addOutputFlags(cmd)
	return cmd
}

func (a *app) search(ctx context.Context, text string, flags searchFlags) error {
	pattern, err := conversation.Compile(text, flags.isRegexp)
	if err != nil {
		return usageError{err}
	}
	r, err := flags.selection.openText(ctx)
	if err != nil {
		return err
	}
	defer r.close()
	found, skipped, err := r.lake.Search(ctx, r.db, conversation.Search{Pattern: pattern, Voices: flags.voices.voices()})
	if err != nil {
		return err
	}
	total := len(found)
	if flags.limit > 0 && uint(total) > flags.limit {
		found = found[uint(total)-flags.limit:]
	}
	if flags.output.isTable() {
		err = a.printFound(found, r.db.Location(), flags.output.isWide)
	} else {
		err = a.printTable(foundTable(found, r.db.Location()), flags.output)
	}
	if err != nil {
		return err
	}
	switch {
	case total == 0 && !flags.voices.withTools:
		a.notice("No prompt or reply matches. --tools searches tool input and output too.")
	case total == 0:
		a.notice("Nothing matches.")
	case total > len(found):
		a.notice("These are the newest of %s.", counted(total, "matching message"))
	}
	a.notices(r.archiveNotices()...)
	return a.skipped(skipped)
}

// printFound gives each run of matches in a thread a heading, and each match a line.
func (a *app) printFound(found []lake.Found, zone *time.Location, isWide bool) error {
	out, room, voiceWidth := bufio.NewWriter(a.stdout), a.width(), 0
	for _, f := range found {
		voiceWidth = max(voiceWidth, len(f.Voice))
	}
	for i, f := range found {
		if i == 0 || f.SessionID != found[i-1].SessionID || f.AgentID != found[i-1].AgentID {
			if i > 0 {
				_, _ = fmt.Fprintln(out)
			}
			thread := f.SessionID
			if f.AgentID != "" {
				thread += " --agent " + f.AgentID
			}
			_, _ = fmt.Fprintf(out, "%s  %s\n", a.bold(render.Line(thread)), render.Line(f.Project))
		}
		lead := fmt.Sprintf("  %s  %-*s  ", render.Cell("at", f.At.In(zone)), voiceWidth, f.Voice)
		before, match, after := render.Line(f.Before), render.Line(f.Match), render.Line(f.After)
		if !isWide {
			before, after = render.Around(before, match, after, room-len(lead))
		}
		if _, err := fmt.Fprintln(out, lead+before+a.bold(match)+after); err != nil {
			return err
		}
	}
	return out.Flush()
}

func foundTable(found []lake.Found, zone *time.Location) *catalog.Table {
	table := &catalog.Table{Columns: []catalog.Column{
		{Name: "session_id"}, {Name: "agent_id"}, {Name: "sent_at", Kind: catalog.KindTime}, {Name: "project"}, {Name: "role"}, {Name: "snippet"},
	}}
	for _, f := range found {
		table.Rows = append(table.Rows, []any{
			f.SessionID, orNull(f.AgentID), f.At.In(zone), orNull(f.Project), string(f.Voice), f.Before + f.Match + f.After,
		})
	}
	return table
}
