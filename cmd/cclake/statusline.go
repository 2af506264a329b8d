package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/cclake/cclake/internal/cli"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/internal/config"
	"github.com/cclake/cclake/internal/statusline"
	"github.com/cclake/cclake/internal/statusline/store"
)

func init() { register(groupClient, newStatusLineCommand) }

func newStatusLineCommand(a *cli.App) *cobra.Command {
	var parts strings.Builder
	for _, part := range statusline.Parts {
		fmt.Fprintf(&parts, "\n  %-8s %s", part.Name, part.Help)
	}
	return &cobra.Command{
		Use:   "statusline",
		Short: "Show costs below Claude Code's prompt",
		Long: `Read Claude Code's JSON from standard input, and print one line that fits $COLUMNS.
To see it below the prompt, add this to ~/.claude/settings.json:

  {"statusLine": {"type": "command", "command": "cclake statusline"}}

It shows these parts. To choose and order them, list them in config.toml, as in
statusline = ["session", "today", "cache", "alerts"]
` + parts.String(),
		Example: `  echo '{"cost": {"total_cost_usd": 1.5}}' | cclake statusline`,
		RunE: func(*cobra.Command, []string) error {
			const mostBytes = 1 << 20
			var input []byte
			if !cli.IsTerminal(a.Stdin) {
				input, _ = io.ReadAll(io.LimitReader(a.Stdin, mostBytes)) // a failure would blank the line
			}
			_, err := fmt.Fprintln(a.Stdout, statusline.Line(input, statusLineOptions(a)))
			return err
		},
	}
}

func statusLineOptions(a *cli.App) statusline.Options {
	settings, _ := a.Settings()
	zone, problem := a.Zone()
	width, _ := strconv.Atoi(os.Getenv("COLUMNS"))
	return statusline.Options{
		Archive: settings.Archive, States: store.States(config.StatusLineDir()), Parts: settings.StatusLine, Problem: problem,
		Width: width, IsStyled: os.Getenv("NO_COLOR") == "", Now: time.Now().In(cmp.Or(zone, time.Local)),
	}
}
