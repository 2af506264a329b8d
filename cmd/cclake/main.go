// Cclake archives Claude Code transcripts into Parquet, and answers in SQL
// what the work cost and why.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	_ "time/tzdata" // --tz works where the system has no zone files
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

	a := newApp(os.Stdin, os.Stdout, os.Stderr)
	root := newRootCommand(a)
	if err := checkDashes(root, args); err != nil {
		return a.exit(ctx, err)
	}
	root.SetArgs(args)
	return a.exit(ctx, root.ExecuteContext(ctx))
}
