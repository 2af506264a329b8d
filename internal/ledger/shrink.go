package ledger

import "slices"

// reach is how many of the latest items a small loss is looked for in. All that
// follows a loss is laid out again, so without it the work could be quadratic.
const reach = 200

// makeRoom takes tokens from what the client drops first, if the context has not
// grown enough for the waiting items.
func (w *window) makeRoom(r *Request, claims []claim) {
	growth := r.ContextTokens - w.tokens()
	least, expected := totalOf(claims)
	if growth >= least {
		return
	}
	need := expected - growth
	for i, it := range w.waiting {
		if it.Source == thinking {
			kept := max(claims[i].expected-need, 0)
			need -= claims[i].expected - kept
			claims[i] = claim{least: kept, expected: kept}
		}
	}

	// What was read from the cache is unchanged.
	read := min(r.CacheReadTokens, r.ContextTokens, w.tokens())
	need = min(need, w.tokens()-read)
	unread := w.at(read + 1)
	isLarge := need*20 >= w.tokens()
	near := unread
	if !isLarge {
		near = max(unread, len(w.held)-reach)
	}

	losses, first := map[*item]int64{}, len(w.held)
	take := func(i int, source string) {
		it := w.held[i]
		if loss := min(need, it.tokens-losses[it], it.end-read-losses[it]); loss > 0 && (source == "" || it.Source == source) {
			losses[it] += loss
			need, first = need-loss, min(first, i)
		}
	}
	for _, source := range []string{thinking, unexplained} {
		for i := len(w.held) - 1; i >= near && need > 0; i-- {
			take(i, source)
		}
	}
	// Results that are merely smaller than they look do not push others out.
	if growth < 0 {
		// To save room, the client clears the oldest results.
		for i := near; isLarge && i < len(w.held) && need > 0; i++ {
			take(i, toolResult)
		}
		for i := range slices.Backward(w.held) {
			if need == 0 {
				break
			}
			take(i, "")
		}
	}
	w.resize(first, func(it *item) int64 { return it.tokens - losses[it] })
}
