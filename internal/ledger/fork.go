package ledger

import "slices"

// histories gives threads their steps, and forks those that they began with.
type histories struct {
	threads map[int64]*Thread
	origins map[int64][]step // all the steps of each thread that was forked
}

// of returns a thread's steps, of which the first so many are inherited.
func (h histories) of(t *Thread) (steps []step, inherited int) {
	own := t.steps()
	origin := h.threads[t.HistoryKey]
	if origin == nil {
		return own, 0
	}
	if _, isKnown := h.origins[origin.ThreadKey]; !isKnown {
		h.origins[origin.ThreadKey] = nil // ends a cycle, which only damage could make
		h.origins[origin.ThreadKey], _ = h.of(origin)
	}
	past := t.repeated(h.origins[origin.ThreadKey])
	return append(past, own...), len(past)
}

// repeated returns the steps of its origin that a fork has copies of.
func (t *Thread) repeated(origin []step) []step {
	count := 0
	for i, s := range origin {
		if s.request != nil && s.request.RequestedAt <= t.HistoryUntil {
			count = i + 1
		}
	}
	past := slices.Clone(origin[:count])
	if t.IsSubagent && count > 0 {
		past[count-1].calls = withoutResults(past[count-1].calls)
		return past
	}
	// It may also have lines that no request followed yet, such as a compaction.
	for _, s := range origin[count:] {
		events := slices.DeleteFunc(slices.Clone(s.events), func(e *Event) bool { return e.LoggedAt > t.HistoryUntil })
		past = append(past, step{events: events})
		if s.request != nil {
			break
		}
	}
	return past
}

// withoutResults is for a fork subagent, which starts before the calls return.
func withoutResults(calls []*Call) (open []*Call) {
	for _, call := range calls {
		open = append(open, new(*call))
		open[len(open)-1].ResultKey = 0
	}
	return open
}
