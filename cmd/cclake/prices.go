package main

import (
	"github.com/spf13/cobra"

	"github.com/cclake/cclake/internal/cli"
)

func init() {
	register(groupExplore, func(a *cli.App) *cobra.Command {
		return cli.NewSavedQueryCommand(a, a.Library()["prices"], "cclake prices")
	})
}
