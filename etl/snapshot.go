package etl

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/exclude"
	"github.com/cclake/cclake/etl/parallel"
	"github.com/cclake/cclake/etl/source"
	"github.com/cclake/cclake/etl/transcript"
)

// Options say what a snapshot takes, and how it is labelled.
type Options struct {
	Sources  []source.Source
	Excludes []exclude.Rule
	// Skip are folders that are never read, such as an archive inside a source.
	Skip    []string
	Machine string
	// FoundChanges, if set, is called once it is known that there are files to read.
	FoundChanges func()
	// Progress, if set, is called from any goroutine with the bytes of changed
	// files that have been read so far, and in all.
	Progress func(done, total int64)
	// Sizes is left zero, but by tests that want many pieces of little data.
	Sizes Sizes
}

// Sizes bound the parts of a segment, in source bytes. Together they bound
// memory; docs/internals/performance.md says how they were chosen.
type Sizes struct {
	source.Limits
	RowGroup, Segment int64
}

var defaultSizes = Sizes{Limits: source.Limits{Piece: 2 << 20, Line: transcript.MaxLineBytes}, RowGroup: 8 << 20, Segment: 128 << 20}

// Summary is what a snapshot added.
type Summary struct {
	FilesFound  int
	Files       int   // with new bytes, or at a new place
	Bytes       int64 // of the sources
	StoredBytes int64 // of the new segments
	UnreadLines int
	Excluded    int              // new or changed files that were left out
	Excludes    []exclude.Effect // what each keeps out, in the first run with them
	Skipped     []error          // one for each file that could not be read
}

func (s *Summary) add(more Summary) {
	s.Files += more.Files
	s.Bytes += more.Bytes
	s.StoredBytes += more.StoredBytes
	s.UnreadLines += more.UnreadLines
	s.Skipped = append(s.Skipped, more.Skipped...)
}

// Snapshot archives what is new in the sources. A file that cannot be read is
// named in the summary and stops nothing.
func (w *Writer) Snapshot(ctx context.Context, options Options) (Summary, error) {
	options.Sizes = cmp.Or(options.Sizes, defaultSizes)
	changes := findChanges(options, w.manifest)
	summary := Summary{FilesFound: len(changes.Files), Excluded: changes.excluded, Skipped: changes.Problems}
	if changes.hasNewOptions {
		summary.Excludes = changes.filter.Effects()
	}
	d := w.Decisions()
	d.AddExcludedFolders(changes.filter.NewFolders)
	if err := w.Decide(ctx, d); err != nil {
		return summary, err
	}
	w.tombstones.Rename(d.Machines, options.Machine)
	if len(changes.changed) > 0 {
		if options.FoundChanges != nil {
			options.FoundChanges()
		}
		entries, err := w.entriesFor(ctx, changes)
		if err != nil {
			return summary, err
		}
		changes.findHeads(entries)
		if err := w.ingest(ctx, changes, &summary); err != nil {
			return summary, fmt.Errorf("write to the archive: %w", err)
		}
	}
	for dir, fingerprints := range changes.settled {
		slices.Sort(fingerprints)
		w.manifest.Seen[dir] = seen{options.label(), fingerprints}
	}
	return summary, w.eraseSplitSecrets(ctx, false)
}

// entriesFor reads the index of just the batches that the changes concern. On
// the way it sets the clock past all that this machine has archived.
func (w *Writer) entriesFor(ctx context.Context, changes *changes) ([]archive.Entry, error) {
	type brief struct {
		Path       string    `column:"path"`
		Machine    string    `column:"machine"`
		ArchivedAt time.Time `column:"archived_at"`
	}
	parts := make([][]archive.Entry, len(w.manifest.Batches))
	err := parallel.Each(ctx, len(parts), func(_ context.Context, i int) error {
		b := w.manifest.Batches[i]
		pieces, err := archive.ReadTable[brief](w.archive, b.Files[0])
		if err == nil && slices.ContainsFunc(pieces, func(p brief) bool { return changes.concerns(p.Path) }) {
			parts[i], err = b.pieces(w.archive)
		}
		w.mutex.Lock()
		defer w.mutex.Unlock()
		for _, piece := range pieces {
			if piece.Machine == changes.Machine {
				w.lastTime = later(w.lastTime, piece.ArchivedAt)
			}
		}
		return err
	})
	return slices.Concat(parts...), err
}

func (o Options) label() string {
	label := strconv.Quote(o.Machine)
	for _, rule := range o.Excludes {
		label += fmt.Sprintf(" %q %q %q", rule.Pattern, rule.Targets, rule.ForgottenBy)
	}
	return label
}

// mostWorkers bounds memory. Each keeps up to two cores busy, and takes some 50 MB.
const mostWorkers = 4

// ingest spreads the changed files over workers. A file goes to one
// worker, which commits in order, so a crash never leaves a gap in a chain.
func (w *Writer) ingest(ctx context.Context, changes *changes, summary *Summary) error {
	shared := &job{Writer: w, changes: changes}
	for _, file := range changes.changed {
		shared.total += file.Size
	}
	if shared.total > defaultSizes.Segment {
		// Most of the heap is the workers' buffers, and garbage would otherwise double it.
		defer debug.SetGCPercent(debug.SetGCPercent(50))
	}
	workers := min(max(2, runtime.GOMAXPROCS(0)*2/3), mostWorkers)
	// A small snapshot is split into smaller runs than a row group, so that every worker gets some.
	const leastRunBytes = 4 << 20
	const leastWork = 4 << 10 // opening a file takes as long as this many bytes
	runBytes := min(changes.Sizes.RowGroup, max(leastRunBytes, shared.total/int64(2*workers)))
	// A run has neighbours, because a project's files compress best together.
	runs := queueOf(runsOf(changes.changed, runBytes, func(f source.File) int64 { return max(f.Size, leastWork) }))

	var collecting sync.Mutex
	return parallel.Each(ctx, min(workers, len(runs)), func(ctx context.Context, _ int) error {
		worker := newWorker(shared)
		err := worker.run(ctx, runs)
		collecting.Lock()
		defer collecting.Unlock()
		summary.add(worker.summary)
		for _, file := range worker.settled {
			changes.settled[file.Source] = append(changes.settled[file.Source], file.Fingerprint())
		}
		return err
	})
}

// runsOf splits items into runs of about that many bytes, and keeps their order.
func runsOf[T any](items []T, bytes int64, sizeOf func(T) int64) (runs [][]T) {
	for len(items) > 0 {
		var n int
		for size := int64(0); n < len(items) && size < bytes; n++ {
			size += sizeOf(items[n])
		}
		runs, items = append(runs, items[:n:n]), items[n:]
	}
	return runs
}

// queueOf lets workers take items in turn.
func queueOf[T any](items []T) <-chan T {
	queue := make(chan T, len(items))
	for _, item := range items {
		queue <- item
	}
	close(queue)
	return queue
}
