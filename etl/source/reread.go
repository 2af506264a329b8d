package source

import (
	"io"
	"path/filepath"

	"github.com/cclake/cclake/etl/archive"
)

// Reread returns the original bytes of an archived piece if its source still has
// them, at the same path or in another project folder.
func Reread(piece archive.Piece) (data []byte, isFound bool) {
	dir := archive.UnescapePath(piece.Source)
	data, isFound = reread(File{Source: dir, Path: piece.Path}, piece)
	if isFound {
		return data, true
	}
	for _, folder := range glob(dir, "*") {
		data, isFound = reread(File{Source: dir, Path: filepath.Base(folder) + archive.WithinFolder(piece.Path)}, piece)
		if isFound {
			return data, true
		}
	}
	return nil, false
}

func reread(f File, piece archive.Piece) (data []byte, isFound bool) {
	file, err := f.Open()
	if err != nil {
		return nil, false
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || piece.Length < 0 || info.Size() < piece.End() {
		return nil, false
	}
	data = make([]byte, piece.Length)
	if _, err := file.ReadAt(data, piece.Offset); err != nil {
		return nil, false
	}
	if !piece.IsRedacted {
		return data, archive.HashOf(data) == piece.DataHash
	}
	// Only the hash of the file up to here describes what was erased.
	var hasher archive.Hasher
	_, err = io.CopyN(&hasher, file, piece.End())
	return data, err == nil && hasher.Sum() == piece.HashThrough
}
