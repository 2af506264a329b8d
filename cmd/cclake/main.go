// Cclake archives Claude Code transcripts into Parquet, and answers in SQL
// what the work cost and why.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	_ "time/tzdata" // --tz works where the system has no zone files

	"github.com/cclake/cclake/internal/cli"
)

func main() {
	os.Exit(run(os.Args[1:]))
}

// run runs one command line and returns its exit status.
func run(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// The first Ctrl-C lets the command clean up; a second ends it at once.
	context.AfterFunc(ctx, stop)
	// A closed pipe becomes a write error, so that cleaning up happens then too.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	a := cli.New(os.Stdin, os.Stdout, os.Stderr)
	a.Args = args
	root := newRootCommand(a)
	if err := cli.CheckDashes(root, args); err != nil {
		return a.Exit(ctx, err)
	}
	root.SetArgs(args)
	return a.Exit(ctx, root.ExecuteContext(ctx))
}
