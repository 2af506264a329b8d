package catalog

import (
	"context"
	"strings"
)

// UseRawDir tells lines and messages where raw/ is now.
func (db *DB) UseRawDir(ctx context.Context, dir string) error {
	return db.Exec(ctx, "set variable cclake_raw_dir = "+Literal(dir))
}

// rawMacro defines _raw(), the rows of all segments. A stock shell on an
// archive that has moved finds them by its spill folder, which is named after
// the catalog and is the one constant that tells where that lies.
func rawMacro(in Input) string {
	if len(in.Segments) == 0 {
		return `create or replace macro _raw() as table
			select '' as path, now() as archived_at, 0::bigint as lines_before, ''::blob as data where false;`
	}
	dir := `coalesce(
		getvariable('cclake_raw_dir')::varchar,
		case when current_setting('temp_directory') like '%cclake.duckdb.tmp' then left(current_setting('temp_directory'), -17) || 'raw' end,
		` + Literal(in.RawDir) + ")"
	return `create or replace macro _raw() as table from read_parquet(
		list_transform(string_split(` + Literal(strings.Join(in.Segments, " ")) + `, ' '),
			lambda name: regexp_replace(` + dir + `, '([[*?])', '[\1]', 'g') || '/' || name),
		hive_partitioning = false);`
}
