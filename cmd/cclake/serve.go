package main

import (
	"context"

	"github.com/cclake/cclake/internal/cli"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/internal/web"
)

func init() { register(groupExplore, newServeCommand) }

type serveFlags struct {
	port      uint16
	noOpen    bool
	selection *cli.Selection
}

func newServeCommand(a *cli.App) *cobra.Command {
	var flags serveFlags
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Look through the archive in a browser",
		Long: `Start a site over the archive, print its address, and open it in the browser. It
leads from the month's total to the text that cost it, and has every saved query
and SQL. Only this machine can reach it, and only with the token in the address.`,
		Example: `  cclake serve
  cclake serve --fresh --port 0 --no-open`,
		RunE: func(cmd *cobra.Command, _ []string) error { return runServe(cmd.Context(), a, flags) },
	}
	cmd.Flags().Uint16Var(&flags.port, "port", 7253, "the `port` to listen on, or 0 for any")
	cmd.Flags().BoolVar(&flags.noOpen, "no-open", false, "do not open the browser")
	flags.selection = a.AddSelectionFlags(cmd, nil)
	return cmd
}

func runServe(ctx context.Context, a *cli.App, flags serveFlags) error {
	reader, request, err := flags.selection.Open(ctx)
	if err != nil {
		return err
	}
	defer reader.Close()
	reader.IsConfined, reader.UsualMemory = true, 180e6
	options := web.Options{Reader: reader, Request: request, Release: cli.Version(), Snapshot: a.FreshSnapshot}
	if options.Settings, err = a.Settings(); err != nil {
		return err
	}
	if a.Flags.Archive != "" {
		options.ArchiveFlags = []string{"--archive", options.Settings.Archive}
	}
	server, err := web.New(options).Listen(flags.port)
	if err != nil {
		return err
	}
	a.Say("%s", server.Address())
	a.Notice("Serving %s. Ctrl-C stops it.", options.Settings.Archive)
	if !flags.noOpen {
		go func() {
			if err := server.OpenBrowser(); err != nil {
				a.Notice("No browser opened (%v): open the address above.", err)
			}
		}()
	}
	return server.Serve(ctx)
}
