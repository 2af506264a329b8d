// Package etltest writes small transcripts for tests.
package etltest

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/cclake/cclake/etl/source"
)

// Folder is the project folder of /home/dev/shop, where sessions begin by default.
const Folder = "-home-dev-shop"

// Fields are those of a JSON object.
type Fields map[string]any

// With returns a copy of f with more fields set. A nil value removes its field.
func (f Fields) With(more ...Fields) Fields {
	merged := maps.Clone(f)
	for _, fields := range more {
		maps.Copy(merged, fields)
	}
	maps.DeleteFunc(merged, func(_ string, value any) bool { return value == nil })
	return merged
}

// History is a projects/ folder. Each line is a second later than the one before.
type History struct {
	Dir    string
	t      testing.TB
	now    time.Time
	serial int
}

// NewHistory returns an empty history that begins at 2026-11-08 03:00 UTC.
func NewHistory(t testing.TB) *History {
	t.Helper()
	h := &History{Dir: filepath.Join(t.TempDir(), "projects"), t: t, now: time.Date(2026, 11, 8, 3, 0, 0, 0, time.UTC)}
	h.check(os.Mkdir(h.Dir, 0o700))
	return h
}

func (h *History) check(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

// Sources returns the history as a snapshot's sources.
func (h *History) Sources() []source.Source {
	return []source.Source{{Dir: h.Dir, ConfigDir: filepath.Dir(h.Dir)}}
}

// At sets the time of the next line, as in "2026-11-08 10:00:00" (UTC).
func (h *History) At(utc string) {
	h.t.Helper()
	var err error
	h.now, err = time.Parse(time.DateTime, utc)
	h.check(err)
}

// Wait makes the next line that much later than the last one.
func (h *History) Wait(d time.Duration) { h.now = h.now.Add(d - time.Second) }

// NewID returns an id such as Anthropic issues, with a prefix like "msg_".
func (h *History) NewID(prefix string) string {
	h.serial++
	return fmt.Sprintf("%s01%022d", prefix, h.serial)
}

// Encode returns lines as a transcript has them. A string is taken as it is.
func Encode(lines ...any) []byte {
	var content []byte
	for _, line := range lines {
		if text, ok := line.(string); ok {
			content = append(content, text...)
		} else if encoded, err := json.Marshal(line); err != nil {
			panic(err)
		} else {
			content = append(append(content, encoded...), '\n')
		}
	}
	return content
}

// Write replaces a file below projects/ by the given lines.
func (h *History) Write(path string, lines ...any) { h.write(path, os.O_TRUNC, lines) }

// Append adds lines to a file below projects/.
func (h *History) Append(path string, lines ...any) { h.write(path, os.O_APPEND, lines) }

func (h *History) write(path string, flag int, lines []any) {
	h.t.Helper()
	path = filepath.Join(h.Dir, path)
	h.check(os.MkdirAll(filepath.Dir(path), 0o700))
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|flag, 0o600)
	h.check(err)
	_, err = file.Write(Encode(lines...))
	h.check(err)
	h.check(file.Close())
}

// Move renames a file or folder below projects/.
func (h *History) Move(from, to string) {
	h.t.Helper()
	h.check(os.MkdirAll(filepath.Dir(filepath.Join(h.Dir, to)), 0o700))
	h.check(os.Rename(filepath.Join(h.Dir, from), filepath.Join(h.Dir, to)))
}

// Remove deletes a file or folder below projects/, as the sweep does.
func (h *History) Remove(path string) { h.check(os.RemoveAll(filepath.Join(h.Dir, path))) }

// Tree returns the content of every file below dir, by its path.
func Tree(t testing.TB, dir string) map[string]string {
	t.Helper()
	tree := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, path))
		tree[path] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return tree
}
