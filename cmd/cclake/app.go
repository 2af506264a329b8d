package main

import (
	"io"
	"os"
	"sync"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/cclake/cclake/cmd/cclake/internal/config"
	"github.com/cclake/cclake/queries"
	"github.com/cclake/cclake/schema"
)

// app is what every command needs from its surroundings. The context, which
// Ctrl-C cancels, is cmd.Context().
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer

	// flags holds the settings given on the command line.
	flags config.Settings
	// settings resolves flags, environment and config.toml on its first call.
	settings func() (config.Settings, error)
	// library holds the built-in queries and the user's own.
	library func() queries.Library
	// prices are those in force. With an error they are the built-in ones.
	prices func() (schema.Prices, error)

	// hasSkipped turns a command's success into exitSkipped.
	hasSkipped bool
}

func newApp(stdin io.Reader, stdout, stderr io.Writer) *app {
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr}
	a.settings = sync.OnceValues(func() (config.Settings, error) { return config.Load(a.flags) })
	a.library = sync.OnceValue(func() queries.Library { return queries.Load(config.QueriesDir()) })
	a.prices = sync.OnceValues(a.loadPrices)
	return a
}

// addSourceFlags gives cmd the flags that say which transcripts to read.
func (a *app) addSourceFlags(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&a.flags.Sources, "source", nil,
		"read this Claude config `folder` or its projects/ in place of the default ones (repeatable)")
	_ = cmd.MarkFlagDirname("source")
}

// isTerminal reports whether a standard stream is a terminal.
func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
