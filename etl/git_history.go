package etl

import (
	"context"
	"encoding/json"
	"time"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/githistory"
	"github.com/cclake/cclake/etl/transcript"
)

// AddGitHistory commits the versions that the archive lacks, and counts them.
func (w *Writer) AddGitHistory(ctx context.Context, machine string, versions []githistory.Version) (added int, err error) {
	entries, err := w.Entries(ctx)
	if err != nil {
		return 0, err
	}
	archived := map[archive.Hash]bool{}
	for _, entry := range entries {
		if entry.Kind == archive.GitHistory {
			archived[entry.HashThrough] = true
		}
	}
	var rows []archive.Row
	for _, version := range versions {
		data, err := json.Marshal(version)
		if err != nil {
			return 0, err
		}
		if row := archive.WholeRow(archive.GitHistory, version.Repository, data); !archived[row.HashThrough] {
			rows = append(rows, row)
		}
	}
	if len(rows) == 0 {
		return 0, nil
	}
	if err := w.commitRows(machine, rows...); err != nil {
		return 0, err
	}
	return len(rows), w.sync(ctx)
}

// gitInstruction is one file of a githistory.Version. A version without files
// is one row without a path.
type gitInstruction struct {
	Folder      string    `column:"folder"`
	Commit      string    `column:"commit_id"`
	CommittedAt time.Time `column:"committed_at"`
	Path        string    `column:"path"`
	Scope       string    `column:"scope"`
	transcript.Size
	ContentHash string `column:"content_hash"`
	Sections    string `column:"sections"`
}

func gitInstructionsOf(row archive.Row) (rows []gitInstruction) {
	var version githistory.Version
	if json.Unmarshal(row.Data, &version) != nil {
		return nil // forgotten
	}
	if len(version.Files) == 0 {
		version.Files = []githistory.File{{}}
	}
	for _, file := range version.Files {
		described := transcript.DescribeInstructions([]byte(file.Content))
		rows = append(rows, gitInstruction{
			version.Folder, version.Commit, version.CommittedAt, file.Path, file.Scope,
			described.Size, described.ContentHash, described.Sections,
		})
	}
	return rows
}
