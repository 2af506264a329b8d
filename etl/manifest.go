package etl

import (
	"encoding/json"
	"os"
	"slices"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/transcript"
)

const manifestName = "manifest.json"

// manifest says what has been derived from raw/. Replacing it is the one commit
// of the tables; without it, all of them are made again.
type manifest struct {
	Extractor int
	Batches   []batch // the new ones last
	// Enforced is the digest of the tombstones that no segment of Batches matches.
	Enforced archive.Hash
	Lost     []lostSegment
	// Seen has, for each source, the files that need not be read again.
	Seen map[string]seen

	stored archive.Hash // of the file that this was read from
}

type seen struct {
	Options      string // the machine name and excludes that the files were seen under
	Fingerprints []uint64
}

// loadManifest returns an empty manifest for one that is missing, unreadable
// or of another extractor.
func loadManifest(a *archive.Archive) *manifest {
	m := &manifest{}
	content, err := os.ReadFile(a.Path(archive.TablesDir, manifestName))
	if err != nil || json.Unmarshal(content, m) != nil || m.Extractor != transcript.Version || m.Seen == nil ||
		slices.ContainsFunc(m.Batches, func(b batch) bool { return len(b.Files) != len(tables) }) {
		return &manifest{Extractor: transcript.Version, Seen: map[string]seen{}}
	}
	m.stored = archive.HashOf(content)
	return m
}

// save commits the manifest, and then removes the table files that it does not name.
func (m *manifest) save(a *archive.Archive) error {
	content, err := json.Marshal(m)
	if err != nil {
		return err
	}
	if hash := archive.HashOf(content); hash != m.stored {
		if err := a.Replace(a.Path(archive.TablesDir, manifestName), content); err != nil {
			return err
		}
		m.stored = hash
	}
	var files []archive.TableFile
	for _, b := range m.Batches {
		files = append(files, b.Files...)
	}
	return a.KeepOnlyTables(files)
}

// discard has everything derived afresh.
func (m *manifest) discard() {
	m.Batches = nil
	clear(m.Seen)
}

// without returns the segments that no batch covers.
func (m *manifest) without(segments []archive.Segment) []archive.Segment {
	known := map[string]bool{}
	for _, segment := range segmentsOf(m.Batches) {
		known[segment.Name] = true
	}
	return slices.DeleteFunc(slices.Clone(segments), func(s archive.Segment) bool { return known[s.Name] })
}

func segmentsOf(batches []batch) []archive.Segment {
	var segments []archive.Segment
	for _, b := range batches {
		segments = append(segments, b.Segments...)
	}
	return segments
}

// mergeSmall joins small batches once there are enough of them, so that the
// number of files follows the amount of data and not the number of runs.
func (m *manifest) mergeSmall(a *archive.Archive) error {
	const enough, smallBytes = 12, 512 << 10
	var small, large, added []batch
	for _, b := range m.Batches {
		var size int64
		for _, f := range b.Files {
			size += f.Size
		}
		switch {
		case b.isNew:
			added = append(added, b)
		case size < smallBytes:
			small = append(small, b)
		default:
			large = append(large, b)
		}
	}
	if len(small) < enough {
		return nil
	}
	const mostAtOnce = 64 // an update reads the whole of a batch that it needs
	for group := range slices.Chunk(small, mostAtOnce) {
		merged, err := mergeBatches(a, group)
		if err != nil {
			return err
		}
		large = append(large, merged)
	}
	m.Batches = slices.Concat(large, added)
	return nil
}
