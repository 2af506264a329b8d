// Package catalog builds and updates cclake.duckdb from the facts in tables/.
package catalog

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/internal/prices"
)

// Draft is a catalog file in the making. Starting one needs no facts, and can
// overlap with ingest.
type Draft struct{ db *duck.DB }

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
	db, err := duck.Open("")
	if err != nil {
		return nil, err
	}
	// Attached, the file can be let go of without waiting for DuckDB to close. Each
	// column takes a block in every update, and a row group is held in memory
	// and rewritten whole, so both are smaller than usual. A draft that a crash
	// cuts short is thrown away, so it needs no log. The storage version is that
	// of the oldest shell that must open it.
	if err := db.Exec(ctx, draftSettings+"set temp_directory = "+duck.Literal(path+".spill")+";"+
		"attach "+duck.Literal(path)+" as cclake (type duckdb, storage_version 'v1.5.0', recovery_mode no_wal_writes, row_group_size 16384, block_size 65536); use cclake"); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return &Draft{db}, nil
}

// Create starts a draft at path, where there is no file yet, with prices and no other rows.
func Create(ctx context.Context, path string, list prices.Rows) (*Draft, error) {
	d, err := Reopen(ctx, path)
	if err != nil {
		return nil, err
	}
	if err := createTables(ctx, d.db, list); err != nil {
		return nil, errors.Join(err, d.db.Close())
	}
	return d, nil
}

// Fill resolves all of the input into a draft that Create started, and gives it its views.
func (d *Draft) Fill(ctx context.Context, in Input) error {
	return fill(ctx, d.db, in)
}

// DB lends the draft's connection, for reading.
func (d *Draft) DB() *duck.DB { return d.db }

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
func BuildInMemory(ctx context.Context, in Input, list prices.Rows) (*duck.DB, error) {
	db, err := duck.Open("")
	if err != nil {
		return nil, err
	}
	if err = createTables(ctx, db, list); err == nil {
		err = fill(ctx, db, in)
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func createTables(ctx context.Context, db *duck.DB, list prices.Rows) error {
	if err := db.Exec(ctx, setPriceList(list)); err != nil {
		return err
	}
	return defineAll(ctx, db, Statements("stock_shell.sql", "models.sql", sessionTables, appendedTables, "pricing/*.sql", "priced.sql"))
}

func fill(ctx context.Context, db *duck.DB, in Input) error {
	return inWorkspace(ctx, db, in, 0, func(w *workspace) error {
		// Views need no rows, and so fill the gaps that resolving leaves. Until they are bound, _raw() opens no file.
		group, groupCtx := errgroup.WithContext(ctx)
		group.Go(func() error {
			return defineAll(groupCtx, db, slices.Concat(Statements("build/no_raw.sql"), Views(), in.rawMacro()))
		})
		group.Go(func() error {
			if err := w.run(groupCtx, Statements("build/whole.sql", "resolve/*.sql", "append/*.sql"), in.batches() <= fewBatches); err != nil {
				return err
			}
			return w.layOutLedger(groupCtx)
		})
		if err := group.Wait(); err != nil {
			return err
		}
		return learnPrices(ctx, w.any(), false, "build/learned_prices.sql")
	})
}

// DraftMegabytes is the memory in which a year of history is resolved. Most
// of what exceeds it is spilled to disk.
func DraftMegabytes() int {
	const forTwoThreads, forEachFurther = 170, 115
	return forTwoThreads + forEachFurther*max(duck.Threads()-2, 0)
}

// Limit sets the memory that the draft may use.
func (d *Draft) Limit(ctx context.Context, megabytes int) error {
	return d.db.Exec(ctx, fmt.Sprintf("set memory_limit = '%dMB'", megabytes))
}
