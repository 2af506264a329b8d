package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"syscall"

	"github.com/cclake/cclake/cmd/cclake/internal/render"
)

const (
	exitOK          = 0
	exitFailure     = 1
	exitUsage       = 2
	exitSkipped     = 3
	exitInterrupted = 130
)

var (
	// errSkipped ends a command that finished without some file. Bare, it
	// prints nothing: the command has named the files. Wrap it to add a line.
	errSkipped = errors.New("some files were skipped")
	// errReported ends a command that failed and has already said why.
	errReported = errors.New("failed")
)

// usageError is a mistake in the command line.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usageErrorf(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}

// exit prints err and returns its exit status. No other code chooses one.
func (a *app) exit(ctx context.Context, err error) int {
	switch {
	case err == nil && a.hasSkipped:
		return exitSkipped
	case err == nil, isClosedOutput(err):
		return exitOK
	case ctx.Err() != nil:
		a.notice("cclake: interrupted")
		return exitInterrupted
	}
	if err != errSkipped && err != errReported { //nolint:errorlint // only the bare ones are silent
		// Joined errors take a line each, and so does the caret under an SQL error.
		for line := range strings.SplitSeq("cclake: "+err.Error(), "\n") {
			_, _ = fmt.Fprintln(a.stderr, render.Line(line))
		}
	}
	switch {
	case errors.As(err, new(usageError)):
		return exitUsage
	case errors.Is(err, errSkipped):
		return exitSkipped
	}
	return exitFailure
}

// isClosedOutput reports whether our reader has seen enough, as `head` has. Any
// other broken pipe is a failure.
func isClosedOutput(err error) bool {
	failure, ok := errors.AsType[*os.PathError](err)
	return ok && failure.Path == os.Stdout.Name() && errors.Is(failure, syscall.EPIPE)
}
