package catalog

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cclake/cclake/schema"
)

// Input is what a catalog is built from.
type Input struct {
	// Files has the Parquet files of each table. The i-th of each are one batch.
	Files    map[string][]string
	RawDir   string
	Segments []string // the names in RawDir that Files were extracted from
	Prices   schema.Prices
	// SpillDir, if set, takes what does not fit in memory.
	SpillDir string
}

// buildSettings keep a snapshot small and quick. Past the memory limit DuckDB
// spills to disk, and trying the disabled methods takes longer than they are worth.
const buildSettings = `
	set memory_limit = '240MB';
	set preserve_insertion_order = false;
	set enable_external_file_cache = false;
	set checkpoint_threshold = '0B';
	set disabled_compression_methods = 'fsst,alp,alprd,zstd';`

// Build makes a catalog at path, where there is no file yet, and returns the
// number of requests in it.
func Build(ctx context.Context, path string, in Input) (requests int64, err error) {
	return write(ctx, path, in, func(db *DB) error { return db.build(ctx, in) })
}

// BuildInMemory returns an open catalog that has no file.
func BuildInMemory(ctx context.Context, in Input) (*DB, error) {
	db, err := Open("")
	if err != nil {
		return nil, err
	}
	if err := db.build(ctx, in); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// write changes the catalog at path in one transaction, and leaves no log.
func write(ctx context.Context, path string, in Input, change func(*DB) error) (requests int64, err error) {
	db, err := Open("")
	if err != nil {
		return 0, err
	}
	defer func() {
		if err == nil {
			db.CloseInBackground() // the file is detached
		} else {
			err = errors.Join(err, db.Close())
		}
	}()
	settings := buildSettings
	if in.SpillDir != "" {
		settings += "set temp_directory = " + Literal(in.SpillDir) + ";"
	}
	if err := db.Exec(ctx, settings+"attach "+Literal(path)+" as cclake (type duckdb); use cclake; begin"); err != nil {
		return 0, err
	}
	if err := change(db); err != nil {
		return 0, err
	}
	if err := db.QueryRow(ctx, "select count(*) from _requests").Scan(&requests); err != nil {
		return 0, err
	}
	return requests, db.Exec(ctx, "commit; checkpoint cclake; use memory; detach cclake")
}

func (db *DB) build(ctx context.Context, in Input) error {
	if err := db.Exec(ctx, factMacros(in.Files, 0)+`
		create temp macro is_in_scope(_key) as true;
		create temp macro facts(name) as table select * exclude (batch, is_new) from all_facts(name);`+
		rawMacro(in)+schema.Models()[0].SQL+";"+pricesScript(in.Prices, "")); err != nil {
		return err
	}
	for _, s := range slices.Concat(schema.Resolve(), schema.Append(), schema.Views()) {
		if err := db.run(ctx, s, s.SQL); err != nil {
			return err
		}
	}
	return db.document(ctx)
}

func (db *DB) run(ctx context.Context, s schema.Statement, sql string) error {
	if err := db.Exec(ctx, sql); err != nil {
		return fmt.Errorf("%s: %w", s.File, err)
	}
	return nil
}

// factMacros defines how the SQL of schema/ reads tables/, of which the first
// old batches are in the catalog already.
func factMacros(files map[string][]string, old int) string {
	return setFiles("all_files", files, func(int) bool { return true }) +
		setFiles("new_files", files, func(batch int) bool { return batch >= old }) + `
		create temp macro read_facts(list, name) as table
		select *, (file_index::bigint << 32) + file_row_number as row_id, file_index::bigint as batch
		from read_parquet(getvariable(list)[name], hive_partitioning = false);
		create temp macro all_facts(name) as table select *, batch >= ` + Literal(old) + ` as is_new from read_facts('all_files', name);
		create temp macro new_facts(name) as table select * exclude (row_id, batch) from read_facts('new_files', name);`
}

// setFiles sets a variable to the files of the wanted batches, by table.
func setFiles(variable string, files map[string][]string, isWanted func(batch int) bool) string {
	var fields []string
	for table, paths := range files {
		var patterns []string
		for batch, path := range paths {
			if isWanted(batch) {
				patterns = append(patterns, EscapeGlob(path))
			}
		}
		fields = append(fields, Literal(table)+": "+Literal(patterns))
	}
	return "set variable " + variable + " = {" + strings.Join(fields, ", ") + "};"
}

var globEscaper = strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")

// EscapeGlob returns the pattern that matches just this path. DuckDB takes
// every file name for a pattern.
func EscapeGlob(path string) string { return globEscaper.Replace(path) }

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

// pricesScript creates the tables prices and _rates.
func pricesScript(prices schema.Prices, temp string) string {
	rows := make([]string, len(prices))
	for i, row := range prices {
		cells := make([]string, len(row))
		for j, cell := range row {
			if cells[j] = Literal(cell); cell == "" {
				cells[j] = "null"
			}
		}
		rows[i] = "(" + strings.Join(cells, ", ") + ")"
	}
	create := "create or replace " + temp
	script := strings.Replace(schema.PricesTable().SQL, "create", create, 1) + "; insert into prices values " + strings.Join(rows, ", ") + ";"
	if prices.HasOwn() {
		script += create + " table prices as " + schema.PricesInForce() + ";"
	}
	return script + create + " table _rates as " + schema.Rates() + ";"
}

// UsePrices prices all history by other rows than the stored ones, on this
// connection only: temporary tables shadow stored ones, even inside views.
func (db *DB) UsePrices(ctx context.Context, prices schema.Prices) error {
	db.prices = prices
	return db.Exec(ctx, pricesScript(prices, "temp"))
}
