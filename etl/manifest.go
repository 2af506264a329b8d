package etl

import (
	"encoding/json"
	"slices"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/platform"
	"github.com/cclake/cclake/etl/transcript"
)

const manifestName = "manifest.json"

// manifest says what has been derived from raw/. Replacing it is the one commit
// of the tables; without it, all of them are made again.
type manifest struct {
	Format, Extractor int
	Batches           []batch // the new ones last
	// Seen has, for each source, the files that need not be read again.
	Seen map[string]seen

	stored  archive.Hash // of the file that this was read from
	earlier earlierManifest
}

type seen struct {
	Options      string // the machine name and excludes that the files were seen under
	Fingerprints []uint64
}

// earlierManifest is the manifest as it was found, whichever release wrote it.
// Its index still tells what a damaged segment held.
type earlierManifest struct {
	Format, Extractor int
	Batches           []batch
	Seen              map[string]seen
	// Lost is where format 1 noted missing segments.
	Lost []struct {
		Name  string
		Paths []string
	}
}

// loadManifest returns an empty manifest for one that is missing, unreadable
// or of another release.
func loadManifest(a *archive.Archive) *manifest {
	m := &manifest{Format: archive.Format, Extractor: transcript.Version, Seen: map[string]seen{}}
	var found earlierManifest
	content, err := platform.ReadFile(a.Path(archive.TablesDir, manifestName))
	if err != nil || json.Unmarshal(content, &found) != nil {
		return m
	}
	m.earlier = found
	isCurrent := found.Format == m.Format && found.Extractor == m.Extractor && found.Seen != nil
	if isCurrent && !slices.ContainsFunc(found.Batches, func(b batch) bool { return len(b.Files) != len(tables) }) {
		m.Batches, m.Seen, m.stored = slices.Clone(found.Batches), found.Seen, archive.HashOf(content)
	}
	return m
}

// entriesOf returns what a segment held when it was indexed, and nil if it never was.
func (m *manifest) entriesOf(a *archive.Archive, name string) []archive.Entry {
	for _, b := range slices.Concat(m.Batches, m.earlier.Batches) {
		if slices.ContainsFunc(b.Segments, func(s archive.Segment) bool { return s.Name == name }) {
			return slices.DeleteFunc(b.locations(a), func(e archive.Entry) bool { return e.Segment != name })
		}
	}
	return nil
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

// discard drops all batches, so that every segment is extracted again.
func (m *manifest) discard() {
	m.Batches = nil
	clear(m.Seen)
}

// without returns the sound segments that tables are made of, and that no batch covers.
func (m *manifest) without(sound map[string]segment) (files []archive.Segment) {
	isCovered := make(map[string]bool, len(sound))
	for _, file := range segmentsOf(m.Batches) {
		isCovered[file.Name] = true
	}
	for _, s := range where(sound, func(s segment) bool { return !s.isNote() && !isCovered[s.Name] }) {
		files = append(files, s.Segment)
	}
	return files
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
	const enough, smallBytes = 12, 1 << 20
	var small, large, added []batch
	for _, b := range m.Batches {
		switch {
		case b.isNew:
			added = append(added, b)
		case b.size() < smallBytes:
			small = append(small, b)
		default:
			large = append(large, b)
		}
	}
	if len(small) < enough {
		return nil
	}
	// An update reads the whole of a batch that it needs, so none grows without bound.
	for _, group := range runsOf(small, 2*smallBytes, batch.size) {
		merged, err := mergeBatches(a, group)
		if err != nil {
			return err
		}
		large = append(large, merged)
	}
	m.Batches = slices.Concat(large, added)
	return nil
}
