package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/cclake/cclake/etl/redact"
	"github.com/cclake/cclake/etl/userinput"
)

// UnlessCancelled reads standard input so that Ctrl-C need not wait for it.
func UnlessCancelled[T any](ctx context.Context, read func() (T, error)) (none T, _ error) {
	var input T
	done := make(chan error, 1)
	go func() {
		var err error
		input, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return input, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

// ReadSecret reads one line of a terminal, or all of a pipe or file, without the blanks around it.
func (a *App) ReadSecret() (string, error) {
	var text []byte
	var err error
	if IsTerminal(a.Stdin) {
		_, _ = fmt.Fprint(a.Stderr, "Text to erase: ")
		text, err = bufio.NewReader(a.Stdin).ReadBytes('\n')
	} else {
		text, err = io.ReadAll(io.LimitReader(a.Stdin, 4*redact.MostSecretBytes))
	}
	return strings.TrimSpace(userinput.Text(text)), err
}

// Confirm asks on standard error, and takes anything but yes for no.
func (a *App) Confirm(ctx context.Context, question string) bool {
	_, _ = fmt.Fprint(a.Stderr, question)
	answer, _ := UnlessCancelled(ctx, func() (string, error) { return bufio.NewReader(a.Stdin).ReadString('\n') })
	if !IsTerminal(a.Stdin) {
		_, _ = fmt.Fprintln(a.Stderr)
	}
	answer = strings.ToLower(strings.TrimSpace(answer))
	return answer == "y" || answer == "yes"
}
