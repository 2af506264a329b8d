package catalog

import (
	"context"
	"errors"
	"slices"

	"github.com/cclake/cclake/schema"
)

// Input is what a catalog is filled from.
type Input struct {
	// Files has the Parquet files of each table. The i-th of each are one batch.
	Files    map[string][]string
	RawDir   string
	Segments []string // the names in RawDir that Files were extracted from
}

func (in Input) batches() int { return len(in.Files["pieces"]) }

// Draft is a catalog file in the making. Starting one needs no facts, and can
// overlap with ingest.
type Draft struct{ db *DB }

// draftSettings keep a snapshot quick. Rows are compressed as they come and not
// in a commit, which stops every other connection. Trying the disabled methods
// takes longer than they are worth.
const draftSettings = `
	set preserve_insertion_order = false;
	set checkpoint_threshold = '1TB';
	set write_buffer_row_group_count = 1;
	set disabled_compression_methods = 'fsst,alp,alprd,zstd';`

// Reopen starts a draft on the catalog at path. It spills beside it.
func Reopen(ctx context.Context, path string) (*Draft, error) {
	db, err := Open("")
	if err != nil {
		return nil, err
	}
	// Attached, the file can be let go of without waiting for DuckDB to close. Each
	// column takes a block in every update, and a row group is held in memory
	// and rewritten whole, so both are smaller than usual. A draft that a crash
	// cuts short is thrown away, so it needs no log.
	if err := db.Exec(ctx, draftSettings+"set temp_directory = "+Literal(path+".spill")+";"+
		"attach "+Literal(path)+" as cclake (type duckdb, recovery_mode no_wal_writes, row_group_size 16384, block_size 65536); use cclake"); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return &Draft{db}, nil
}

// Create starts a draft at path, where there is no file yet, with empty tables.
func Create(ctx context.Context, path string) (*Draft, error) {
	d, err := Reopen(ctx, path)
	if err != nil {
		return nil, err
	}
	if err := d.db.createTables(ctx); err != nil {
		return nil, errors.Join(err, d.db.Close())
	}
	return d, nil
}

// Fill resolves all of the input into a draft that Create started, and gives it its views.
func (d *Draft) Fill(ctx context.Context, in Input, prices schema.Prices) error {
	return d.db.fill(ctx, in, prices)
}

// Commit leaves a finished file without a log, and returns the number of requests in it.
func (d *Draft) Commit(ctx context.Context) (requests int64, err error) {
	if err := d.db.QueryRow(ctx, "select count(*) from _requests").Scan(&requests); err != nil {
		return 0, err
	}
	if err := d.db.Exec(ctx, "checkpoint cclake; use memory; detach cclake"); err != nil {
		return 0, err
	}
	d.db.CloseInBackground()
	d.db = nil
	return requests, nil
}

// Discard gives up a draft that is not committed, and otherwise does nothing.
func (d *Draft) Discard() {
	if d.db != nil {
		_ = d.db.Close() // the file is the caller's to remove
		d.db = nil
	}
}

// BuildInMemory returns an open catalog that has no file.
func BuildInMemory(ctx context.Context, in Input, prices schema.Prices) (*DB, error) {
	db, err := Open("")
	if err != nil {
		return nil, err
	}
	if err = db.createTables(ctx); err == nil {
		err = db.fill(ctx, in, prices)
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func (db *DB) createTables(ctx context.Context) error {
	return runSteps(ctx, []*DB{db}, documented(slices.Concat(schema.Models(), schema.Tables())))
}

func (db *DB) fill(ctx context.Context, in Input, prices schema.Prices) error {
	facts := schema.Statement{SQL: "create temp macro facts(name) as table select * exclude (batch, is_new) from all_facts(name)"}
	resolving := stepsOf(slices.Concat([]schema.Statement{facts}, schema.Resolve(), schema.Append()))

	pricing := schema.PricesTable()
	pricing.SQL = pricesScript(prices, "")
	// Views are bound when they are created, so at first _raw() opens no file.
	noRaw, raw := schema.Statement{SQL: rawMacro(Input{})}, schema.Statement{SQL: rawMacro(in)}
	defining := documented(slices.Concat([]schema.Statement{pricing, noRaw}, schema.Views(), []schema.Statement{raw}))

	return db.inWorkspace(ctx, in, 0, func(w *workspace) error {
		// Views need no rows, and so fill the gaps that resolving leaves.
		return w.run(ctx, slices.Concat(resolving, defining), in.batches() <= fewBatches)
	})
}
