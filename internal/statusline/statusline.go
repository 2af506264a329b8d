// Package statusline makes the line that Claude Code shows below its prompt. It runs
// after every reply, so it opens no catalog and takes no lock. It counts and prices
// nothing itself: totals are the client's or the summary's, and rates the summary's.
package statusline

import (
	"time"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/internal/statusline/store"
)

// Options say what to show, and where to find it.
type Options struct {
	// Archive is the folder of the archive, which need not exist. It is empty if the settings cannot be read.
	Archive string
	States  store.States
	// Parts names the parts in order. None means all.
	Parts []string
	// Problem, if set, is what is wrong with the settings.
	Problem error
	// Width is the room in terminal cells. Zero is no limit.
	Width    int
	IsStyled bool
	// Now is the present, in the zone that decides where today began.
	Now time.Time
}

// facts are all that the parts are made from.
type facts struct {
	Options
	payload    payload
	summary    store.Summary
	hasSummary bool
	day        day
	// cachedModel is the model that gave the last response.
	cachedModel string
}

// Line returns the line for the client's JSON, and notes the session's total. It is never empty.
func Line(input []byte, options Options) string {
	f := facts{Options: options, payload: parse(input)}
	if f.Archive != "" {
		f.summary, f.hasSummary = store.ReadSummary(archive.At(f.Archive))
	}
	f.day, f.cachedModel = newDay(f.Now, f.summary, f.States), f.payload.model()
	if f.payload.Cost.TotalUSD.isSet {
		f.cachedModel = f.observe().Model
	}
	return fit(f.cells(), f.Width, f.IsStyled)
}

// observe brings the running session into the day.
func (f facts) observe() store.State {
	last, isKnown := f.States.Get(f.payload.SessionID)
	state := f.day.advance(last, isKnown, f.payload)
	f.day.seen[state.SessionID] = state
	if state.SessionID != "" {
		_ = f.States.Save(state) // on a full disk the line is still right for this session
	}
	if !isKnown {
		f.States.Prune(f.Now)
	}
	return state
}
