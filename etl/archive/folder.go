package archive

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/cclake/cclake/etl/platform"
)

// The names of what cclake writes. It removes nothing that has another name.
var (
	scratchName = regexp.MustCompile(`^[A-Z2-7]{26}$`)
	tableName   = regexp.MustCompile(`^[0-9a-f]{32}\.parquet$`)
	// firstPaths are all that a first run can leave, wherever it is cut short.
	firstPaths = regexp.MustCompile(`^(lock|export\.secret|raw(/[^/]*\d{8}T\d{6}Z-[0-9a-f]{32}[^/]*)?|tmp(/[A-Z2-7]{26}(/.*)?)?|` +
		`tables(/manifest\.json|/[a-z_]+(/[0-9a-f]{32}\.parquet)?)?)$`)
)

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
	wasLocked := has(RawDir) && has(lockName)
	if has(StateName) || wasLocked && has(CatalogName) {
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
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		failure.Path = a.Path(failure.Path)
	}
	return err
}

// HasHash reports whether a segment has the hash in its name.
func (a *Archive) HasHash(segment string) bool { return a.CheckHash(segment) == nil }

// clearScratch removes the files in the making, and their folder if that leaves it empty.
func (a *Archive) clearScratch() error {
	entries, err := readDir(a.Path(scratchDir))
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !scratchName.MatchString(e.Name()) }) {
		return a.removeScratch(a.Path(scratchDir))
	}
	for _, entry := range entries {
		if scratchName.MatchString(entry.Name()) {
			err = errors.Join(err, a.removeScratch(a.Path(scratchDir, entry.Name())))
		}
	}
	return err
}

// removeScratch leaves for a later run what is in use: on some disks of Windows,
// a replaced catalog stays here until its last reader closes it.
func (a *Archive) removeScratch(path string) error {
	if err := a.FS.RemoveAll(path); !platform.IsInUse(err) {
		return err
	}
	return nil
}
