package main

import (
	"context"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/cmd/cclake/internal/lake"
	"github.com/cclake/cclake/etl/restore"
)

func init() { register(groupArchive, newRestoreCommand) }

type restoreFlags struct {
	to          string
	choice      lake.Choice
	allVersions bool
}

func newRestoreCommand(a *app) *cobra.Command {
	var flags restoreFlags
	cmd := &cobra.Command{
		Use:   "restore --to DIR",
		Short: "Write archived transcripts back, byte for byte",
		Long: `Write the archived files to DIR/projects/, each in its latest version and with a
fresh modification time. A file that exists is named and left as it is.`,
		Example: `  cclake restore --to /tmp/history
  cclake restore --to ~/.claude --session 4078a54a
  cclake restore --to old --project shop --all-versions`,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.restore(cmd.Context(), flags) },
	}
	cmd.Flags().StringVar(&flags.to, "to", "", "the `folder` to write projects/ in")
	addChoiceFlags(cmd, &flags.choice)
	cmd.Flags().BoolVar(&flags.allVersions, "all-versions", false, "also write each earlier version that holds more, beside its file")
	_ = cmd.MarkFlagDirname("to")
	return cmd
}

func addChoiceFlags(cmd *cobra.Command, choice *lake.Choice) {
	cmd.Flags().StringArrayVar(&choice.Sessions, "session", nil, "the session with this `id` or prefix, with its subagents (repeatable)")
	cmd.Flags().StringVar(&choice.Project, "project", "", "the projects whose path has this `part`")
}

func (a *app) restore(ctx context.Context, flags restoreFlags) error {
	if flags.to == "" {
		return usageErrorf("say where to restore with --to DIR")
	}
	l, reader, err := a.textReader(ctx)
	if err != nil {
		return err
	}
	files, err := l.Choose(ctx, reader.Index, flags.choice)
	if err != nil {
		return err
	}
	dir := filepath.Join(flags.to, "projects")
	result, err := restore.Write(ctx, dir, reader.Index, reader.Fetch, files, flags.allVersions)
	if err != nil {
		return err
	}
	for _, path := range result.Existing {
		a.notice("Left as it is: %s exists.", path)
	}
	a.say("Restored %s (%s) to %s.", counted(result.Files, "file"), byteSize(result.Bytes), dir)
	if result.Redacted > 0 {
		a.notice("What was forgotten is filler in %s.", counted(result.Redacted, "file"))
	}
	if result.WithOtherVersions > 0 {
		a.notice("Other versions of %s hold more; --all-versions writes them too.", counted(result.WithOtherVersions, "file"))
	}
	if err := a.skipped(reader.Skipped, result.Failed); err != nil || len(result.Existing) == 0 {
		return err
	}
	return errSkipped
}
