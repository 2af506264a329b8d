package etl

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/exclude"
	"github.com/cclake/cclake/etl/source"
)

// inherit returns the decisions of an archive without a state. A bare copy of
// raw/ adopts those in it. Format 1 had none, and kept their like in tables/.
func (inv *inventory) inherit() Decisions {
	isFormat1 := inv.manifest.earlier.Extractor > 0 && inv.manifest.earlier.Format == 0
	if !isFormat1 && len(inv.revisions) > 0 {
		return adopt(inv.revisions)
	}
	var d Decisions
	if isFormat1 {
		inv.manifest.earlier.addSources(&d)
		var stamp struct{ Excludes []string }
		readJSON(inv.archive.Path(archive.TablesDir, "catalog.json"), &stamp)
		for _, pattern := range stamp.Excludes {
			d.Exclude(exclude.Rule{Pattern: pattern}.Resolved())
		}
	}
	readJSON(inv.archive.Path(archive.DamagedDir, "losses.json"), &d.Accepted)
	for _, forgotten := range inv.tombstones.Projects() {
		for _, project := range forgotten.Projects {
			if project != "" && forgotten.Machine != "" {
				d.Exclude(exclude.Rule{Pattern: project, ForgottenBy: forgotten.Machine})
			}
		}
	}
	return d
}

// addSources adds the folders that format 1 has read, and that are still there.
func (m *earlierManifest) addSources(d *Decisions) {
	home, _ := os.UserHomeDir()
	// A snapshot of the default places noted these two, whether they exist or not.
	isNoted := func(place string) bool {
		s, _ := source.Find(filepath.Join(home, place, "projects"))
		return m.Seen[s.Dir].Options != ""
	}
	hasReadDefaults, defaults := isNoted(".claude") && isNoted(".config/claude"), source.Defaults()
	for _, dir := range slices.Sorted(maps.Keys(m.Seen)) {
		remembered := RememberedSource{Place: dir, Home: home}
		_, _ = fmt.Sscanf(m.Seen[dir].Options, "%q", &remembered.Machine)
		d.Machines = union(d.Machines, remembered.Machine)
		if hasReadDefaults && slices.ContainsFunc(defaults, func(s source.Source) bool { return s.Dir == dir }) {
			remembered.Place = DefaultPlaces
		} else if !(source.Source{Dir: filepath.Dir(dir)}).Exists() {
			continue
		}
		d.Sources = union(d.Sources, remembered)
	}
}

// expected returns the segments that the tables were made of, and those that
// format 1 had noted as lost, for an archive without a state.
func (m *manifest) expected(a *archive.Archive) (segments []segment) {
	for _, b := range m.earlier.Batches {
		headers := map[string]archive.Header{}
		for _, entry := range slices.Backward(b.locations(a)) {
			headers[entry.Segment] = archive.Header{ID: archive.SegmentID(entry.Piece), Kind: entry.Kind}
		}
		for _, file := range b.Segments {
			header, isIndexed := headers[file.Name]
			if !isIndexed {
				header.ID = file.Name
			}
			segments = append(segments, segment{Segment: file, Header: header}.unchecked())
		}
	}
	for _, lost := range m.earlier.Lost {
		segments = append(segments, segment{Segment: archive.Segment{Name: lost.Name}, Header: archive.Header{ID: lost.Name}})
	}
	return segments
}

// readJSON leaves value as it is if the file is missing or unreadable.
func readJSON(path string, value any) {
	if content, err := os.ReadFile(path); err == nil {
		_ = json.Unmarshal(content, value)
	}
}
