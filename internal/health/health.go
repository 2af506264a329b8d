// Package health says how an archive stands against its sources, and whether
// anything is about to be lost.
package health

import (
	"context"
	"os"
	"slices"
	"time"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/exclude"
	"github.com/cclake/cclake/etl/source"
	"github.com/cclake/cclake/internal/config"
	"github.com/cclake/cclake/internal/lake"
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

	Sources []Retention `json:"sources"`
	// HasPlugin says that Claude Code takes a snapshot when a session ends.
	HasPlugin bool `json:"has_plugin"`
	// UnreadSources are Claude folders with transcripts that no snapshot reads.
	UnreadSources []string `json:"unread_sources"`
	// Links lead out of a source, and are followed only to transcripts.
	Links    []string         `json:"links"`
	Excludes []exclude.Effect `json:"excludes"`
	Mirror   *Mirror          `json:"mirror"`
	// CheckedAt is the time since which every segment has been read.
	CheckedAt *time.Time `json:"checked_at"`

	UnreadableFiles    []string `json:"unreadable_files"`
	SkippedSegments    []string `json:"skipped_segments"`
	IsForgetUnfinished bool     `json:"is_forget_unfinished"`
}

// Mirror is the state of the second copy.
type Mirror struct {
	Dir       string     `json:"dir"`
	IsPresent bool       `json:"is_present"`
	SyncedAt  *time.Time `json:"synced_at"`
}

// Inspect holds an archive against what an unattended snapshot would read. It takes
// no lock and writes nothing, and the archive need not exist. Times are in the zone of now.
func Inspect(ctx context.Context, l *lake.Lake, settings config.Settings, now time.Time) (Keeping, error) {
	reader, err := etl.OpenReader(ctx, l.Archive)
	if err != nil {
		return Keeping{}, err
	}
	options, unusable := l.Options(lake.Request{Settings: settings, IsUnattended: true}, reader.Decisions())
	c, err := reader.Compare(ctx, options)
	if err != nil {
		return Keeping{}, err
	}
	zone := now.Location()
	k := Keeping{
		Archive: l.Archive.Dir, SnapshotAt: optional(l.Stamp().SnapshotAt, zone),
		ArchivedFiles: c.Archived.Files, ArchivedBytes: c.Archived.Bytes,
		OnlyArchivedFiles: c.OnlyArchived.Files, OnlyArchivedBytes: c.OnlyArchived.Bytes,
		Sources: []Retention{}, UnreadSources: unread(settings, options.Sources),
		Links: append([]string{}, c.Links...), Excludes: c.Excluded, CheckedAt: optional(reader.CheckedAt(), zone),
		UnreadableFiles: messages(slices.Concat(unusable, c.Unreadable)), SkippedSegments: messages(reader.Skipped),
		IsForgetUnfinished: reader.IsForgetUnfinished() && !l.Archive.IsLocked(),
	}
	if mirror := reader.Mirror(); mirror != nil {
		k.Mirror = &Mirror{mirror.Dir, mirror.IsPresent, optional(mirror.SyncedAt, zone)}
	}
	for _, s := range options.Sources {
		k.HasPlugin = k.HasPlugin || hasPlugin(s.ConfigDir)
		if s.Exists() {
			k.addSource(retentionOf(s, c.Listed), c.Pending, now)
		}
	}
	k.StoredBytes, err = storedBytes(l.Archive)
	return k, err
}

// unread returns the Claude folders that have projects and are not among those read.
func unread(settings config.Settings, read []source.Source) []string {
	dirs := []string{}
	for _, place := range slices.Concat(source.DefaultPlaces(), source.OtherPlaces(), settings.ClientSources, settings.ListedSources) {
		s, err := source.Find(place)
		projects, _ := os.ReadDir(s.Dir)
		if err == nil && len(projects) > 0 && !slices.ContainsFunc(read, func(r source.Source) bool { return r.Dir == s.Dir }) {
			dirs, read = append(dirs, place), append(slices.Clip(read), s)
		}
	}
	return dirs
}

func (k *Keeping) addSource(retention Retention, pending []etl.PendingFile, now time.Time) {
	k.Sources = append(k.Sources, retention)
	for _, file := range pending {
		if file.Source != retention.Dir {
			continue
		}
		k.PendingFiles++
		k.PendingBytes += file.NewBytes
		sweepAt, days := retention.sweepOf(file.File)
		if days == 0 || file.NewBytes == 0 {
			continue
		}
		if k.SweepAt == nil || sweepAt.Before(*k.SweepAt) {
			k.SweepAt = optional(sweepAt, now.Location())
		}
		if isNear(sweepAt, days, now) {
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
