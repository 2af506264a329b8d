package ledger

import (
	"slices"
	"sort"
)

// A window is a thread's context as it changes from one request to the next.
type window struct {
	// held are the items of the last request, in order, and waiting those that came since.
	held, waiting []*item
	// unmoved is how many of held still lie as they did in that request.
	unmoved int
	// cached is how many of their tokens have been in the cache.
	cached int64

	model    string
	arrivals int
	// isOrphan marks a fork whose history is not archived, and so is no start-up.
	isOrphan bool
	// askedSkill is the skill whose body is expected next.
	askedSkill string
	branches   branches
}

func (w *window) tokens() int64 {
	if len(w.held) == 0 {
		return 0
	}
	return w.held[len(w.held)-1].end
}

// at returns the index of the held item in which the first so many tokens end.
func (w *window) at(tokens int64) int {
	return sort.Search(len(w.held), func(i int) bool { return w.held[i].end >= tokens })
}

func (w *window) receive(it *item) {
	it.arrival = w.arrivals
	w.arrivals++
	w.waiting = append(w.waiting, it)
	w.branches.noteItem(it)
}

// hold appends an item that has its tokens to the context.
func (w *window) hold(it *item) {
	if it.tokens > 0 {
		it.end = w.tokens() + it.tokens
		w.held = append(w.held, it)
	}
}

// holdInPreamble puts an item before the conversation. Tools come first of all.
func (w *window) holdInPreamble(it *item) {
	i := 0
	for it.Source != toolDefinitions && i < len(w.held) && isPreamble(w.held[i].Source) {
		i++
	}
	if i < len(w.held) && w.held[i].end-w.held[i].tokens < w.cached {
		w.cached += it.tokens
	}
	later := slices.Clone(w.held[i:])
	w.held, w.unmoved = w.held[:i], min(w.unmoved, i)
	w.hold(it)
	for _, moved := range later {
		w.hold(moved)
	}
}

// resize gives each held item from an index on a new size. One of none is dropped.
func (w *window) resize(from int, size func(*item) int64) {
	later, cached := w.held[from:], w.cached
	w.held = w.held[:from]
	for i, it := range later {
		tokens := size(it)
		if tokens != it.tokens {
			w.unmoved = min(w.unmoved, from+i)
			wasCached := min(max(cached-(it.end-it.tokens), 0), it.tokens)
			if w.cached -= wasCached; wasCached == it.tokens {
				w.cached += tokens
			}
		}
		it.tokens = tokens
		w.hold(it)
	}
}

// drop removes the items, held or waiting, that isGone selects. Held ones before from stay.
func (w *window) drop(from int, isGone func(*item) bool) {
	w.waiting = slices.DeleteFunc(w.waiting, isGone)
	w.resize(from, func(it *item) int64 {
		if isGone(it) {
			return 0
		}
		return it.tokens
	})
}

// preamble returns the held items that come before the conversation.
func (w *window) preamble() []*item {
	end := 0
	for end < len(w.held) && isPreamble(w.held[end].Source) {
		end++
	}
	return w.held[:end]
}
