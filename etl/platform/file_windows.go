package platform

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/windows"
)

// Open is os.Open with FILE_SHARE_DELETE, which also allows a move.
func Open(path string) (*os.File, error) {
	return openFile(path, windows.GENERIC_READ, nil, windows.OPEN_EXISTING, windows.FILE_FLAG_BACKUP_SEMANTICS)
}

func openFile(path string, access uint32, security *windows.SecurityAttributes, creation, flags uint32) (*os.File, error) {
	const sharing = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	name, err := windows.UTF16PtrFromString(path)
	var handle windows.Handle
	if err == nil {
		handle, err = windows.CreateFile(name, access, sharing, security, creation, flags, 0)
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	return os.NewFile(uintptr(handle), path), nil
}

// Rename replaces a file whose readers have shared its deletion, as Open does
// and DuckDB from 1.5 on. It waits a while for any other reader.
func Rename(from, to string) error {
	return retryWhile(IsInUse, func() error {
		err := os.Rename(from, to)
		if IsInUse(err) && (renameOver(from, to) == nil || renameAside(from, to) == nil) {
			return nil
		}
		return err
	})
}

// renameOver replaces an open file in one step, which NTFS can do. Only os.Root asks for that.
func renameOver(from, to string) error {
	dir := filepath.Dir(to)
	for !filepath.IsLocal(relative(dir, from)) && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	return root.Rename(relative(dir, from), relative(dir, to))
}

func relative(dir, path string) string {
	path, _ = filepath.Rel(dir, path) // empty on another disk, which no rename reaches
	return path
}

// renameAside takes two steps, as exFAT and network shares need. The open file
// goes into the new one's folder, and vanishes when its last reader closes it.
func renameAside(from, to string) error {
	aside := filepath.Join(filepath.Dir(from), rand.Text())
	if err := os.Rename(to, aside); err != nil {
		return err
	}
	if err := os.Rename(from, to); err != nil {
		return errors.Join(err, os.Rename(aside, to))
	}
	_ = os.Remove(aside) // or with the rest of that folder
	return nil
}

// RemoveAll waits a while for a reader that has not shared deletion.
func RemoveAll(path string) error {
	return retryWhile(isNotShared, func() error { return os.RemoveAll(path) })
}

// retryWhile repeats a change for two seconds, since virus scanners and indexers
// open each new file for a moment.
func retryWhile(isBusy func(error) bool, change func() error) error {
	err := change()
	for pause := time.Millisecond; isBusy(err) && pause < 2*time.Second; pause *= 2 {
		time.Sleep(pause)
		err = change()
	}
	if isBusy(err) {
		return fmt.Errorf("%w (close any program that has it open)", err)
	}
	return err
}

func isNotShared(err error) bool { return errors.Is(err, windows.ERROR_SHARING_VIOLATION) }

// IsInUse includes the denial that Windows gives for replacing an open file, and
// the folder that a deleted file stays in, outside NTFS, until it is closed.
func IsInUse(err error) bool {
	return isNotShared(err) || errors.Is(err, windows.ERROR_ACCESS_DENIED) || errors.Is(err, windows.ERROR_DIR_NOT_EMPTY)
}

// SyncFile opens the file for writing, without which Windows does not flush it.
func SyncFile(path string) error { return syncPath(path, os.O_WRONLY) }

// SyncDir does nothing: Windows cannot sync a folder, and NTFS journals names.
func SyncDir(string) error { return nil }
