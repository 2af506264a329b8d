package main

import "context"

// unlessCancelled reads standard input so that Ctrl-C need not wait for it.
func unlessCancelled[T any](ctx context.Context, read func() (T, error)) (none T, _ error) {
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
