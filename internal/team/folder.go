package team

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cclake/cclake/etl/archive"
)

const (
	// A partition is one file, so a rename replaces it whole, and readers that
	// ask for this name pass over a sync tool's copies.
	dataName     = "data.parquet"
	memberPrefix = "member="
	monthPrefix  = "month="
)

// The permissions that are taken over from the team's folder. Whoever may read
// it may read an export, and only its member may change one.
const (
	sharedFolderBits = fs.ModePerm | fs.ModeSetgid | fs.ModeSticky
	ownFolderBits    = 0o755 | fs.ModeSetgid
	ownFileBits      = 0o644
)

var disk archive.OS

// folder is one member's part of a team's folder. The member comes before the
// month, so that all which members share is the folder of each view.
type folder struct{ dir, member string }

// openFolder makes the team's folder if need be, and an empty place for staging.
func openFolder(dir, member string) (f folder, err error) {
	f.member = member
	if f.dir, err = filepath.Abs(dir); err != nil {
		return f, err
	}
	// Some disks would take the two names for one, and the one export would replace the other.
	others, _ := os.ReadDir(filepath.Join(f.dir, views[0]))
	for _, other := range others {
		if name := strings.TrimPrefix(other.Name(), memberPrefix); name != member && strings.EqualFold(name, member) {
			return f, fmt.Errorf("%s has a member %s already: spell the name just so if that is you, or choose another", dir, name)
		}
	}
	if err := os.MkdirAll(f.dir, 0o777); err != nil { // the umask decides who may read an export
		return f, err
	}
	if err := f.clearStaging(); err != nil {
		return f, err
	}
	return f, mkdirLikeParent(f.staging(), ownFolderBits)
}

// staging lies outside every view, and has the same name each time so that an
// export clears up after one that crashed.
func (f folder) staging() string { return filepath.Join(f.dir, ".exporting-"+f.member) }

// clearStaging removes the staged files, and their folder if that leaves it empty.
func (f folder) clearStaging() (err error) {
	entries, _ := os.ReadDir(f.staging())
	for _, entry := range entries {
		if view, _, _ := strings.Cut(entry.Name(), "-"); slices.Contains(views, view) && strings.HasSuffix(entry.Name(), ".part") {
			err = errors.Join(err, os.Remove(filepath.Join(f.staging(), entry.Name())))
		}
	}
	_ = os.Remove(f.staging()) // it fails for a folder with other files
	return err
}

// isExport reports whether a file is Parquet with a column that every export has.
func isExport(path string) bool {
	content, err := os.ReadFile(path)
	return err == nil && bytes.HasSuffix(content, []byte("PAR1")) && bytes.Contains(content, []byte("session_key"))
}

func (f folder) partition(view, month string) string {
	return filepath.Join(f.own(view), monthPrefix+month)
}

func (f folder) staged(view, month string) string {
	return filepath.Join(f.staging(), view+"-"+month+".part")
}

func (f folder) own(view string) string { return filepath.Join(f.dir, view, memberPrefix+f.member) }

// publish moves the staged months of each view into place, and then removes the
// member's other months, which it returns.
func (f folder) publish(months map[string][]string) (removed []string, err error) {
	for _, view := range views {
		for _, month := range months[view] {
			path := filepath.Join(f.partition(view, month), dataName)
			if _, err := os.Lstat(path); err == nil && !isExport(path) {
				return nil, fmt.Errorf("%s is no export of cclake's, so nothing was replaced: move it away, or name another folder", path)
			}
		}
	}
	for _, view := range views {
		for _, month := range months[view] {
			if err := f.install(view, month); err != nil {
				return nil, err
			}
		}
	}
	for _, view := range views {
		stale, err := f.removeAllBut(view, months[view])
		if err != nil {
			return nil, err
		}
		removed = append(removed, stale...)
	}
	slices.Sort(removed)
	return slices.Compact(removed), nil
}

func (f folder) install(view, month string) error {
	staged, partition := f.staged(view, month), f.partition(view, month)
	err := cmp.Or(
		mkdirLikeParent(filepath.Join(f.dir, view), sharedFolderBits),
		mkdirLikeParent(f.own(view), ownFolderBits),
		mkdirLikeParent(partition, ownFolderBits),
		shareLike(partition, staged, ownFileBits),
	)
	if err == nil {
		err = disk.Rename(staged, filepath.Join(partition, dataName))
	}
	if err != nil {
		return err
	}
	return disk.SyncDir(partition)
}

func (f folder) removeAllBut(view string, months []string) (removed []string, err error) {
	entries, err := os.ReadDir(f.own(view))
	for _, entry := range entries {
		month, isPartition := strings.CutPrefix(entry.Name(), monthPrefix)
		path := filepath.Join(f.partition(view, month), dataName)
		if isPartition && !slices.Contains(months, month) && isExport(path) {
			removed, err = append(removed, month), errors.Join(err, os.Remove(path))
			_ = os.Remove(filepath.Dir(path)) // it fails for a folder with other files
		}
	}
	return removed, err
}

// mkdirLikeParent keeps the first member's umask from locking the others out.
func mkdirLikeParent(dir string, bits fs.FileMode) error {
	if err := os.Mkdir(dir, 0o700); errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	return shareLike(filepath.Dir(dir), dir, bits)
}

// shareLike gives path those of the bits that the folder has.
func shareLike(folder, path string, bits fs.FileMode) error {
	info, err := os.Stat(folder)
	if err == nil {
		_ = os.Chmod(path, info.Mode()&bits) // some file systems have no modes
	}
	return err
}
