package main

import (
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/cclake/cclake/internal/cli"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/notebooks"
)

func init() { register(groupExplore, newNotebookCommand) }

func newNotebookCommand(a *cli.App) *cobra.Command {
	builtin := strings.Join(notebooks.Names, ", ")
	cmd := &cobra.Command{
		Use:   "notebook FILE",
		Short: "Run a study written in Markdown",
		Long: `Run a notebook: a Markdown file with blocks of SQL, saved queries and charts.
FILE is one of your own, or the name of a built-in one:
` + builtin + `.

Like ` + "`cclake sql`" + `, its SQL may read any local file, and may not write one.`,
		Example: `  cclake notebook context --output context.html
  cclake notebook subagents --show-source > mine.md
  cclake notebook mine.md --since 30d`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return cli.UsageErrorf("name one notebook: a Markdown file, or one of %s", builtin)
			}
			return nil
		},
		ValidArgsFunction: cobra.FixedCompletions(notebooks.Names, cobra.ShellCompDirectiveDefault),
	}
	output := cli.AddPageFlags(cmd, "")
	showsSource := cmd.Flags().Bool("show-source", false, "print the notebook as it is written, and do not run it")
	selection := a.AddFilterFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		file, source, err := readNotebook(args[0])
		switch {
		case errors.Is(err, os.ErrNotExist):
			return cli.UsageErrorf("%s is neither a file nor one of %s", file, builtin)
		case err != nil:
			return err
		case *showsSource:
			_, err := a.Stdout.Write(source)
			return err
		case isSameFile(file, output.File):
			return cli.UsageErrorf("--output would replace the notebook itself")
		}
		notebook, err := notebooks.Parse(file, source)
		if err != nil {
			return err
		}
		return a.Publish(cmd.Context(), "", []*notebooks.Notebook{notebook}, selection, output)
	}
	return cmd
}

// readNotebook prefers a file to the built-in notebook of the same name.
func readNotebook(name string) (file string, source []byte, err error) {
	source, err = os.ReadFile(name)
	if builtin := strings.TrimSuffix(name, ".md"); err != nil && slices.Contains(notebooks.Names, builtin) {
		return builtin + ".md", notebooks.Builtin(builtin), nil
	}
	return name, source, err
}

func isSameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
