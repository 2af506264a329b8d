package catalog

import (
	"context"
	"strings"

	"github.com/cclake/cclake/internal/duck"
)

// Input is what a catalog is filled from.
type Input struct {
	// Files has the Parquet files of each table. The i-th of each are one batch.
	Files    map[string][]string
	RawDir   string
	Segments []string // the names in RawDir that Files were extracted from
}

func (in Input) batches() int { return len(in.Files["pieces"]) }

// setFiles sets a variable to the files of the wanted batches, by table.
func (in Input) setFiles(variable string, isWanted func(batch int) bool) string {
	var fields []string
	for table, paths := range in.Files {
		var patterns []string
		for batch, path := range paths {
			if isWanted(batch) {
				patterns = append(patterns, duck.EscapeGlob(path))
			}
		}
		fields = append(fields, duck.Literal(table)+": "+duck.Literal(patterns))
	}
	return "set variable " + variable + " = {" + strings.Join(fields, ", ") + "};"
}

// rawMacro defines _raw(), the rows of all segments.
func (in Input) rawMacro() []Statement {
	if len(in.Segments) == 0 {
		return Statements("build/no_raw.sql")
	}
	macro := Statements("build/raw.sql")
	filler := strings.NewReplacer("$segments", duck.Literal(strings.Join(in.Segments, " ")), "$raw_dir", duck.Literal(in.RawDir))
	macro[0].Body = filler.Replace(macro[0].Body)
	return macro
}

// UseRawDir tells lines and messages where raw/ is now.
func UseRawDir(ctx context.Context, db *duck.DB, dir string) error {
	return db.Exec(ctx, duck.SetVariable("cclake_raw_dir", dir))
}
