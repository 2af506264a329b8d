package ledger

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

// oddThread has whatever a transcript could: zeros, shrinking, rewinds to any line,
// compactions, other models and tools, and usage that has nothing to do with its text.
func oddThread(random *rand.Rand, key int64, requests int) *Thread {
	t := &Thread{ThreadKey: key, HistoryKey: random.Int64N(4), HistoryUntil: random.Int64N(int64(requests)), IsSubagent: random.IntN(2) == 0}
	size := func() int64 { return random.Int64N(1 << random.IntN(15)) }
	sources := []string{prompt, prompt, prompt, "reminder", compaction, toolDefinitions, systemPrompt}
	context := size()
	for i := range int64(requests) {
		if random.IntN(3) == 0 {
			t.Events = append(t.Events, &Event{
				ThreadKey: key, RequestsBefore: i, LoggedAt: i, ItemKey: 10*i + 1, ParentKey: random.Int64N(10*i + 20),
				Cause: Cause{Source: sources[random.IntN(len(sources))]}, Bytes: size(),
			})
		}
		context = max(context+size()-size()/2, 0)
		r := &Request{
			ThreadKey: key, RequestKey: key<<32 + i, RequestIndex: i + 1, RequestedAt: i,
			Model: fmt.Sprint(random.IntN(12) == 0), BytesPerToken: 1 + 3*random.Float64(), IsOutputFinal: random.IntN(2) == 0,
			OutputTokens: size(), ThinkingKey: 10*i + 2, ThinkingBytes: size(), ReplyKey: 10*i + 3, ReplyBytes: size(),
		}
		if random.IntN(10) > 0 {
			r.ContextTokens = context
			r.CacheReadTokens = max(context-size(), 0)
			r.InputTokens = min(size(), context-r.CacheReadTokens)
			r.CacheWriteTokens = context - r.CacheReadTokens - r.InputTokens
		}
		t.Requests = append(t.Requests, r)
		for j := range random.Int64N(3) {
			t.Calls = append(t.Calls, &Call{ThreadKey: key, RequestKey: r.RequestKey, InputKey: 10*i + 4 + j, InputBytes: size(), ResultKey: 10*i + 7 + j, ResultBytes: size()})
		}
	}
	return t
}

func TestTheItemsOfAnyRequestAddUp(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		threads := []*Thread{oddThread(random, 1, 40), oddThread(random, 2, 40), oddThread(random, 3, 40)}
		var rows Rows
		LayOut(threads, &rows)
		for i, cut := range rows.Cuts {
			if problem := problemOf(&rows, cut, threads[i/40].Requests[i%40]); problem != "" {
				t.Fatalf("seed %d, request %d: %s", seed, i, problem)
			}
		}
	}
}

// problemOf adds up a request's rows in both ways that SQL does: by index, and by marks.
func problemOf(rows *Rows, cut Cut, r *Request) string {
	var layers []Layer
	for _, layer := range rows.Layers {
		if layer.ThreadKey == r.ThreadKey {
			layers = append(layers, layer)
		}
	}
	var indexed, held, cached, read, output int64
	for _, entry := range rows.Entries {
		if entry.Tokens < 0 || entry.OutputTokens < 0 {
			return fmt.Sprintf("%+v is negative", entry)
		}
		if entry.ThreadKey == r.ThreadKey && int64(entry.WrittenBy) == r.RequestIndex {
			output += entry.OutputTokens
		}
		if entry.ThreadKey != r.ThreadKey || entry.Layer == 0 {
			continue
		}
		layer := layers[entry.Layer-1]
		below := func(mark int32) int64 {
			if layer.Layer <= mark && mark <= layer.Layer+layer.LayersAbove {
				return entry.Tokens
			}
			return 0
		}
		held, cached, read = held+below(cut.TopLayer), cached+below(cut.CachedLayer), read+below(cut.ReadLayer)
		if int64(layer.FirstRequest) <= r.RequestIndex && r.RequestIndex <= int64(layer.LastRequest) && r.ContextTokens > 0 {
			indexed += entry.Tokens
		}
	}
	got := [...]int64{indexed, held, read, cached - read, output}
	want := [...]int64{r.ContextTokens, r.ContextTokens, cut.ReadTokens, cut.ResentTokens, r.OutputTokens}
	hasBothSides := (read > 0) == (r.CacheReadTokens > 0) && (read < held) == (r.CacheReadTokens < held)
	if got != want || !hasBothSides || read < r.CacheReadTokens || read > r.CacheReadTokens+16 {
		return fmt.Sprintf("got %v, want %v, for %+v", got, want, r)
	}
	return ""
}

// longThread never compacts, loses its cache at every other request, and drops its thinking at every tenth.
func longThread(requests int64) *Thread {
	t := &Thread{ThreadKey: 1}
	context := int64(10_000)
	for i := range requests {
		r := &Request{ThreadKey: 1, RequestKey: i, RequestIndex: i + 1, Model: "m", BytesPerToken: 3, IsOutputFinal: true, OutputTokens: 200, ThinkingBytes: 438}
		r.CacheReadTokens = context * (i % 2)
		if context += 300; i%10 == 0 {
			context -= 10 * 150
		}
		r.ContextTokens, r.CacheWriteTokens = context, context-r.CacheReadTokens
		t.Requests = append(t.Requests, r)
		t.Calls = append(t.Calls, &Call{ThreadKey: 1, RequestKey: i, ResultKey: i + 1, ResultBytes: 264})
	}
	return t
}

func TestRowsGrowInStepWithAThread(t *testing.T) {
	var short, long Rows
	LayOut([]*Thread{longThread(2000)}, &short)
	LayOut([]*Thread{longThread(20_000)}, &long)
	if len(long.Entries) > 11*len(short.Entries) || len(long.Entries) > 10*20_000 {
		t.Errorf("2,000 requests give %d entries, and 20,000 give %d", len(short.Entries), len(long.Entries))
	}
}

func BenchmarkLayOut(b *testing.B) {
	for _, requests := range []int64{2000, 20_000} {
		b.Run(fmt.Sprint(requests), func(b *testing.B) {
			threads := []*Thread{longThread(requests)}
			var rows Rows
			for b.Loop() {
				rows.Reset()
				LayOut(threads, &rows)
			}
		})
	}
}
