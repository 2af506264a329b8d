// Package cli is what the commands share: their surroundings, common flags, printing and exit statuses.
package cli

import (
	"io"
	"os"
	"sync"

	"golang.org/x/term"

	"github.com/cclake/cclake/internal/config"
	"github.com/cclake/cclake/internal/lake"
	"github.com/cclake/cclake/queries"
)

// App is what every command needs from its surroundings. The context, which
// Ctrl-C cancels, is cmd.Context().
type App struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer

	// Flags holds the settings given on the command line.
	Flags config.Settings
	// Settings resolves flags, environment and config.toml on its first call.
	Settings func() (config.Settings, error)
	// Library holds the built-in queries and the user's own.
	Library func() queries.Library
	// AnyLake is the archive of the settings, which need not exist yet, with the user's prices if they are sound.
	AnyLake func() (*lake.Lake, error)

	// Args is the command line. Without one, every command is built whole.
	Args []string
	// HasSkipped turns a command's success into ExitSkipped.
	HasSkipped bool
}

func New(stdin io.Reader, stdout, stderr io.Writer) *App {
	a := &App{Stdin: stdin, Stdout: stdout, Stderr: stderr}
	a.Settings = sync.OnceValues(func() (config.Settings, error) { return config.Load(a.Flags) })
	a.Library = sync.OnceValue(func() queries.Library { return queries.Load(config.QueriesDir()) })
	a.AnyLake = sync.OnceValues(a.findLake)
	return a
}

// IsTerminal reports whether a standard stream is a terminal.
func IsTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
