package lake_test

import (
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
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

// faultPoint is a fault at a step, from 1. The zero value spoils nothing.
type faultPoint struct {
	fault fault
	at    int
}

// faultFS records the steps that change an archive, and spoils one of them.
type faultFS struct {
	faultPoint

	mutex    sync.Mutex
	steps    []string // such as "rename tmp raw"
	callers  []callers
	spoilt   string
	changes  []string // the steps that succeeded, and that the next writer can see
	unsynced map[string]bool
}

type callers [8]uintptr

// isVisible reports whether a step changes more than a tmp/, which each writer clears.
func isVisible(step string) bool {
	return !strings.HasPrefix(step, "sync") && !strings.HasSuffix(step, "tmp")
}

// faultPoints returns those of the recorded steps. A power cut is tried wherever
// it leaves another state. Of a loop over the tables, the first and the last turn
// are tried, or with CCLAKE_TEST_FAULTS=all each.
func (f *faultFS) faultPoints() (points []faultPoint) {
	to := len(f.steps)
	type place struct {
		callers
		commits int
	}
	places, first, last := make([]place, to), map[place]int{}, map[place]int{}
	commits := 0
	for i := range to {
		places[i] = place{f.callers[i], commits}
		if _, isKnown := first[places[i]]; !isKnown {
			first[places[i]] = i
		}
		last[places[i]] = i
		if isVisible(f.steps[i]) && !strings.HasSuffix(f.steps[i], archive.TablesDir) {
			commits++
		}
	}
	for i := range to {
		if i != first[places[i]] && i != last[places[i]] && os.Getenv("CCLAKE_TEST_FAULTS") != "all" {
			continue
		}
		points = append(points, faultPoint{failedWrite, i + 1})
		if isVisible(f.steps[i]) || i == to-1 {
			points = append(points, faultPoint{powerCut, i + 1})
		}
	}
	return points
}

// step returns the error with which the next step is to fail, if any.
func (f *faultFS) step(verb string, paths ...string) error {
	for _, path := range paths {
		verb += " " + placeOf(path)
	}
	var from callers
	runtime.Callers(3, from[:])
	f.steps, f.callers = append(f.steps, verb), append(f.callers, from)
	if len(f.steps) == f.at {
		f.spoilt = verb
	}
	switch n := len(f.steps); {
	case f.at == 0 || n < f.at || n > f.at && f.fault == failedWrite:
		if isVisible(verb) {
			f.changes = append(f.changes, verb)
		}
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
	place, rest, _ := strings.Cut(within, "/")
	if place == "mirror" {
		return place + "/" + placeOf("/archive/"+rest)
	}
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
		delete(f.unsynced, to)
		if f.unsynced[from] {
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

// inForeground returns the steps without those of the early draft, which race with the rest.
func (f *faultFS) inForeground() (steps []string) {
	for i, step := range f.steps {
		isEarly := slices.ContainsFunc(f.callers[i][:], func(pc uintptr) bool { return strings.Contains(runtime.FuncForPC(pc-1).Name(), "startDraft") })
		if !isEarly {
			steps = append(steps, step)
		}
	}
	return steps
}
