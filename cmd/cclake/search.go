package main

import (
	"context"
	"strings"

	"github.com/cclake/cclake/internal/cli"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/etl/conversation"
	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/notice"
	"github.com/cclake/cclake/internal/render"
)

func init() { register(groupExplore, newSearchCommand) }

type searchFlags struct {
	isRegexp  bool
	inAll     bool
	isWords   bool
	limit     uint
	voices    *cli.VoiceFlags
	selection *cli.Selection
	output    *cli.Output
}

func newSearchCommand(a *cli.App) *cobra.Command {
	var flags searchFlags
	cmd := &cobra.Command{
		Use:   "search TEXT",
		Short: "Find text in archived conversations",
		Long: `Find the prompts, replies and titles that hold a text, in any case, oldest first.
Several words are one phrase, unless --words is given. ` + "`cclake show SESSION`" + ` then
prints the conversation.`,
		Example: `  cclake search "rate limit"
  cclake search --words rounding invoice cents
  cclake search --tools --project shop --since 30d ECONNRESET
  cclake search --all sk-ant-api03
  cclake search --regex 'migrat(e|ion)s? .*postgres' --json`,
		ValidArgsFunction: cobra.NoFileCompletions,
		Args:              cli.NeedsArgument("the text to search for", cobra.ArbitraryArgs),
		RunE: func(cmd *cobra.Command, args []string) error {
			return runSearch(cmd.Context(), a, strings.Join(args, " "), flags)
		},
	}
	cmd.Flags().BoolVar(&flags.isRegexp, "regex", false, "TEXT is a regular expression, in RE2 syntax")
	cmd.Flags().BoolVar(&flags.isWords, "words", false, "find the messages with all the words, in any order")
	cmd.MarkFlagsMutuallyExclusive("regex", "words")
	cmd.Flags().BoolVar(&flags.inAll, "all", false, "search every archived byte, memory and spilled files included, and list the lines by file")
	flags.voices = cli.AddVoiceFlags(cmd)
	cmd.Flags().UintVar(&flags.limit, "limit", 0, "print only the newest `n` matches")
	flags.selection, flags.output = a.AddFilterFlags(cmd), cli.AddOutputFlags(cmd)
	return cmd
}

func runSearch(ctx context.Context, a *cli.App, text string, flags searchFlags) error {
	pattern, err := conversation.Compile(text, flags.isRegexp)
	if flags.isWords {
		pattern, err = conversation.CompileWords(text)
	}
	if err != nil {
		return cli.UsageErrorf("%w", err)
	}
	reader, request, err := flags.selection.OpenText(ctx)
	if err != nil {
		return err
	}
	defer reader.Close()
	if flags.inAll {
		return searchAll(ctx, a, reader, request, pattern, flags)
	}
	search := conversation.Search{Pattern: pattern, Voices: flags.voices.Voices()}
	findings, err := reader.Search(ctx, request, search, int(flags.limit))
	if err != nil {
		return err
	}
	printer := render.Matches{Zone: request.Location(), IsStyled: a.IsStyled(), HidesCosts: a.HasFaultyPrices()}
	if !flags.output.IsWide {
		printer.Width = a.Width()
	}
	if flags.output.IsTable() {
		err = printer.Write(a.Stdout, findings.Found)
	} else {
		err = a.PrintTable(printer.Table(findings.Found), flags.output)
	}
	if err != nil {
		return err
	}
	var inAnyOrder ask.Findings
	if findings.Total == 0 && !flags.isRegexp && !flags.isWords && len(conversation.Words(text)) > 1 {
		search.Pattern, _ = conversation.CompileWords(text) // it has words, so it compiles
		if inAnyOrder, err = reader.Search(ctx, request, search, 1); err != nil {
			return err
		}
	}
	switch {
	case inAnyOrder.Total > 0:
		a.Notice("Nothing has that phrase. --words finds %s with these words in any order.", notice.Matches(inAnyOrder, "message"))
	case findings.Total == 0 && !flags.voices.WithTools:
		a.Notice("No prompt or reply matches. --tools searches tool input and output too, and --all every byte.")
	case findings.Total == 0:
		a.Notice("No message matches. --all searches every archived byte.")
	case findings.Total > len(findings.Found):
		a.Notice("These are the newest of %s.", notice.Matches(findings, "matching message"))
	}
	a.Notices(notice.Archive(reader.Archive())...)
	return a.Skipped(findings.Skipped)
}
