// Package store holds the two kinds of file that the status line lives on: the
// summary that each change to an archive writes, and the state of each running
// session. Neither has any text of a transcript, and both can be thrown away.
package store

import (
	"bytes"
	"encoding/json/v2"
	"os"
	"time"

	"github.com/cclake/cclake/etl/archive"
)

// Summary is what the status line knows of an archive.
type Summary struct {
	Figures
	Regression Regression `json:"regression"`
	// SnapshotAt is when the sources were last read, and MirroredAt when the mirror was last in sync.
	SnapshotAt time.Time `json:"snapshot_at,omitzero"`
	MirroredAt time.Time `json:"mirrored_at,omitzero"`
	// SkippedFiles could not be archived, and SkippedSegments cannot be read.
	SkippedFiles    int `json:"skipped_files"`
	SkippedSegments int `json:"skipped_segments"`
}

// Figures are the result of schema/reading/status_line.sql. They hold in any time zone.
type Figures struct {
	// Sessions are the latest ones.
	Sessions []Spending `json:"sessions"`
	// Rates are those of the present and the future, the earlier first.
	Rates []Rate `json:"rates"`
	// LastDay is the start of the latest request's UTC day, in Unix seconds.
	LastDay int64 `json:"last_day"`
}

// Spending is what the archive has of a session's cost.
type Spending struct {
	SessionID string    `json:"session_id"`
	IsFork    bool      `json:"is_fork,omitzero"`
	Quarters  []Quarter `json:"quarters"`
}

// Quarter is the cost in a quarter of an hour.
type Quarter struct {
	// At is its start in Unix seconds, or 0 for all that is too old to be today's.
	At  int64   `json:"at,omitzero"`
	USD float64 `json:"usd"`
	// IsFloor says that some request has no price.
	IsFloor bool `json:"is_floor,omitzero"`
}

// Rate is the dollars that a token of context costs. Zero is an unknown price.
type Rate struct {
	// Model is an id as the client gives it.
	Model       string `json:"model"`
	IsFast      bool   `json:"is_fast,omitzero"`
	ContextOver int64  `json:"context_over"`
	ContextUpTo int64  `json:"context_up_to"`
	// Until is when the rate ends in Unix seconds, or 0.
	Until        int64   `json:"until,omitzero"`
	Input        float64 `json:"input"`
	CacheRead    float64 `json:"cache_read"`
	CacheWrite5m float64 `json:"cache_write_5m"`
	CacheWrite1h float64 `json:"cache_write_1h"`
}

// Regression is the dearest fresh change for the worse.
type Regression struct {
	// Change is the step in a few words and numbers, or empty if there is none.
	Change string `json:"change"`
	// CheckedAt is when it was looked for, in requests up to LastDay.
	CheckedAt time.Time `json:"checked_at,omitzero"`
	LastDay   int64     `json:"last_day"`
}

// IsFresh reports whether a regression in requests up to some LastDay is still news.
func IsFresh(lastDay int64, now time.Time) bool {
	return now.Before(time.Unix(lastDay, 0).AddDate(0, 0, 8))
}

// SummaryPath returns where an archive keeps its summary.
func SummaryPath(a *archive.Archive) string { return a.Path(archive.TablesDir, "statusline.json") }

// ReadSummary returns false if the summary is missing or unreadable.
func ReadSummary(a *archive.Archive) (Summary, bool) { return read[Summary](SummaryPath(a)) }

// Write replaces the summary in one step. The caller holds the archive's lock.
func (s Summary) Write(a *archive.Archive) error {
	content, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return a.Replace(SummaryPath(a), content)
}

// read takes the first line of a file, after which the end of a longer one may be left.
func read[T any](path string) (T, bool) {
	var value, zero T
	content, err := os.ReadFile(path)
	line, _, _ := bytes.Cut(content, []byte("\n"))
	if err != nil || json.Unmarshal(line, &value) != nil {
		return zero, false
	}
	return value, true
}
