package lake_test

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/etl/redact"
)

// said is where a unique word was written.
type said struct{ session, project string }

var anyWord = regexp.MustCompile(`word-[a-z]+-\d{4}`)

// owner is a machine, with a model of what its archive must and must not hold.
type owner struct {
	*machine
	name, mirror, backup string
	random               *rand.Rand
	other                *owner
	made                 int

	threads  map[string]*etltest.Thread // whose transcripts are there
	written  map[string]said            // by word, in those transcripts
	archived map[string]said
	erased   map[string]bool // words and sessions
	excluded map[string]bool // projects
}

func (o *owner) oneOf(items []string) string {
	if len(items) == 0 {
		return ""
	}
	return items[o.random.IntN(len(items))]
}

func (o *owner) project() string { return o.oneOf([]string{"/w/acme", "/w/bolt", "/w/shop"}) }

func (o *owner) work() {
	id := fmt.Sprint(o.name, o.made)
	o.workOn(id)
	if grown := o.oneOf(slices.Sorted(maps.Keys(o.threads))); grown != id {
		o.workOn(grown)
	}
}

func (o *owner) workOn(id string) {
	if o.threads[id] == nil {
		o.threads[id] = o.Session(id, fields{"cwd": o.project()})
	}
	o.made++
	word := fmt.Sprintf("word-%s-%04d", o.name, o.made)
	line := o.threads[id].Prompt("say "+word, fields{"uuid": fmt.Sprint(o.name, "-", o.made)})
	o.written[word] = said{id, line["cwd"].(string)}
}

func (o *owner) takeSnapshot() {
	ingested(o.machine)
	o.request.Excludes, o.request.Includes, o.request.Mirror = nil, nil, "" // the archive must remember them
	for word, at := range o.written {
		if !o.excluded[at.project] {
			o.archived[word] = at
		}
	}
}

func (o *owner) toggleExclude() {
	project := o.project()
	if o.excluded[project] {
		o.request.Includes = []string{project}
	} else {
		o.request.Excludes = []string{project}
	}
	o.excluded[project] = !o.excluded[project]
	o.takeSnapshot()
}

// forget picks a word of either machine, archived or not, and erases it or its session.
func (o *owner) forget() {
	words := maps.Clone(o.written)
	maps.Copy(words, o.other.written)
	maps.Copy(words, o.archived)
	word := o.oneOf(slices.Sorted(maps.Keys(words)))
	if word == "" {
		return
	}
	if o.random.IntN(2) == 0 {
		o.erased[words[word].session] = true
		o.check(o.erase(redact.Tombstone{Sessions: []string{words[word].session}}))
		return
	}
	o.erased[word] = true
	o.check(o.erase(secretOf(o.t, word)))
}

func (o *owner) mergeOther() {
	o.check(o.takeIn(o.other.lake.Archive))
	maps.Copy(o.archived, o.other.archived)
	maps.Copy(o.erased, o.other.erased)
}

func (o *owner) sweep() {
	if id := o.oneOf(slices.Sorted(maps.Keys(o.threads))); id != "" {
		o.Remove(o.threads[id].Path)
		delete(o.threads, id)
		maps.DeleteFunc(o.written, func(_ string, at said) bool { return at.session == id })
	}
}

// flipBit damages a segment that the mirror or the sources can mend, and leaves that to the next change.
func (o *owner) flipBit() {
	paths := slices.DeleteFunc(o.segments(), func(path string) bool {
		entries, err := o.lake.Archive.Entries(filepath.Base(path))
		o.check(err)
		return o.mirror == "" && slices.ContainsFunc(entries, func(e archive.Entry) bool {
			_, err := os.Stat(filepath.Join(e.Source, e.Path))
			return e.Kind == archive.SourceBytes && err != nil
		})
	})
	path := o.oneOf(paths)
	if o.mirror != "" && o.random.IntN(3) == 0 {
		path = archive.At(o.mirror).SegmentPath(filepath.Base(path))
	}
	o.edit(path, func(content []byte) []byte {
		content[o.random.IntN(len(content))] ^= 1 << o.random.IntN(8)
		return content
	})
	[]func(){o.takeSnapshot, o.mergeOther}[o.random.IntN(2)]()
}

// upgrade does what a new release or a new name does to the tables, or deletes them.
func (o *owner) upgrade() {
	switch o.random.IntN(3) {
	case 0:
		o.edit(o.lake.Archive.Path("tables/manifest.json"), func(content []byte) []byte {
			return bytes.Replace(content, []byte(`"Extractor":`), []byte(`"Extractor":10`), 1)
		})
	case 1:
		o.request.Machine += "+"
	default:
		o.check(os.RemoveAll(o.lake.Archive.Path(archive.TablesDir)))
	}
	o.takeSnapshot()
}

