package cli

import (
	"bytes"
	"os"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/internal/notice"
	"github.com/cclake/cclake/internal/pprof"
	"github.com/cclake/cclake/internal/render"
	"github.com/cclake/cclake/notebooks/prose"
)

// addPprofFlag lets the command of the query `profile` write a file in place of its rows.
func (a *App) addPprofFlag(cmd *cobra.Command, selection *Selection) {
	file := cmd.Flags().String("pprof", "", "write the whole profile to this `file`, for go tool pprof")
	printRows := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *file == "" {
			return printRows(cmd, args)
		}
		reader, request, err := selection.Open(cmd.Context())
		if err != nil {
			return err
		}
		defer reader.Close()
		var profile pprof.Profile
		if err := reader.Stacks(cmd.Context(), request, profile.Add); err != nil {
			return err
		}
		caveats, err := reader.Caveats(cmd.Context(), request)
		if err != nil {
			return err
		}
		var content bytes.Buffer
		if err := profile.Write(&content); err != nil {
			return err
		}
		if err := os.WriteFile(*file, content.Bytes(), 0o600); err != nil {
			return err
		}
		a.Notice("Wrote %s to %s: see `%s`.", render.Cell("usd", profile.USD()), *file, prose.Command("go", "tool", "pprof", "-http=:", *file))
		a.Notices(append(notice.Costs(caveats), notice.Archive(*caveats.Archive)...)...)
		return nil
	}
}
