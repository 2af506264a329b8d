package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
)

// StartShell hands the terminal to the stock duckdb shell, on the catalog.
func (a *App) StartShell(ctx context.Context, selection *Selection) error {
	program, err := exec.LookPath("duckdb")
	if err != nil {
		return errors.New(`the duckdb shell is not on PATH: install it, or pass the SQL, as in cclake sql "select 1"`)
	}
	_, call, err := selection.request()
	if err != nil {
		return err
	}
	if err := selection.Refresh(ctx); err != nil {
		return err
	}
	l, err := a.Lake()
	if err == nil {
		err = l.Require()
	}
	if err != nil {
		return err
	}
	if _, err := os.Stat(l.CatalogPath()); err != nil {
		return fmt.Errorf("%w: run cclake snapshot to build the catalog", err)
	}
	// In the shell Ctrl-C ends a query, and must not end this process under it.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	shell := exec.Command(program, "-readonly", "-cmd", call.Settings.ShellSetup(), l.CatalogPath())
	shell.Stdin, shell.Stdout, shell.Stderr = a.Stdin, a.Stdout, a.Stderr
	return shell.Run()
}
