package ledger

import (
	"cmp"
	"slices"
	"sort"
)

// A record gathers where the items of one thread lay, and turns that into rows.
//
// The context changes like a stack: when an item in it changes, all above it are
// taken off and put on again. So each request holds a path in a tree of stays,
// and those that ever lay above a stay follow it without a gap. That lets a
// running sum price them all.
type record struct {
	stays []stay
	// open has the stay of each item that is held.
	open     []int
	requests []recordedRequest
	// outputs and results are those of the thread's own requests, in order.
	outputs, results []*item
}

// A stay is an item's time at one place in the context, by request index.
type stay struct {
	item        *item
	tokens      int64
	first, last int32
	isMoved     bool
}

// A point is a place in a request's context: after so many tokens of a stay.
type point struct {
	stay   int
	tokens int64
}

var nowhere = point{stay: -1}

type recordedRequest struct {
	*Request
	read, cached, top        point
	readTokens, resentTokens int64
}

func (r *record) reset() {
	r.stays, r.open, r.requests = r.stays[:0], r.open[:0], r.requests[:0]
	r.outputs, r.results = r.outputs[:0], r.results[:0]
}

func (r *record) addRequest(w *window, request *Request, read int64) {
	if request.ContextTokens == 0 {
		r.requests = append(r.requests, recordedRequest{request, nowhere, nowhere, nowhere, 0, 0})
		return
	}
	index := int32(request.RequestIndex)
	r.close(min(w.unmoved, len(r.open)), index-1)
	for _, it := range w.held[len(r.open):] {
		r.open = append(r.open, len(r.stays))
		r.stays = append(r.stays, stay{item: it, tokens: it.tokens, first: index, isMoved: it.isRecorded})
		it.isRecorded = true
	}
	w.unmoved = len(w.held)

	after := func(tokens int64) point {
		if tokens == 0 {
			return nowhere
		}
		i := w.at(tokens)
		return point{r.open[i], tokens - (w.held[i].end - w.held[i].tokens)}
	}
	r.requests = append(r.requests, recordedRequest{request, after(read), after(w.cached), after(w.tokens()), read, w.cached - read})
}

// close ends all open stays but the first so many.
func (r *record) close(kept int, last int32) {
	for _, i := range r.open[kept:] {
		r.stays[i].last = last
	}
	r.open = r.open[:kept]
}

func comparePoints(a, b point) int {
	if a.stay != b.stay {
		return cmp.Compare(a.stay, b.stay)
	}
	return cmp.Compare(a.tokens, b.tokens)
}

// borders returns, in order, the points at which one layer ends. Within a layer
// every request treats all tokens alike.
func (r *record) borders() []point {
	borders := make([]point, 0, 2*len(r.requests))
	for _, request := range r.requests {
		borders = append(borders, request.read, request.cached, request.top)
	}
	for i, s := range r.stays {
		if i+1 < len(r.stays) && r.stays[i+1].last != s.last {
			borders = append(borders, point{i, s.tokens})
		}
	}
	// With nowhere first, a border's index is the number of the layer that it ends.
	borders = append(borders, nowhere)
	slices.SortFunc(borders, comparePoints)
	return slices.Compact(borders)
}

func (r *record) write(t *Thread, rows *Rows) {
	r.close(0, int32(len(t.Requests)))
	borders := r.borders()
	r.writeEntries(t, borders, rows)
	for layer := 1; layer < len(borders); layer++ {
		s := r.stays[borders[layer].stay]
		above := borders[layer+1:]
		count := sort.Search(len(above), func(i int) bool { return r.stays[above[i].stay].first > s.last })
		rows.Layers = append(rows.Layers, Layer{t.SessionKey, t.ThreadKey, int32(layer), int32(count), s.first, s.last})
	}

	layerOf := func(p point) int32 {
		layer, _ := slices.BinarySearchFunc(borders, p, comparePoints)
		return int32(layer)
	}
	outputs := r.outputs
	for _, request := range r.requests {
		cut := Cut{
			SessionKey: t.SessionKey, ThreadKey: t.ThreadKey, RequestKey: request.RequestKey,
			ReadLayer: layerOf(request.read), CachedLayer: layerOf(request.cached), TopLayer: layerOf(request.top),
			ReadTokens: request.readTokens, ResentTokens: request.resentTokens,
		}
		var written int64
		for ; len(outputs) > 0 && outputs[0].writer == request.Request; outputs = outputs[1:] {
			written += outputs[0].estimate
		}
		if !request.IsOutputFinal {
			cut.UnloggedTokens = max(written-request.OutputTokens, 0)
		}
		rows.Cuts = append(rows.Cuts, cut)
	}
}

// writeEntries gives each stay a row for each layer that it has tokens in. The
// first row of an item has its output, and what was never sent has no layer.
func (r *record) writeEntries(t *Thread, borders []point, rows *Rows) {
	add := func(it *item, layer int, tokens int64, isMoved bool) {
		entry := Entry{t.SessionKey, t.ThreadKey, it.key, it.Line, rows.causeKey(it), int32(layer), tokens, isMoved, 0, 0}
		if it.outputTokens > 0 && !it.isInherited {
			entry.WrittenBy, entry.OutputTokens = int32(it.writer.RequestIndex), it.outputTokens
			it.outputTokens = 0
		}
		rows.Entries = append(rows.Entries, entry)
	}
	layer := 1
	for i, s := range r.stays {
		for done := int64(0); done < s.tokens; {
			until := s.tokens
			if borders[layer].stay == i {
				until = borders[layer].tokens
			}
			add(s.item, layer, until-done, s.isMoved)
			if done = until; borders[layer].stay == i {
				layer++
			}
		}
	}
	for _, it := range r.outputs {
		if it.outputTokens > 0 {
			add(it, 0, 0, false)
		}
	}
	for _, it := range r.results {
		if !it.isRecorded {
			add(it, 0, it.estimate, false)
		}
	}
}
