package main

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"strings"

	"github.com/cclake/cclake/internal/cli"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/internal/explain"
	"github.com/cclake/cclake/internal/notice"
)

func init() { register(groupReports, newExplainCommand) }

func newExplainCommand(a *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain [SESSION]",
		Short: "Why did this session cost so much?",
		Long: `Explain on one screen what a session cost and why: the dollars by cause, how its
context grew, its dearest items and cache rebuilds, and its subagents. Name it by
its id or a prefix. By default it is the latest session in this folder.`,
		Example: `  cclake explain --fresh
  cclake explain 1e0a84da`,
		ValidArgsFunction: cobra.NoFileCompletions,
		Args:              cobra.MaximumNArgs(1),
	}
	selection := a.AddSelectionFlags(cmd, nil)
	isJSON := cmd.Flags().BoolP("json", "j", false, "print it as one JSON object, with longer lists")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		reader, request, err := selection.Open(cmd.Context())
		if err != nil {
			return err
		}
		defer reader.Close()
		if err := reader.Lake.Require(); err != nil {
			return err
		}
		explanation, err := reader.Explain(cmd.Context(), request, strings.TrimSpace(strings.Join(args, "")))
		if err != nil {
			return err
		}
		defer a.Notices(notice.Archive(reader.Archive())...)
		if *isJSON {
			return json.MarshalEncode(jsontext.NewEncoder(a.Stdout), explanation)
		}
		return explain.Write(a.Stdout, explanation, explain.Options{Width: a.Width(), IsStyled: a.IsStyled()})
	}
	return cmd
}
