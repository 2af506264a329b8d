package lake_test

import (
	"fmt"
	"iter"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/etltest"
)

// world does to a history whatever Claude Code and its users do, and keeps
// track of what the archive must then hold.
type world struct {
	*machine
	random   *rand.Rand
	files    map[string]string // as they are now
	unsaid   map[string]string // the rest of a line that is half written
	isDirty  map[string]bool   // rewritten since the last snapshot
	archived map[string]string // the last content that a snapshot saw, at its last place
	requests map[string]bool
	name     string // begins its sessions' ids
	made     int
	take     func() // returns once a snapshot has been taken
}

func (w *world) set(path, content string) {
	w.files[path] = content
	w.Write(path, content)
}

func (w *world) pick() string {
	for len(w.files) == 0 {
		w.create()
	}
	paths := slices.Sorted(maps.Keys(w.files))
	return paths[w.random.IntN(len(paths))]
}

func (w *world) folder() string { return fmt.Sprint("-p", w.random.IntN(3)) }

// lines returns the lines of a few responses, some longer than a piece.
func (w *world) lines(path string) (text string) {
	thread := w.Session(strings.TrimSuffix(archive.WithinFolder(path)[1:], ".jsonl"))
	for range 1 + w.random.IntN(3) {
		id, padding := w.NewID("msg_"), strings.Repeat("規", w.random.IntN(400))
		for range 1 + w.random.IntN(2) {
			text += string(etltest.Encode(thread.MakeReply(response{ID: id, Output: 1}, fields{"padding": padding})))
		}
	}
	return text
}

func (w *world) create() {
	w.made++
	switch path := fmt.Sprintf("%s/%s%d", w.folder(), w.name, w.made); w.random.IntN(5) {
	case 0:
		w.set(path+".jsonl", "")
	case 1:
		w.set(path+"/tool-results/out.bin", strings.Repeat("\x00\xff\n", 1+w.random.IntN(900)))
	case 2: // a fork
		if len(w.files) > 0 {
			origin := w.pick()
			session := regexp.MustCompile(`"sessionId":"\w+"`)
			copied := w.files[origin][:strings.LastIndex(w.files[origin], "}\n")+1]
			w.set(path+".jsonl", session.ReplaceAllString(copied, fmt.Sprintf(`"sessionId":"%s%d"`, w.name, w.made))+"\n")
		}
	default:
		w.set(path+".jsonl", w.lines(path+".jsonl"))
	}
}

func (w *world) grow() {
	path := w.pick()
	text := w.unsaid[path] + w.lines(path)
	cut := len(text)
	if w.random.IntN(3) == 0 {
		cut = len(text) - 1 - w.random.IntN(3)*w.random.IntN(100)
	}
	w.set(path, w.files[path]+text[:cut])
	w.unsaid[path] = text[cut:]
}

func (w *world) rewrite() {
	path := w.pick()
	kept := slices.DeleteFunc(strings.SplitAfter(w.files[path], "\n"), func(line string) bool {
		return w.random.IntN(2) == 0 || !strings.HasSuffix(line, "\n")
	})
	w.set(path, strings.Join(kept, ""))
	w.unsaid[path], w.isDirty[path] = "", true
}

func (w *world) move() {
	from := w.pick()
	to := w.folder() + archive.WithinFolder(from)
	if to == from {
		return
	}
	// Only bytes that go on show a move, so no snapshot may miss a rewrite before one.
	if w.isDirty[from] || w.files[from] == "" {
		w.snapshot()
	}
	if w.files[from] == "" && !strings.HasSuffix(from, ".jsonl") {
		return
	}
	w.Move(from, to)
	w.files[to], w.unsaid[to] = w.files[from], w.unsaid[from]
	delete(w.files, from)
	delete(w.archived, from)
	if w.random.IntN(2) == 0 {
		w.set(to, w.files[to]+w.unsaid[to]+w.lines(to))
		w.unsaid[to] = ""
	}
	w.snapshot()
}

func (w *world) expire() {
	path := w.pick()
	w.Remove(path)
	delete(w.files, path)
}

var wholeResponse = regexp.MustCompile(`"id":"(msg_\w+)".*"version":"[\d.]+"}`)

func (w *world) snapshot() {
	w.take()
	clear(w.isDirty)
	maps.Copy(w.archived, w.files)
	for path, content := range w.files {
		for _, match := range wholeResponse.FindAllStringSubmatch(content, -1) {
			if strings.HasSuffix(path, ".jsonl") {
				w.requests[match[1]] = true
			}
		}
	}
}

// live takes random steps, and pauses at each snapshot.
func (w *world) live(pause func(struct{}) bool) {
	w.take = func() { pause(struct{}{}) }
	actions := []func(){w.create, w.create, w.grow, w.grow, w.grow, w.grow, w.rewrite, w.move, w.expire, w.snapshot, w.snapshot}
	for range 40 {
		actions[w.random.IntN(len(actions))]()
	}
	w.snapshot()
}

// The seeds' histories lie side by side in one source and share each snapshot, so
// that all of them update the catalog step by step for the price of one.
func TestAnyHistoryRestoresAndCountsOnce(t *testing.T) {
	slow(t)
	m := newMachine(t, "desk")
	m.request.Sizes.RowGroup, m.request.Sizes.Segment = 20_000, 1<<20 // few enough segments for an update
	archived, requests := map[string]string{}, map[string]bool{}
	var living []func() (struct{}, bool)
	for seed := range uint64(seeds(24)) {
		w := &world{
			machine: m, name: fmt.Sprintf("w%ds", seed), random: rand.New(rand.NewPCG(seed, 0)), archived: archived, requests: requests,
			files: map[string]string{}, unsaid: map[string]string{}, isDirty: map[string]bool{},
		}
		next, stop := iter.Pull(w.live)
		defer stop()
		living = append(living, next)
	}
	updates := -1 // the first snapshot builds
	for len(living) > 0 {
		living = slices.DeleteFunc(living, func(next func() (struct{}, bool)) bool {
			_, isAlive := next()
			return !isAlive
		})
		s := m.snapshot()
		if s.Files > 0 {
			updates++
		}
		if len(living) == 0 && s.Files > 0 {
			t.Errorf("unchanged sources added %+v", s.Summary)
		}
	}
	if got := m.lake.Stamp().Updates; got != updates || updates < 8 {
		t.Errorf("the catalog was updated %d times, want %d", got, updates)
	}
	m.expectRestored(archived)
	m.expect(totals, row{len(requests), len(requests)})
	m.expectSound()
}
