// Package team writes a member's numbers to a folder that a team shares, and
// reads all members' numbers from it. docs/guide/teams.md describes the files.
package team

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/schema"
)

var views = []string{"requests", "threads", "sessions"}

// Export says where and how to export.
type Export struct {
	Dir             string
	Member          string // empty for the archive's own random name
	HasProjectNames bool
}

// Result is what an export has done.
type Result struct {
	Member        string
	Requests      int64
	Months        int
	RemovedMonths []string
}

// Write replaces the member's partitions by what db's filters select. All files
// are written before the first is replaced, so a failure to write changes
// nothing.
func (e Export) Write(ctx context.Context, db *duck.DB, secret string) (result Result, err error) {
	variables := duck.Settings{Variables: map[string]any{"export_secret": secret, "has_project_names": e.HasProjectNames}}
	for _, statement := range append(variables.Statements(), schema.File("team/export.sql")) {
		if err := db.Exec(ctx, statement); err != nil {
			return result, err
		}
	}
	result.Member = cmp.Or(e.Member, defaultMember(secret))
	if err := db.QueryRow(ctx, "select count(*), count(distinct month) from exported_requests").Scan(&result.Requests, &result.Months); err != nil {
		return result, err
	}
	if result.Requests == 0 {
		return result, fmt.Errorf("there are no requests to export, so %s is left as it is", e.Dir)
	}

	f, err := openFolder(e.Dir, result.Member)
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, f.clearStaging()) }()
	months := map[string][]string{}
	for _, view := range views {
		if months[view], err = stage(ctx, db, f, view); err != nil {
			return result, fmt.Errorf("write to %s: %w", e.Dir, err)
		}
	}
	result.RemovedMonths, err = f.publish(months)
	return result, err
}

// stage writes a file for each month of a view, and returns the months. A view
// without rows gets an empty file, since SQL needs one for its columns.
func stage(ctx context.Context, db *duck.DB, f folder, view string) (months []string, err error) {
	table := "exported_" + view
	listMonths := "select coalesce(list(distinct month), [(select min(month) from exported_requests)]) from " + table
	if err := db.QueryRow(ctx, listMonths).Scan(&months); err != nil {
		return nil, err
	}
	for _, month := range months {
		path := f.staged(view, month)
		err := db.Exec(ctx, fmt.Sprintf("copy (select * exclude (month) from %s where month = %s) to %s (format parquet, compression zstd, use_tmp_file false)",
			table, duck.Literal(month), duck.Literal(filepath.ToSlash(path))))
		if err == nil {
			err = disk.SyncFile(path)
		}
		if err != nil {
			return nil, err
		}
	}
	return months, nil
}
