package statusline

import (
	"time"

	"github.com/cclake/cclake/internal/statusline/store"
)

// archived is what the archive has of one session, on either side of midnight.
type archived struct {
	earlierUSD, todayUSD float64
	isFork, isFloor      bool
}

// day is what is known of today's spending. The archive lacks what came after the last
// snapshot, and the states lack what ran without a status line. So both are floors,
// and a session counts once, with the higher of the two.
type day struct {
	now, midnight time.Time
	snapshotAt    time.Time
	archived      map[string]archived
	seen          map[string]store.State
}

func newDay(now time.Time, summary store.Summary, states store.States) day {
	d := day{now: now, midnight: midnightBefore(now), snapshotAt: summary.SnapshotAt, archived: map[string]archived{}, seen: map[string]store.State{}}
	for _, session := range summary.Sessions {
		a := archived{isFork: session.IsFork}
		for _, quarter := range session.Quarters {
			switch at := time.Unix(quarter.At, 0); {
			case at.Before(d.midnight):
				a.earlierUSD += quarter.USD
			case midnightBefore(at.In(now.Location())).Equal(d.midnight):
				a.todayUSD += quarter.USD
				a.isFloor = a.isFloor || quarter.IsFloor
			}
		}
		d.archived[session.SessionID] = a
	}
	for _, state := range states.Since(d.midnight) {
		d.seen[state.SessionID] = state
	}
	return d
}

// midnightBefore returns the first moment of t's day. Where the clocks skip midnight, that is 01:00.
func midnightBefore(t time.Time) time.Time {
	year, month, day := t.Date()
	midnight := time.Date(year, month, day, 0, 0, 0, 0, t.Location())
	if midnight.Day() != day {
		return midnight.Add(time.Hour)
	}
	return midnight
}

// total adds up the sessions. It is a floor if one has requests that only the client can price, and it was not seen.
func (d day) total() (usd float64, isFloor bool) {
	for id, a := range d.archived {
		if _, isSeen := d.seen[id]; !isSeen {
			usd += a.todayUSD
			isFloor = isFloor || a.isFloor
		}
	}
	for id, state := range d.seen {
		usd += max(state.DayUSD, d.archived[id].todayUSD)
	}
	return usd, isFloor
}

// advance returns a session's state after a payload that has a total.
func (d day) advance(last store.State, isKnown bool, p payload) store.State {
	total := p.Cost.TotalUSD.value
	next := store.State{SessionID: p.SessionID, SeenAt: d.now, TotalUSD: total, Model: p.model()}
	if p.Cache != nil {
		next.Responses = p.Cache.Responses
		// A total falls only when the client starts again. This is a second window on the session, or a late run.
		next.TotalUSD = max(total, last.TotalUSD)
	}
	if next.Responses > 0 && next.Responses == last.Responses {
		next.Model = last.Model
	}
	switch a := d.archived[p.SessionID]; {
	case isKnown && !last.SeenAt.Before(d.midnight):
		next.DayUSD = last.DayUSD + max(0, total-last.TotalUSD)
	case !isKnown && d.isInherited(p):
		next.DayUSD = 0
	case !isKnown && d.isCarriedOver(p):
		next.DayUSD = min(total, a.todayUSD)
	default:
		next.DayUSD = max(0, total-max(last.TotalUSD, a.earlierUSD))
	}
	return next
}

// isInherited reports whether a session that has had no response has just the total of another, as a fork has.
func (d day) isInherited(p payload) bool {
	for _, other := range d.seen {
		if other.TotalUSD == p.Cost.TotalUSD.value {
			return p.Cache == nil
		}
	}
	return false
}

// isCarriedOver reports whether the first total that is seen of a session has a part
// that was spent by another, or on another day, and that the archive cannot tell.
func (d day) isCarriedOver(p payload) bool {
	startedAt := d.now.Add(-time.Duration(p.Cost.DurationMS) * time.Millisecond)
	isFromYesterday := startedAt.Before(d.midnight) && d.snapshotAt.Before(d.midnight)
	// A fork or a resumed session has a context before it has had a response.
	isRestored := p.Cache == nil && p.Context.LastUsage != nil
	return isFromYesterday || isRestored || d.archived[p.SessionID].isFork
}
