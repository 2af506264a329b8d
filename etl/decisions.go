package etl

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/exclude"
)

// Decisions are what an archive's owner has told it, and every snapshot obeys.
// Those in force are in the state file. Each revision is also committed to raw/,
// so that a backup has them.
type Decisions struct {
	Sources  []RememberedSource `json:"sources,omitempty"`
	Excludes []exclude.Rule     `json:"excludes,omitempty"`
	// ExcludedFolders has the Folders of each rule, by its pattern.
	ExcludedFolders map[string][]archive.Hash `json:"excluded_folders,omitempty"`
	// Mirror is the folder of a second copy.
	Mirror string `json:"mirror,omitempty"`
	// Machines are the names under which this archive has taken snapshots.
	Machines []string `json:"machines,omitempty"`
	// Accepted are the losses that no longer fail a check; see Damage.keys.
	Accepted []string `json:"accepted_losses,omitempty"`

	// DecidedAt identifies a revision, and Replaces those that it was made from.
	DecidedAt time.Time   `json:"decided_at"`
	Replaces  []time.Time `json:"replaces,omitempty"`
}

// RememberedSource is a place that one machine reads, or has been told not to.
type RememberedSource struct {
	// Place is a folder, DefaultPlaces or ListedPlaces.
	Place   string `json:"place"`
	Machine string `json:"machine"`
	// Home is the user's home folder, which stays when the machine's name changes.
	Home      string `json:"home,omitempty"`
	IsDropped bool   `json:"is_dropped,omitempty"`
}

// The places that stand for several folders, which each run looks up.
const (
	DefaultPlaces = "default"     // wherever Claude Code keeps transcripts
	ListedPlaces  = "config.toml" // the sources that it lists
)

func (d Decisions) encode() []byte {
	data, _ := json.Marshal(d) // of strings and times, so it cannot fail
	return data
}

// Decisions returns a copy of those in force.
func (inv *inventory) Decisions() (d Decisions) {
	_ = json.Unmarshal(inv.state.Decisions.encode(), &d)
	return d
}

// Decide puts decisions in force, unless they are already.
func (w *Writer) Decide(ctx context.Context, d Decisions) error {
	old := w.state.Decisions
	d.DecidedAt, d.Replaces = old.DecidedAt, old.Replaces
	if bytes.Equal(d.encode(), old.encode()) {
		return nil
	}
	d.Replaces = nil
	if !old.DecidedAt.IsZero() {
		d.Replaces = []time.Time{old.DecidedAt}
	}
	if d.Mirror != old.Mirror {
		w.state.MirroredAt = time.Time{}
	}
	return w.commitDecisions(ctx, d)
}

// commitDecisions writes raw/ first. After a crash there, catchUp finds the revision.
func (w *Writer) commitDecisions(ctx context.Context, d Decisions) error {
	w.lastTime = later(w.lastTime, w.state.Decisions.DecidedAt)
	d.DecidedAt = w.now()
	if err := w.commitNote(ctx, "", archive.WholeRow(archive.Decisions, "", d.encode())); err != nil {
		return err
	}
	w.state.Decisions = d
	return w.saveState()
}

// catchUp takes a revision that this archive committed after its state was saved.
func (inv *inventory) catchUp() {
	for _, r := range inv.revisions {
		if r.writer == inv.state.Writer && r.DecidedAt.After(inv.state.Decisions.DecidedAt) {
			inv.state.Decisions = r.Decisions
		}
	}
}

// revision is a version of some archive's decisions, as found in raw/.
type revision struct {
	Decisions
	writer string
}

// adopt joins the latest revision of each archive that has written to raw/.
func adopt(revisions []revision) (d Decisions) {
	d.ExcludedFolders = map[string][]archive.Hash{}
	slices.SortFunc(revisions, func(a, b revision) int { return a.DecidedAt.Compare(b.DecidedAt) })
	for _, r := range revisions {
		isReplaced := slices.ContainsFunc(revisions, func(other revision) bool {
			return slices.ContainsFunc(other.Replaces, r.DecidedAt.Equal) || other.writer == r.writer && other.DecidedAt.After(r.DecidedAt)
		})
		if isReplaced || slices.ContainsFunc(d.Replaces, r.DecidedAt.Equal) {
			continue
		}
		d.Replaces = append(d.Replaces, r.DecidedAt)
		d.Sources = union(d.Sources, r.Sources...)
		d.Machines = union(d.Machines, r.Machines...)
		d.Accepted = union(d.Accepted, r.Accepted...)
		for _, rule := range r.Excludes {
			d.Exclude(rule)
		}
		d.AddExcludedFolders(r.ExcludedFolders)
		if r.Mirror != "" {
			d.Mirror = r.Mirror
		}
	}
	return d
}

// Exclude adds a rule, or the new targets of one that is there.
func (d *Decisions) Exclude(rule exclude.Rule) {
	i := slices.IndexFunc(d.Excludes, func(r exclude.Rule) bool { return r.Pattern == rule.Pattern && r.ForgottenBy == rule.ForgottenBy })
	if i < 0 {
		d.Excludes = append(d.Excludes, rule)
	} else {
		d.Excludes[i].Targets = union(d.Excludes[i].Targets, rule.Targets...)
	}
}

// AddExcludedFolders adds to ExcludedFolders.
func (d *Decisions) AddExcludedFolders(folders map[string][]archive.Hash) {
	if d.ExcludedFolders == nil {
		d.ExcludedFolders = map[string][]archive.Hash{}
	}
	for pattern, hashes := range folders {
		d.ExcludedFolders[pattern] = union(d.ExcludedFolders[pattern], hashes...)
	}
}

// union appends the items that a list lacks.
func union[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
