package ledger

// branches finds rewinds. After one, the next user line has a parent from
// earlier on. That may be a line that is no item, but then the user line that
// was abandoned had the same.
type branches struct {
	// parents has every line that a user line names as its parent.
	parents map[int64]branchPoint
	// requests counts those so far.
	requests int
}

// A branchPoint is the place after a line.
type branchPoint struct {
	isReached, hasChild bool
	arrival, requests   int
}

func branchesOf(steps []step) branches {
	b := branches{parents: map[int64]branchPoint{}}
	for _, s := range steps {
		for _, e := range s.events {
			if e.ParentKey != 0 {
				b.parents[e.ParentKey] = branchPoint{}
			}
		}
	}
	return b
}

func (b *branches) noteItem(it *item) {
	if point, isParent := b.parents[it.key]; isParent && !point.isReached {
		b.parents[it.key] = branchPoint{isReached: true, arrival: it.arrival + 1, requests: b.requests}
	}
}

// rewindsTo returns the first arrival that an event abandons, if it abandons any.
func (b *branches) rewindsTo(e *Event, arrivals int) (arrival int, isRewind bool) {
	if e.ParentKey == 0 {
		return 0, false
	}
	point := b.parents[e.ParentKey]
	// Results of parallel calls lie beside the chain, so what merely follows a parent is not abandoned.
	if point.hasChild || point.isReached && point.requests < b.requests {
		return point.arrival, true
	}
	b.parents[e.ParentKey] = branchPoint{isReached: true, hasChild: true, arrival: arrivals}
	return 0, false
}
