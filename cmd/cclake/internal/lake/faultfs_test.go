package lake_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"

	"github.com/cclake/cclake/etl/archive"
)

// fault is what happens at one step.
type fault string

const (
	failedWrite fault = "failed write" // this step fails, and later ones work
	powerCut    fault = "power cut"    // no later step happens, and what was not synced is torn
)

// faultFS records the steps that change an archive, and spoils one of them.
type faultFS struct {
	fault fault
	at    int // the step to spoil, from 1; 0 for none

	mutex    sync.Mutex
	steps    []string // such as "rename tmp raw"
	unsynced map[string]bool
}

// step returns the error with which the next step is to fail, if any.
func (f *faultFS) step(verb string, paths ...string) error {
	for _, path := range paths {
		verb += " " + placeOf(path)
	}
	f.steps = append(f.steps, verb)
	switch n := len(f.steps); {
	case f.at == 0 || n < f.at || n > f.at && f.fault == failedWrite:
		return nil
	case f.fault == powerCut:
		for path := range f.unsynced {
			if info, err := os.Stat(path); err == nil {
				_ = os.Truncate(path, info.Size()/2)
			}
		}
		clear(f.unsynced)
	}
	return syscall.ENOSPC
}

// placeOf returns the first part of a path within the archive.
func placeOf(path string) string {
	_, within, _ := strings.Cut(filepath.ToSlash(path), "/archive/")
	place, _, _ := strings.Cut(within, "/")
	return place
}

func (f *faultFS) do(change func() error, verb string, paths ...string) error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.unsynced == nil {
		f.unsynced = map[string]bool{}
	}
	if err := f.step(verb, paths...); err != nil {
		return err
	}
	return change()
}

func (f *faultFS) Create(path string) (io.WriteCloser, error) {
	file := &faultFile{fs: f, path: path}
	return file, f.do(func() (err error) {
		file.WriteCloser, err = archive.OS{}.Create(path)
		f.unsynced[path] = true
		return err
	}, "create", path)
}

func (f *faultFS) MkdirAll(path string) error {
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	return f.do(func() error { return archive.OS{}.MkdirAll(path) }, "mkdir", path)
}

func (f *faultFS) SyncFile(path string) error {
	return f.do(func() error { delete(f.unsynced, path); return nil }, "sync", path)
}

func (f *faultFS) SyncDir(path string) error {
	return f.do(func() error { return nil }, "syncdir", path)
}

func (f *faultFS) Rename(from, to string) error {
	return f.do(func() error {
		if delete(f.unsynced, to); f.unsynced[from] {
			f.unsynced[to] = true
		}
		return archive.OS{}.Rename(from, to)
	}, "rename", from, to)
}

func (f *faultFS) RemoveAll(path string) error {
	return f.do(func() error { return archive.OS{}.RemoveAll(path) }, "remove", path)
}

type faultFile struct {
	io.WriteCloser
	fs   *faultFS
	path string
}

func (f *faultFile) Write(data []byte) (n int, err error) {
	err = f.fs.do(func() (err error) {
		n, err = f.WriteCloser.Write(data)
		return err
	}, "write", f.path)
	return n, err
}
