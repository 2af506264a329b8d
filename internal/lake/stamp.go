package lake

import (
	"encoding/json"
	"time"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/platform"
	"github.com/cclake/cclake/schema"
)

const stampName = "catalog.json"

// Stamp says what the catalog was built from. It is written after the catalog,
// so a crash between the two only makes the next snapshot build it again.
type Stamp struct {
	// SnapshotAt is when the sources were last read; zero if that is not known.
	SnapshotAt      time.Time
	SkippedSegments int
	Requests        int64
	Updates         int // since it was last built whole

	Catalog archive.Hash // of the file
	Tables  archive.Hash
	Prices  archive.Hash
	Schema  uint64
	RawDir  string
}

// Stamp returns the catalog's stamp, which is empty if it is missing or unreadable.
func (l *Lake) Stamp() Stamp {
	var stamp Stamp
	content, err := platform.ReadFile(l.Archive.Path(archive.TablesDir, stampName))
	if err != nil || json.Unmarshal(content, &stamp) != nil {
		return Stamp{}
	}
	return stamp
}

// IsOfAnotherRelease reports whether the catalog has other views than this build.
func (s Stamp) IsOfAnotherRelease() bool { return s.Schema != 0 && s.Schema != schema.Digest() }

func (l *Lake) saveStamp(stamp Stamp) error {
	content, err := json.Marshal(stamp)
	if err != nil {
		return err
	}
	return l.Archive.Replace(l.Archive.Path(archive.TablesDir, stampName), content)
}
