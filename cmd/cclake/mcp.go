package main

import (
	"github.com/spf13/cobra"

	"github.com/cclake/cclake/internal/cli"

	"github.com/cclake/cclake/internal/mcp"
)

func init() { register(groupClient, newMCPCommand) }

func newMCPCommand(a *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Let Claude ask the archive, as an MCP server",
		Long: `Serve the saved queries, read-only SQL and explain over standard input and output,
by the Model Context Protocol. It changes nothing, and follows each new snapshot.

It gives what the catalog holds, for all projects: numbers, names, paths and recorded
titles. It gives no prompt, reply or tool output unless you pass --text. What it gives
goes to the model, and into the transcript of the session that asked.`,
		Example: `  claude mcp add --scope user cclake -- cclake mcp
  claude mcp add cclake-text -- cclake mcp --text`,
	}
	showsText := cmd.Flags().Bool("text", false, "also give prompts, search and conversations, of every project")
	selection := a.AddSelectionFlags(cmd, nil)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		reader, request, err := selection.Open(cmd.Context())
		if err != nil {
			return err
		}
		defer reader.Close()
		reader.HidesText, reader.IsConfined = !*showsText, true
		server := mcp.Server{Reader: reader, Zone: request.Zone, Defaults: request.Defaults, Version: cli.Version()}
		return server.Serve(cmd.Context(), a.Stdin, a.Stdout)
	}
	return cmd
}
