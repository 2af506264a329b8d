package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/cclake/cclake/internal/cli"
	"github.com/cclake/cclake/internal/render"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/internal/config"
	"github.com/cclake/cclake/internal/demo"
	"github.com/cclake/cclake/notebooks/prose"
	"github.com/cclake/cclake/queries"
)

func init() { register(groupExplore, newDemoCommand) }

// demoQuestions are the saved queries that the demo shows.
var demoQuestions = []string{
	"agent-costs",
	"instructions-regression --agent-type general-purpose",
	"instructions-cost",
	"changes --limit 3",
	"savings --limit 3",
}

func newDemoCommand(a *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Try it all on a generated history",
		Long: `Generate eight weeks of transcripts, archive them in a temporary folder, print the
main answers and write the report. It reads neither your transcripts nor your
settings, and does not touch your archive.`,
		Example: `  cclake demo
  cclake demo --seed 7 --output demo.html`,
	}
	seed := cmd.Flags().Uint64("seed", 5, "generate another history with the same story")
	output := cmd.Flags().StringP("output", "o", "", "write the report to this `file` (default: in the temporary folder)")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if a.Flags.Archive != "" {
			return cli.UsageErrorf("the demo makes an archive of its own, and takes no --archive")
		}
		dir, err := os.MkdirTemp("", "cclake-demo-")
		if err != nil {
			return err
		}
		if *output == "" {
			*output = filepath.Join(dir, "report.html")
		}
		if err := demonstrate(cmd.Context(), a, dir, *output, *seed); err != nil {
			return errors.Join(err, os.RemoveAll(dir))
		}
		return nil
	}
	return cmd
}

func demonstrate(ctx context.Context, a *cli.App, dir, report string, seed uint64) error {
	transcripts, archive := filepath.Join(dir, "claude"), filepath.Join(dir, "archive")
	// Notices about the archive's age would only repeat themselves.
	run := func(stdout io.Writer, args ...string) error {
		sandbox := cli.New(nil, stdout, io.Discard)
		sandbox.Settings = func() (config.Settings, error) {
			return config.Settings{Archive: archive, Sources: []string{transcripts}, Machine: "demo"}, nil
		}
		sandbox.Library = queries.Builtin
		root := newRootCommand(sandbox)
		root.SetArgs(args)
		return root.ExecuteContext(ctx)
	}
	say := func(format string, args ...any) { _, _ = fmt.Fprintf(a.Stdout, format, args...) }

	yesterday := time.Now().UTC().AddDate(0, 0, -1)
	lastSunday := yesterday.AddDate(0, 0, -int(yesterday.Weekday()))
	totals, err := demo.Generate(ctx, transcripts, demo.Options{Seed: seed, End: lastSunday})
	if err != nil {
		return err
	}
	say("Generated eight weeks of work: %s and %s in three projects.\n\n%s\n",
		render.Counted(totals.Sessions, "session"), render.Counted(totals.SubagentRuns, "subagent run"), a.Bold("$ cclake snapshot"))
	if err := errors.Join(run(a.Stdout, "snapshot"), os.RemoveAll(transcripts)); err != nil {
		return err
	}
	say("The transcripts are now deleted, as Claude Code deletes yours after 30 days.\n")

	reporting := make(chan error, 1)
	go func() { reporting <- run(io.Discard, "report", "--output", report) }()
	for _, question := range demoQuestions {
		args := strings.Fields(question)
		say("\n%s\n%s\n", a.Bold("$ cclake "+question), queries.Builtin()[args[0]].Question)
		if err = run(a.Stdout, append([]string{"query"}, args...)...); err != nil {
			break
		}
	}
	if err := errors.Join(err, <-reporting); err != nil {
		return err
	}
	say(demoNextSteps, a.Bold(report), prose.Command(archive), dir)
	return nil
}

const demoNextSteps = `
The report, with charts, is in %s

To look through it in a browser, or to ask it anything else:
  cclake --archive %s serve
  cclake --archive %[2]s summary
  cclake --archive %[2]s query

For your own history, run:
  cclake snapshot && cclake report

The demo is all in %s, which you can delete.
`
