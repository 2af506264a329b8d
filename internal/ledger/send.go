package ledger

import "slices"

// send makes the window hold just the context of a request: the growth since the
// last one is divided among the items that came between.
func (w *window) send(r *Request) {
	isOpening := w.model == ""
	isSwitch := !isOpening && r.Model != w.model
	w.model = r.Model
	w.branches.requests++
	w.dropReplacedPreamble()
	if isSwitch {
		w.drop(0, func(it *item) bool { return it.Source == thinking })
	}

	claims := make([]claim, len(w.waiting))
	for i, it := range w.waiting {
		claims[i] = it.claim(r.BytesPerToken)
	}
	if isSwitch {
		w.retokenize(r, claims)
	}
	w.makeRoom(r, claims)

	left := divide(r.ContextTokens-w.tokens(), w.waiting, claims, upToExpected)
	rest := Cause{Source: unexplained}
	if isOpening && !w.isOrphan && !slices.ContainsFunc(w.waiting, isTools) {
		rest.Source = startup
	} else {
		left = divide(left, w.waiting, claims, beyondExpected)
	}
	if left > 0 {
		// It goes with the last item, in a rewind or a compaction.
		w.waiting = append(w.waiting, &item{Cause: rest, Line: r.line(), key: r.RequestKey, tokens: left, arrival: w.arrivals - 1})
	}

	for i, it := range w.waiting {
		if isPreamble(it.Source) {
			w.holdInPreamble(it)
		} else {
			w.hold(it)
		}
		if it.writer != nil && claims[i].expected >= it.estimate {
			it.estimate = it.tokens
		}
	}
	w.waiting = w.waiting[:0]
}

func isTools(it *item) bool { return it.Source == toolDefinitions }

// dropReplacedPreamble drops what a waiting system prompt or list of tools takes the place of.
func (w *window) dropReplacedPreamble() {
	for _, fresh := range w.waiting {
		isReplaced := func(it *item) bool { return it.Source == fresh.Source || it.Source == startup && isTools(fresh) }
		if isPreamble(fresh.Source) && slices.ContainsFunc(w.preamble(), isReplaced) {
			w.resize(0, func(it *item) int64 {
				if isReplaced(it) {
					return 0
				}
				return it.tokens
			})
		}
	}
}

// retokenize rescales what is held for a model that counts the same text otherwise.
func (w *window) retokenize(r *Request, claims []claim) {
	const leastChange, mostChange = 1.05, 1.5
	_, expected := totalOf(claims)
	target := r.ContextTokens - expected
	change := float64(max(target, w.tokens())) / float64(max(min(target, w.tokens()), 1))
	if change < leastChange || change > mostChange {
		return
	}
	sizes := make([]int64, len(w.held))
	for i, it := range w.held {
		sizes[i] = it.tokens
	}
	apportion(target, sizes)
	w.resize(0, func(*item) (tokens int64) {
		tokens, sizes = sizes[0], sizes[1:]
		return tokens
	})
}

func totalOf(claims []claim) (least, expected int64) {
	for _, c := range claims {
		least, expected = least+c.least, expected+c.expected
	}
	return least, expected
}
