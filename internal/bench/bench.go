// Package bench times the cclake program from outside, beside whichever of its
// peers are installed, in a scratch home.
package bench

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Options say what to time.
type Options struct {
	Program string
	// Source is a projects/ folder, which is only read.
	Source string
	// Night is a Claude config folder with a day's more work.
	Night string
	// Queries are the names of saved queries to time as well.
	Queries []string
	Runs    int
}

// Result is the median time of a command, and that of its peer if it has one.
type Result struct {
	Name, Peer           string
	Seconds, PeerSeconds float64
	PeakBytes            int64 // 0 where the system does not tell
}

// Report is what one benchmark measured.
type Report struct {
	SourceBytes, ArchiveBytes int64
	Results                   []Result
}

type command []string

// step is a command to time. Before runs before each repetition, untimed.
type step struct {
	name     string
	before   func() error
	command  command
	peerName string
	peer     command
}

type runner struct {
	Options
	home string
}

// Run times everything, with dir as the home folder.
func Run(ctx context.Context, dir string, options Options) (Report, error) {
	r := runner{options, dir}
	report := Report{SourceBytes: size(r.Source)}
	if err := r.measureAll(ctx, &report, r.archiving()); err != nil {
		return report, err
	}
	report.ArchiveBytes = size(r.path("archive"))
	session, err := r.time(ctx, r.cclake("sql", "--format", "csv", "select session_id from sessions order by requests desc limit 1"))
	if err != nil {
		return report, err
	}
	words := strings.Fields(string(session.output))
	if len(words) < 2 {
		return report, fmt.Errorf("%s holds no session to time", r.Source)
	}
	return report, r.measureAll(ctx, &report, r.reading(ctx, words[1]))
}

func (r runner) path(name string) string { return filepath.Join(r.home, name) }

func (r runner) cclake(args ...string) command { return append(command{r.Program}, args...) }

func (r runner) archiving() []step {
	snapshot := r.cclake("snapshot", "--source", r.Source)
	return []step{
		{"first snapshot", func() error { return os.RemoveAll(r.path("archive")) }, snapshot,
			"tar | zstd", shell(`tar -c -C "$0" . | zstd -qf -3 -T0 -o backup.zst`, r.Source)},
		{name: "snapshot, nothing new", command: snapshot},
	}
}

func (r runner) reading(ctx context.Context, session string) []step {
	const absentWord = "xylophonist"
	ccusage := installed("ccusage", "claude", "daily", "--offline", "--json", "--mode", "calculate", "-z", "UTC")
	steps := []step{
		{name: "daily", command: r.cclake("daily", "--json"), peerName: "ccusage", peer: ccusage},
		{name: "search", command: r.cclake("search", "--tools", absentWord), peerName: "zstd | grep",
			peer: shell(`zstd -dc backup.zst | grep -aic "$0" || true`, absentWord)},
		{name: "show", command: r.cclake("show", session)},
		{name: "restore a session", before: func() error { return os.RemoveAll(r.path("back")) },
			command: r.cclake("restore", "--to", "back", "--session", session)},
		{name: "report", command: r.cclake("report", "--output", "report.html")},
		{name: "verify", command: r.cclake("verify")},
	}
	for _, name := range r.Queries {
		query := r.cclake("query", name, "--json")
		const needsFlags = 2
		if _, err := r.time(ctx, query); exitStatus(err) != needsFlags {
			steps = append(steps, step{name: "query " + name, command: query})
		}
	}
	return append(steps, step{"a night's snapshot and daily", func() error { return r.rewind(ctx) },
		r.cclake("daily", "--json", "--fresh"), "ccusage", ccusage})
}

// rewind puts the archive back as it was before the night, and makes the
// night's work a source.
func (r runner) rewind(ctx context.Context) error {
	archive, saved := r.path("archive"), r.path("saved")
	if _, err := os.Stat(saved); err != nil {
		if err := os.Rename(archive, saved); err != nil {
			return err
		}
		settings := fmt.Sprintf("sources = [%q, %q]", r.Source, r.Night)
		if err := os.MkdirAll(r.path(".config/cclake"), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(r.path(".config/cclake/config.toml"), []byte(settings), 0o600); err != nil {
			return err
		}
	}
	if err := os.RemoveAll(archive); err != nil {
		return err
	}
	if err := os.CopyFS(archive, os.DirFS(saved)); err != nil {
		return err
	}
	// The first snapshot of a copy checks its segments, which a night's does not.
	_, err := r.time(ctx, r.cclake("snapshot", "--source", r.Source))
	return err
}
