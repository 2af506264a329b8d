package ledger

import (
	"slices"
	"strconv"
	"strings"
)

// apply changes the window as a line between two requests does.
func (w *window) apply(e *Event) {
	if arrival, isRewind := w.branches.rewindsTo(e, w.arrivals); isRewind {
		w.rewind(arrival)
	}
	it := itemOf(e)
	switch {
	case e.Source == compaction:
		w.compact(e.KeptLines)
		return
	case isPreamble(e.Source):
		w.replacePreamble(it)
		return
	case e.Role == commandRole:
		w.askedSkill = e.Label
	case e.Role == bodyRole && w.askedSkill != "":
		it.Cause, w.askedSkill = Cause{skills, w.askedSkill, "body"}, ""
	}
	w.receive(it)
}

// respond adds what a request wrote and the results of its calls, and returns both.
func (w *window) respond(s step) (output, results []*item) {
	output = outputOf(s.request, s.calls)
	for _, it := range output {
		w.receive(it)
	}
	w.askedSkill = ""
	for _, call := range s.calls {
		if call.ResultKey != 0 {
			result := resultOf(call)
			result.estimate = result.sizedTokens(s.request.BytesPerToken)
			results = append(results, result)
			w.receive(result)
		}
		if call.ToolName == "Skill" {
			w.askedSkill = strings.TrimPrefix(call.Label, "/")
		}
	}
	return output, results
}

// replacePreamble takes a record of the system prompt or the tools. They are
// recorded again on many occasions, mostly unchanged.
func (w *window) replacePreamble(fresh *item) {
	isSame := func(it *item) bool {
		return it.Source == fresh.Source && it.bytes == fresh.bytes && it.listKey == fresh.listKey
	}
	w.waiting = slices.DeleteFunc(w.waiting, func(it *item) bool { return it.Source == fresh.Source })
	if !slices.ContainsFunc(w.preamble(), isSame) {
		w.receive(fresh)
	}
}

// compact drops the conversation, but for the run of lines that the client kept.
func (w *window) compact(keptLines string) {
	isKept := map[int64]bool{}
	for field := range strings.FieldsSeq(keptLines) {
		key, _ := strconv.ParseInt(field, 10, 64) // extraction wrote it
		isKept[key] = true
	}
	first, last := w.arrivals, -1
	for _, it := range slices.Concat(w.held, w.waiting) {
		if isKept[it.key] && !isPreamble(it.Source) {
			first, last = min(first, it.arrival), max(last, it.arrival)
		}
	}
	w.drop(0, func(it *item) bool {
		return !isPreamble(it.Source) && !it.isInferred && (it.arrival < first || it.arrival > last)
	})
}

// rewind drops the conversation from an arrival on.
func (w *window) rewind(arrival int) {
	isGone := func(it *item) bool { return it.arrival >= arrival && !isPreamble(it.Source) }
	from := len(w.held)
	for from > 0 && isGone(w.held[from-1]) {
		from--
	}
	w.drop(from, isGone)
}
