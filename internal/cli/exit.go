package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/cclake/cclake/etl/platform"
	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/lake"
	"github.com/cclake/cclake/internal/render"
)

const (
	ExitOK          = 0
	ExitFailure     = 1
	ExitUsage       = 2
	ExitSkipped     = 3
	ExitInterrupted = 130
)

var (
	// errSkipped ends a command that finished without some file. Bare, it
	// prints nothing: the command has named the files. Wrap it to add a line.
	errSkipped = errors.New("some files were skipped")
	// ErrReported ends a command that failed and has already said why.
	ErrReported = errors.New("failed")
)

// usageError is a mistake in the command line.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// UsageErrorf returns a mistake in the command line, whose exit status is ExitUsage.
func UsageErrorf(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}

// Exit prints err and returns its exit status. No other code chooses one.
func (a *App) Exit(ctx context.Context, err error) int {
	switch {
	case err == nil && a.HasSkipped:
		return ExitSkipped
	case err == nil, isClosedOutput(err):
		return ExitOK
	case ctx.Err() != nil:
		a.Notice("cclake: interrupted")
		return ExitInterrupted
	}
	if err != errSkipped && err != ErrReported { //nolint:errorlint // only the bare ones are silent
		// Joined errors take a line each, and so does the caret under an SQL error.
		for line := range strings.SplitSeq("cclake: "+err.Error(), "\n") {
			_, _ = fmt.Fprintln(a.Stderr, render.Line(line))
		}
	}
	switch {
	case errors.As(err, new(usageError)), errors.As(err, new(ask.RequestError)), errors.As(err, new(lake.RequestError)):
		return ExitUsage
	case errors.Is(err, errSkipped):
		return ExitSkipped
	}
	return ExitFailure
}

// isClosedOutput reports whether our reader has seen enough, as `head` has. Any
// other broken pipe is a failure.
func isClosedOutput(err error) bool {
	failure, ok := errors.AsType[*os.PathError](err)
	return ok && failure.Path == os.Stdout.Name() && platform.IsClosedPipe(failure)
}