// rollBack backs raw/ up, or puts that backup back. Only a mirror can make up for that.
func (o *owner) rollBack() {
	raw := o.lake.Archive.Path(archive.RawDir)
	switch {
	case o.mirror == "":
	case o.backup == "":
		o.backup = filepath.Join(o.t.TempDir(), "backup")
		o.check(os.CopyFS(o.backup, os.DirFS(raw)))
	default:
		o.check(os.RemoveAll(raw))
		o.check(os.Rename(o.backup, raw))
		o.backup = ""
		o.takeSnapshot()
	}
}

// kept returns the words that must be there. No others may be.
func (o *owner) kept() (words []string) {
	for word, at := range o.archived {
		if !o.erased[word] && !o.erased[at.session] {
			words = append(words, word)
		}
	}
	slices.Sort(words)
	return words
}

func (o *owner) expectWords(step, place, text string) {
	o.t.Helper()
	got := slices.Compact(slices.Sorted(slices.Values(anyWord.FindAllString(text, -1))))
	if want := o.kept(); !slices.Equal(got, want) {
		o.t.Fatalf("after %s, %s has\n%v, want\n%v", step, place, got, want)
	}
}

func (o *owner) expectModel(step string) {
	o.t.Helper()
	o.expectWords(step, "raw/", textIn(o.t, o.lake.Archive))
	if o.mirror != "" {
		o.expectWords(step, "the mirror", textIn(o.t, archive.At(o.mirror)))
	}
}

// textIn returns the paths and data in all segments, which must be sound.
func textIn(t *testing.T, a *archive.Archive) string {
	t.Helper()
	var text strings.Builder
	segments, _, err := a.Segments()
	for _, segment := range segments {
		if !a.HasHash(segment.Name) {
			t.Fatalf("%s is damaged", a.SegmentPath(segment.Name))
		}
		err = errors.Join(err, a.EachGroup(segment.Name, func(_ archive.GroupPlace, rows []archive.Row) error {
			for _, row := range rows {
				fmt.Fprintf(&text, "%s\n%s\n", row.Path, row.Data)
			}
			return nil
		}))
	}
	if err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func secretOf(t *testing.T, text string) redact.Tombstone {
	t.Helper()
	secret, err := redact.NewSecret(text)
	if err != nil {
		t.Fatal(err)
	}
	return redact.Tombstone{Secrets: []redact.Secret{secret}}
}

func TestTwoMachinesLoseNothingAndLeakNothing(t *testing.T) {
	slow(t)
	for seed := range uint64(seeds(3)) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(seed, 0))
			var owners []*owner
			for _, name := range []string{"desk", "laptop"} {
				owners = append(owners, &owner{
					machine: newMachine(t, name), name: name, random: random, threads: map[string]*etltest.Thread{},
					written: map[string]said{}, archived: map[string]said{}, erased: map[string]bool{}, excluded: map[string]bool{},
				})
			}
			desk, laptop := owners[0], owners[1]
			desk.other, laptop.other, desk.mirror = laptop, desk, filepath.Join(t.TempDir(), "mirror")
			desk.request.Mirror = desk.mirror
			desk.beginInFormat1()
			desk.takeSnapshot()
			laptop.takeSnapshot()

			for step := range 50 {
				o := owners[random.IntN(2)]
				actions := map[string]func(){
					"work": o.work, "more work": o.work, "snapshot": func() { o.work(); o.takeSnapshot() }, "exclude": o.toggleExclude, "forget": o.forget,
					"merge": o.mergeOther, "sweep": o.sweep, "flip": o.flipBit, "upgrade": o.upgrade, "roll back": o.rollBack,
				}
				action := o.oneOf(slices.Sorted(maps.Keys(actions)))
				actions[action]()
				o.expectModel(fmt.Sprint("step ", step, ", ", action, " on ", o.name))
			}
			for _, o := range owners {
				restored, _ := o.restore(false)
				o.expectWords("the last step", "a restore", fmt.Sprint(restored))
				if findings, err := etl.Verify(t.Context(), o.lake.Archive); err != nil || !findings.IsSound() {
					t.Errorf("%s: %+v, %v", o.name, findings, err)
				}
			}
		})
	}
}

// seeds returns how many to try, which CCLAKE_TEST_SEEDS can raise.
func seeds(usual int) int {
	_, _ = fmt.Sscan(os.Getenv("CCLAKE_TEST_SEEDS"), &usual)
	return usual
}
