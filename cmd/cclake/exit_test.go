package main

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"
	"testing"
)

func TestOnlyAClosedStandardOutputIsSuccess(t *testing.T) {
	for path, want := range map[string]int{os.Stdout.Name(): exitOK, "|1": exitFailure} {
		err := fmt.Errorf("wrapped: %w", &fs.PathError{Op: "write", Path: path, Err: syscall.EPIPE})
		if got := newApp(nil, io.Discard, io.Discard).exit(t.Context(), err); got != want {
			t.Errorf("%v: exit status %d, want %d", err, got, want)
		}
	}
}
