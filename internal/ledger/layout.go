package ledger

import "slices"

// LayOut adds the rows of each thread to rows. A fork's origin
// must be among the threads, or its history is unexplained.
func LayOut(threads []*Thread, rows *Rows) {
	h := histories{threads: make(map[int64]*Thread, len(threads)), origins: map[int64][]step{}}
	var requests, items int
	for _, t := range threads {
		h.threads[t.ThreadKey] = t
		requests += len(t.Requests)
		items += 2*len(t.Requests) + 2*len(t.Calls) + len(t.Events)
	}
	// Growing these step by step would take as long as the layout.
	rows.Entries, rows.Layers, rows.Cuts = slices.Grow(rows.Entries, items), slices.Grow(rows.Layers, 2*requests), slices.Grow(rows.Cuts, requests)

	var r record
	for _, t := range threads {
		r.reset()
		steps, inherited := h.of(t)
		w := window{branches: branchesOf(steps), isOrphan: t.IsFork && inherited == 0}
		for i, s := range steps {
			for _, event := range s.events {
				w.apply(event)
			}
			if s.request != nil {
				w.play(s, &r, i >= inherited)
			}
		}
		r.write(t, rows)
	}
}

// play sends a step's request and takes its response. Only a thread's own are recorded.
func (w *window) play(s step, r *record, isOwn bool) {
	// The last few tokens of a request open the reply, and are never cached.
	// They count with the next request's new items, which keeps the old ones whole.
	const openingTokens = 16
	request, sent := s.request, w.tokens()
	read := readTokens(request)
	if request.ContextTokens > 0 {
		w.send(request)
		if read > 0 && read < sent && sent-read <= openingTokens && sent < request.ContextTokens {
			read = sent
		}
		w.cached = min(max(w.cached, read), request.ContextTokens)
	}
	if isOwn {
		r.addRequest(w, request, read)
	}
	if request.CacheWriteTokens > 0 && request.ContextTokens > 0 {
		w.cached = max(w.cached, request.ContextTokens-request.InputTokens)
		if request.InputTokens <= openingTokens {
			w.cached = request.ContextTokens
		}
	}
	output, results := w.respond(s)
	for _, it := range output {
		it.isInherited = !isOwn
	}
	if isOwn {
		r.outputs, r.results = append(r.outputs, output...), append(r.results, results...)
	}
}

// readTokens is how much of a request's context came from the cache. The usage of
// several passes is their sum, and is scaled to the last one's context.
func readTokens(r *Request) int64 {
	classes := []int64{r.CacheReadTokens, r.InputTokens + r.CacheWriteTokens}
	if sum(classes) > 0 {
		apportion(r.ContextTokens, classes)
	}
	return classes[0]
}
