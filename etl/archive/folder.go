package archive

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
)

// firstPaths are all that a first run can leave, wherever it is cut short.
var firstPaths = regexp.MustCompile(`^(lock|export\.secret|raw(/[^/]*\d{8}T\d{6}Z-[0-9a-f]{32}[^/]*)?|tmp(/[A-Z2-7]{26}(/.*)?)?|` +
	`tables(/manifest\.json|/[a-z_]+(/[0-9a-f]{32}\.parquet)?)?)$`)

// systemName matches what a system or a sync tool puts in a folder that its owner sees as empty.
var systemName = regexp.MustCompile(`(?i)^(lost\+found|\.DS_Store|\._.*|\.localized|\.fseventsd|\.Spotlight-V100|\.TemporaryItems|` +
	`\.DocumentRevisions-V100|\.VolumeIcon\.icns|\.Trash(es|-\d+)?|\.directory|desktop\.ini|Thumbs\.db|\$RECYCLE\.BIN|` +
	`System Volume Information|@eaDir|\.stfolder|\.stignore|\.dropbox)$`)

// InUseError reports a folder that holds somebody's files and no archive.
type InUseError struct{ Dir, Example string }

func (e *InUseError) Error() string {
	return fmt.Sprintf("%s holds other files, such as %s, and is no archive: name a new or an empty folder", e.Dir, e.Example)
}

// CheckFolder returns nil if the folder is an archive, or may become one.
func (a *Archive) CheckFolder() error {
	has := func(name string) bool { _, err := os.Stat(a.Path(name)); return err == nil }
	wasLocked := has(RawDir) && has("lock")
	if wasLocked && has("cclake.duckdb") {
		return nil
	}
	segments, _, _ := a.Segments() // the walk below meets the same error
	if slices.ContainsFunc(segments, func(s Segment) bool { return wasLocked || a.HasHash(s.Name) }) {
		return nil
	}
	err := fs.WalkDir(os.DirFS(a.Dir), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil
		case err != nil, path == ".":
			return err
		case !systemName.MatchString(entry.Name()) && !firstPaths.MatchString(path),
			strings.HasSuffix(path, ".json") && !wasLocked:
			return &InUseError{a.Dir, path}
		case entry.IsDir() && systemName.MatchString(entry.Name()):
			return fs.SkipDir
		}
		return nil
	})
	if failure := new(fs.PathError); errors.As(err, &failure) {
		failure.Path = a.Path(failure.Path)
	}
	return err
}

// HasHash reports whether a segment has the hash in its name.
func (a *Archive) HasHash(segment string) bool {
	hash, err := HashFile(a.Path(RawDir, segment))
	return err == nil && hash == hashIn(segment)
}
