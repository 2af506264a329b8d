package archive

import (
	"strings"
	"time"
)

// Kind says what a piece holds.
type Kind string

// The kinds of piece. Format 1 has the first three.
const (
	SourceBytes Kind = "source"    // part of a file below projects/
	Tombstone   Kind = "tombstone" // JSON that names what is forgotten
	GitHistory  Kind = "git"       // JSON with past instruction files of a repository
	Decisions   Kind = "decisions" // JSON with an archive's sources, excludes and mirror
	Loss        Kind = "loss"      // JSON with the pieces that a stand-in lacks
)

// Piece describes a run of bytes of one file. A version of a file is a chain
// of pieces, in which each HashBefore is the HashThrough of the one before.
type Piece struct {
	Kind        Kind   `column:"kind"`
	Path        string `column:"path" repeats:"seldom"` // below projects/, with slashes
	Offset      int64  `column:"byte_offset"`
	Length      int64  `column:"byte_length"`
	LinesBefore int64  `column:"lines_before"`
	HashBefore  Hash   `column:"hash_before"`                   // of the file up to Offset
	HashThrough Hash   `column:"hash_through" repeats:"seldom"` // of the file up to End
	DataHash    Hash   `column:"data_hash" repeats:"seldom"`    // of the bytes as stored, redacted or not

	// IsOpen marks an unfinished end. If the file grows, the next piece starts
	// at this one's Offset again, and gives its HashThrough in Supersedes.
	IsOpen     bool `column:"is_open"`
	Supersedes Hash `column:"supersedes"`
	// IsFragment marks a part of a line that is too long for one piece.
	IsFragment bool   `column:"is_fragment"`
	IsRedacted bool   `column:"is_redacted"`
	MovedFrom  string `column:"moved_from"` // set on the first piece at a new path

	Machine    string    `column:"machine"`
	Source     string    `column:"source"`
	VersionAt  time.Time `column:"version_at"`  // ArchivedAt of the chain's first piece
	ArchivedAt time.Time `column:"archived_at"` // strictly rising on each machine
	ModifiedAt time.Time `column:"modified_at"`
}

// End returns the offset just past the piece.
func (p Piece) End() int64 { return p.Offset + p.Length }

// Row is a piece with its bytes: one row of a segment.
type Row struct {
	Piece
	Data []byte `column:"data"`
}

const dataColumn = "data"

// WholeRow returns the one row that holds all of a small document.
func WholeRow(kind Kind, path string, data []byte) Row {
	return Row{Data: data, Piece: Piece{
		Kind: kind, Path: path, Length: int64(len(data)), HashBefore: HashOf(nil), HashThrough: HashOf(data), DataHash: HashOf(data),
	}}
}

// Entry is a piece and the place where it is stored: one row of the index.
type Entry struct {
	Piece
	Segment string `column:"segment"`
	GroupPlace
	Row       int64  `column:"row_in_group"`
	SessionID string `column:"session_id"` // of the file, where it has one
	// IsTranscript says that the piece holds whole lines of a conversation.
	IsTranscript bool `column:"is_transcript"`
	// LatestAt is the latest time on its lines, or else ModifiedAt.
	LatestAt time.Time `column:"latest_at"`
}

// Folder returns the project folder of a path below projects/.
func Folder(path string) string {
	folder, _, _ := strings.Cut(path, "/")
	return folder
}

// WithinFolder returns the rest of the path, which a move leaves as it is.
func WithinFolder(path string) string { return path[len(Folder(path)):] }
