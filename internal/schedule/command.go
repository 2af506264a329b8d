package schedule

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

func isOnPath(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

// commandError is the failure of a scheduler's own program.
type commandError struct {
	command string
	stderr  string
	cause   error
}

func (e *commandError) Error() string {
	if e.stderr == "" {
		return fmt.Sprintf("%s: %v", e.command, e.cause)
	}
	return e.command + ": " + e.stderr
}

func (e *commandError) Unwrap() error { return e.cause }

// run runs a scheduler's own program, with its messages in English.
func run(ctx context.Context, stdin, program string, args ...string) (stdout string, err error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdin, cmd.Stderr, cmd.Env = strings.NewReader(stdin), &stderr, append(os.Environ(), "LC_ALL=C")
	output, err := cmd.Output()
	if err != nil {
		err = &commandError{strings.Join(cmd.Args, " "), strings.TrimSpace(stderr.String()), err}
	}
	return string(output), err
}
