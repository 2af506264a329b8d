package main

import (
	"context"
	"os"
	"path/filepath"
	"time"

	"github.com/cclake/cclake/internal/cli"
	"github.com/cclake/cclake/internal/render"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/etl/source"
	"github.com/cclake/cclake/internal/bench"
	"github.com/cclake/cclake/internal/demo"
	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/queries"
)

func init() { register(groupExplore, newBenchCommand) }

type benchFlags struct {
	source      string
	scale, runs int
	queries     bool
	output      *cli.Output
}

func newBenchCommand(a *cli.App) *cobra.Command {
	var flags benchFlags
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Time cclake beside its peers",
		Long: `Time the main commands on a generated history, or on your own transcripts, in a
temporary archive. It compares with tar, zstd and ccusage where they are installed.
A speed ratio above 1 means that cclake is the faster.`,
		Example: `  cclake bench
  cclake bench --source ~/.claude --queries`,
		RunE: func(cmd *cobra.Command, _ []string) error { return runBench(cmd.Context(), a, flags) },
	}
	cmd.Flags().StringVar(&flags.source, "source", "", "time this Claude config `folder`, which is only read")
	cmd.Flags().IntVar(&flags.scale, "scale", 4, "size of the generated history, in `units` of about 170 MB")
	cmd.Flags().IntVar(&flags.runs, "runs", 3, "how many `times` to run each command")
	cmd.Flags().BoolVar(&flags.queries, "queries", false, "also time each saved query that needs no flag")
	flags.output = cli.AddOutputFlags(cmd)
	return cmd
}

func runBench(ctx context.Context, a *cli.App, flags benchFlags) error {
	if flags.scale < 1 || flags.runs < 1 {
		return cli.UsageErrorf("--scale and --runs must be at least 1")
	}
	dir, err := os.MkdirTemp("", "cclake-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	options, err := benchOptions(ctx, dir, flags)
	if err != nil {
		return err
	}
	report, err := bench.Run(ctx, dir, options)
	if err != nil {
		return err
	}

	t := &table.Table{Columns: []table.Column{
		{Name: "command"}, {Name: "milliseconds", Kind: table.KindInteger}, {Name: "peak_megabytes", Kind: table.KindInteger},
		{Name: "peer"}, {Name: "speed_ratio", Kind: table.KindNumber},
	}}
	for _, result := range report.Results {
		row := []any{result.Name, int64(result.Seconds * 1000), result.PeakBytes >> 20, nil, nil}
		if result.Peer != "" {
			row[3], row[4] = result.Peer, result.PeerSeconds/result.Seconds
		}
		t.Rows = append(t.Rows, row)
	}
	a.Notice("%s of transcripts, and an archive of %s.", render.Bytes(report.SourceBytes), render.Bytes(report.ArchiveBytes))
	return a.PrintTable(t, flags.output)
}

func benchOptions(ctx context.Context, dir string, flags benchFlags) (options bench.Options, err error) {
	if flags.source == "" {
		flags.source = filepath.Join(dir, "history")
		if _, err := demo.Generate(ctx, flags.source, demo.Options{Seed: 1, End: time.Now(), Scale: flags.scale}); err != nil {
			return options, err
		}
	}
	from, err := source.Find(flags.source)
	if err != nil {
		return options, cli.UsageErrorf("%w: %s", err, source.Hint)
	}
	options = bench.Options{Source: from.Dir, Night: filepath.Join(dir, "night"), Runs: flags.runs}
	for _, query := range queries.Builtin().All() {
		if flags.queries {
			options.Queries = append(options.Queries, query.Name)
		}
	}
	// A week of the demo has as many bytes as a day of heavy use, about 20 MB.
	if _, err := demo.Generate(ctx, options.Night, demo.Options{Seed: 2, End: time.Now(), SkippedDays: demo.Days - 7}); err != nil {
		return options, err
	}
	options.Program, err = os.Executable()
	return options, err
}
