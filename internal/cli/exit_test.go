package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"testing"
)

func TestOnlyAClosedStandardOutputIsSuccess(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err := errors.Join(err, reader.Close()); err != nil {
		t.Fatal(err)
	}
	defer writer.Close()
	_, broken := writer.WriteString("x")
	for path, want := range map[string]int{os.Stdout.Name(): ExitOK, "|1": ExitFailure} {
		err := fmt.Errorf("wrapped: %w", &fs.PathError{Op: "write", Path: path, Err: errors.Unwrap(broken)})
		if got := New(nil, io.Discard, io.Discard).Exit(t.Context(), err); got != want {
			t.Errorf("%v: exit status %d, want %d", err, got, want)
		}
	}
}
