package catalog

import (
	"context"
	"errors"
	"fmt"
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

// Draft is a catalog file in the making. All that needs no facts is done on
// starting one, which can therefore overlap with ingest.
type Draft struct{ db *DB }

// draftSettings keep a snapshot quick. Trying the disabled methods takes longer
// than they are worth.
const draftSettings = `
	set preserve_insertion_order = false;
	set checkpoint_threshold = '0B';
	set disabled_compression_methods = 'fsst,alp,alprd,zstd';`

// Reopen starts a draft on the catalog at path. It spills beside it.
func Reopen(ctx context.Context, path string) (*Draft, error) {
	db, err := Open("")
	if err != nil {
		return nil, err
	}
	// Attached, the file can be let go of without waiting for DuckDB to close. Each
	// column takes a block in every update, and a row group is held in memory
	// and rewritten whole, so both are smaller than usual.
	if err := db.Exec(ctx, draftSettings+"set temp_directory = "+Literal(path+".spill")+";"+
		"attach "+Literal(path)+" as cclake (type duckdb, row_group_size 32768, block_size 65536); use cclake; begin"); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return &Draft{db}, nil
}

// Create starts a draft at path, where there is no file yet, with every view
// and no rows.
func Create(ctx context.Context, path string, prices schema.Prices) (*Draft, error) {
	d, err := Reopen(ctx, path)
	if err != nil {
		return nil, err
	}
	if err := d.db.define(ctx, prices); err != nil {
		return nil, errors.Join(err, d.db.Close())
	}
	return d, nil
}

// Fill resolves all of the input into a draft that Create started.
func (d *Draft) Fill(ctx context.Context, in Input) error { return d.db.fill(ctx, in) }

// Commit leaves a finished file without a log, and returns the number of requests in it.
func (d *Draft) Commit(ctx context.Context) (requests int64, err error) {
	if err := d.db.QueryRow(ctx, "select count(*) from _requests").Scan(&requests); err != nil {
		return 0, err
	}
	if err := d.db.Exec(ctx, "commit; checkpoint cclake; use memory; detach cclake"); err != nil {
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
	if err = db.define(ctx, prices); err == nil {
		err = db.fill(ctx, in)
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func (db *DB) define(ctx context.Context, prices schema.Prices) error {
	if err := db.run(ctx, slices.Concat(schema.Models(), schema.Tables())); err != nil {
		return err
	}
	if err := db.Exec(ctx, rawMacro(Input{})+pricesScript(prices, "")); err != nil {
		return err
	}
	if err := db.run(ctx, schema.Views()); err != nil {
		return err
	}
	return db.document(ctx)
}

func (db *DB) fill(ctx context.Context, in Input) error {
	if err := db.Exec(ctx, factMacros(in.Files, 0)+rawMacro(in)+`
		create temp macro facts(name) as table select * exclude (batch, is_new) from all_facts(name);`); err != nil {
		return err
	}
	return db.run(ctx, slices.Concat(schema.Resolve(), schema.Append()))
}

func (db *DB) run(ctx context.Context, statements []schema.Statement) error {
	for _, s := range statements {
		if err := db.Exec(ctx, s.SQL); err != nil {
			return fmt.Errorf("%s: %w", s.File, err)
		}
	}
	return nil
}
