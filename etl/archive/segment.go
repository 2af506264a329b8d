package archive

import (
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/cclake/cclake/etl/platform"
)

const timeLayout = "20060102T150405Z"

var segmentName = regexp.MustCompile(`^\d{8}T\d{6}Z-[0-9a-f]{32}\.parquet$`)

// Segment is a file in raw/. Size and time of change tell cheaply that it is
// still the file whose hash was checked.
type Segment struct {
	Name       string
	Size       int64
	ModifiedAt int64 // Unix nanoseconds
}

func nameSegment(at time.Time, hash Hash) string {
	return fmt.Sprintf("%s-%s.parquet", at.UTC().Format(timeLayout), hash)
}

// CommittedAt returns the time in a segment's name.
func CommittedAt(name string) time.Time {
	at, _ := time.Parse(timeLayout, name[:len(timeLayout)])
	return at
}

func hashIn(name string) Hash { return Hash(strings.TrimSuffix(name[len(timeLayout)+1:], ".parquet")) }

// Segments lists raw/, oldest first. Strays are files that bear no segment's
// name, such as a sync tool's conflict copies and unfinished transfers.
func (a *Archive) Segments() (segments []Segment, strays []string, err error) {
	entries, err := readDir(a.Path(a.segmentDir))
	if err != nil {
		return nil, nil, err
	}
	for _, entry := range entries {
		name := entry.Name()
		if !segmentName.MatchString(name) {
			if strings.Contains(name, ".parquet") {
				strays = append(strays, name)
			}
			continue
		}
		segment, err := a.statSegment(name)
		if err == nil {
			segments = append(segments, segment)
		} else if !errors.Is(err, os.ErrNotExist) {
			return nil, nil, err
		}
	}
	return segments, strays, nil
}

func (a *Archive) statSegment(name string) (Segment, error) {
	info, err := os.Stat(a.SegmentPath(name))
	if err != nil {
		return Segment{}, err
	}
	return Segment{Name: name, Size: info.Size(), ModifiedAt: info.ModTime().UnixNano()}, nil
}

// DamagedError reports a segment whose bytes are not those that were committed.
type DamagedError struct {
	Segment string
	Cause   error
}

func (e *DamagedError) Error() string {
	return fmt.Sprintf("raw/%s is damaged or half copied (%v): merge a backup that has it, or run cclake verify --repair", e.Segment, e.Cause)
}

// NewerFormatError reports a sound segment that a later release wrote.
type NewerFormatError struct {
	Segment string
	Format  int
}

func (e *NewerFormatError) Error() string {
	return fmt.Sprintf("raw/%s has format %d, and this build reads format %d: upgrade cclake", e.Segment, e.Format, Format)
}

var errWrongHash = errors.New("its hash differs from the one in its name")

// CheckSegment reads a whole segment, and returns its header if it is sound and
// of a format that this build reads.
func (a *Archive) CheckSegment(name string) (Header, error) {
	if err := a.CheckHash(name); err != nil {
		return Header{}, err
	}
	return a.ReadHeader(name)
}

// CheckHash fails unless a segment has the hash in its name.
func (a *Archive) CheckHash(name string) error {
	hash, err := HashFile(a.SegmentPath(name))
	if err == nil && hash != hashIn(name) {
		return &DamagedError{name, errWrongHash}
	}
	return err
}

// CheckFormat reads just the footer, and fails unless this build reads the segment.
func (a *Archive) CheckFormat(name string) error {
	reader, err := a.openSegment(name)
	if err != nil {
		return err
	}
	return reader.Close()
}

// CopySegment commits a segment of another archive to this one, in the place of
// any damaged file of that name.
func (a *Archive) CopySegment(from *Archive, name string) (Segment, error) {
	original, err := platform.Open(from.SegmentPath(name))
	if err != nil {
		return Segment{}, err
	}
	defer original.Close()
	var hasher Hasher
	scratch := a.Scratch()
	err = a.WriteNew(scratch, func(w io.Writer) error { return copyAll(io.MultiWriter(w, &hasher), original) })
	if err != nil {
		return Segment{}, err
	}
	if hasher.Sum() != hashIn(name) {
		return Segment{}, &DamagedError{name, errWrongHash}
	}
	return a.publishSegment(scratch, name)
}

func (a *Archive) publishSegment(scratch, name string) (Segment, error) {
	if err := a.Publish(scratch, a.SegmentPath(name)); err != nil {
		return Segment{}, err
	}
	return a.statSegment(name)
}

// RemoveSegment deletes a segment for good. Its replacement must be committed.
func (a *Archive) RemoveSegment(name string) error {
	if err := a.FS.RemoveAll(a.SegmentPath(name)); err != nil {
		return err
	}
	return a.FS.SyncDir(a.Path(a.segmentDir))
}

// RemoveSegments deletes every segment, and no other file.
func (a *Archive) RemoveSegments() error {
	segments, _, err := a.Segments()
	for _, segment := range segments {
		err = errors.Join(err, a.RemoveSegment(segment.Name))
	}
	return err
}

// SetAside moves a damaged segment out of raw/, and keeps it.
func (a *Archive) SetAside(name string) error {
	if err := a.FS.MkdirAll(a.Path(DamagedDir)); err != nil {
		return err
	}
	if err := a.FS.Rename(a.SegmentPath(name), a.Path(DamagedDir, name)); err != nil {
		return err
	}
	return errors.Join(a.FS.SyncDir(a.Path(DamagedDir)), a.FS.SyncDir(a.Path(RawDir)))
}
