// Package health says how an archive stands against its sources, and whether
// anything is about to be lost.
package health

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/cclake/cclake/cmd/cclake/internal/lake"
	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/source"
)

// Keeping is the state of the bytes. A time is nil where there is none.
type Keeping struct {
	Archive    string     `json:"archive"`
	SnapshotAt *time.Time `json:"snapshot_at"`

	ArchivedFiles     int   `json:"archived_files"`
	ArchivedBytes     int64 `json:"archived_bytes"`
	StoredBytes       int64 `json:"stored_bytes"`
	OnlyArchivedFiles int   `json:"only_archived_files"`
	OnlyArchivedBytes int64 `json:"only_archived_bytes"`

	PendingFiles int   `json:"pending_files"`
	PendingBytes int64 `json:"pending_bytes"`
	// SweepAt is when Claude Code may delete the first of the pending files.
	SweepAt *time.Time `json:"sweep_at"`
	// ExpiringFiles are the pending files whose sweep is near or due.
	ExpiringFiles int `json:"expiring_files"`

	Sources         []Retention `json:"sources"`
	UnreadableFiles []string    `json:"unreadable_files"`
	SkippedSegments []string    `json:"skipped_segments"`
}

// Options say what to hold an archive against.
type Options struct {
	etl.Options
	// WithKnownSources adds the folders that earlier snapshots have read, since
	// the nightly run may name sources that this command line does not.
	WithKnownSources bool
	// Unusable are the errors of named sources that were not found.
	Unusable []error
	// Now is the present, in the zone in which times are wanted.
	Now time.Time
}

// Inspect takes no lock and writes nothing. The archive need not exist.
func Inspect(ctx context.Context, l *lake.Lake, options Options) (Keeping, error) {
	reader, err := etl.OpenReader(ctx, l.Archive)
	if err != nil {
		return Keeping{}, err
	}
	for _, dir := range reader.SourceDirs() {
		if options.WithKnownSources && !slices.ContainsFunc(options.Sources, func(s source.Source) bool { return s.Dir == dir }) {
			options.Sources = append(options.Sources, source.Source{Dir: dir, ConfigDir: filepath.Dir(dir)})
		}
	}
	c, err := reader.Compare(ctx, options.Options)
	if err != nil {
		return Keeping{}, err
	}
	k := Keeping{
		Archive: l.Archive.Dir, SnapshotAt: optional(l.Stamp().SnapshotAt, options.Now.Location()),
		ArchivedFiles: c.Archived.Files, ArchivedBytes: c.Archived.Bytes,
		OnlyArchivedFiles: c.OnlyArchived.Files, OnlyArchivedBytes: c.OnlyArchived.Bytes,
		Sources:         []Retention{},
		UnreadableFiles: messages(slices.Concat(options.Unusable, c.Unreadable)),
		SkippedSegments: messages(c.Skipped),
	}
	for _, s := range options.Sources {
		if _, err := os.Stat(s.Dir); !errors.Is(err, fs.ErrNotExist) {
			k.addSource(retentionOf(s), c.Pending, options.Now)
		}
	}
	k.StoredBytes, err = storedBytes(l.Archive)
	return k, err
}

func (k *Keeping) addSource(retention Retention, pending []etl.PendingFile, now time.Time) {
	k.Sources = append(k.Sources, retention)
	for _, file := range pending {
		if file.Source != retention.Dir {
			continue
		}
		k.PendingFiles++
		k.PendingBytes += file.NewBytes
		sweepAt, isSwept := retention.sweepOf(file.File)
		if !isSwept || file.NewBytes == 0 {
			continue
		}
		if k.SweepAt == nil || sweepAt.Before(*k.SweepAt) {
			k.SweepAt = optional(sweepAt, now.Location())
		}
		if retention.isNear(sweepAt, now) {
			k.ExpiringFiles++
		}
	}
}

func storedBytes(a *archive.Archive) (total int64, err error) {
	segments, _, err := a.Segments()
	for _, segment := range segments {
		total += segment.Size
	}
	return total, err
}

func optional(t time.Time, zone *time.Location) *time.Time {
	if t.IsZero() {
		return nil
	}
	return new(t.In(zone).Truncate(time.Second))
}

func messages(problems []error) []string {
	texts := make([]string, len(problems))
	for i, problem := range problems {
		texts[i] = problem.Error()
	}
	slices.Sort(texts)
	return texts
}
