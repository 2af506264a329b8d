package team

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/cclake/cclake/internal/catalog"
	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/queries"
	"github.com/cclake/cclake/schema"
)

// Views returns the SQL that gives DuckDB the team's views of the exports in dir.
func Views(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	var globs []string
	for _, view := range views {
		if err := checkReadable(filepath.Join(dir, view)); err != nil {
			return "", fmt.Errorf("cannot read exports in %s: %w", dir, err)
		}
		glob := filepath.Join(duck.EscapeGlob(dir), view, memberPrefix+"*", monthPrefix+"*", dataName)
		globs = append(globs, "$"+view, duck.Literal(glob))
	}
	readSQL := schema.File("team/read.sql")
	return borrowedMacros(readSQL) + strings.NewReplacer(globs...).Replace(readSQL) + "\n" + queries.TeamViews, nil
}

// borrowedMacros defines the catalog's macros that sql calls, and those that they
// call, so that a filter means on exports what it means on an archive.
func borrowedMacros(sql string) (definitions string) {
	for _, s := range slices.Backward(slices.Concat(catalog.Statements("models.sql"), catalog.Views())) {
		if s.Kind == "macro" && regexp.MustCompile(`\b`+s.Name+`\(`).MatchString(definitions+sql) {
			s.Verb, s.IsTemp = "create or replace", true
			definitions = s.SQL() + ";\n\n" + definitions
		}
	}
	return definitions
}

// checkReadable is needed because DuckDB passes over a folder that it may not
// list, which would leave a member out of the totals without a word.
func checkReadable(viewDir string) error {
	files := os.DirFS(viewDir)
	members, _ := fs.Glob(files, memberPrefix+"*")
	months, _ := fs.Glob(files, memberPrefix+"*/"+monthPrefix+"*")
	for _, dir := range slices.Concat([]string{"."}, members, months) {
		if _, err := os.ReadDir(filepath.Join(viewDir, dir)); errors.Is(err, fs.ErrPermission) {
			return err
		}
	}
	if len(months) == 0 {
		return fmt.Errorf("it has no %s: name the folder that `cclake export --to` wrote", filepath.Base(viewDir))
	}
	return nil
}
