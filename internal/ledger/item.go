package ledger

// An item is one piece of a thread's context.
type item struct {
	Cause
	Line
	key, listKey         int64
	bytes, unsizedTokens int64
	isInferred           bool

	// arrival counts the items that came before it.
	arrival int
	// tokens is what it takes up now, and end where in the context it ends.
	tokens, end int64

	// estimate is the tokens of output or a result as they came.
	estimate int64
	// writer is the request whose output it is, and outputTokens its part of that output as logged.
	writer                  *Request
	outputTokens            int64
	isRecorded, isInherited bool
}

// isPreamble reports whether a source comes before the conversation, and so
// outlasts a compaction or a rewind.
func isPreamble(source string) bool {
	return source == toolDefinitions || source == systemPrompt || source == startup
}

func (it *item) isMeasured() bool { return it.writer != nil && it.writer.IsOutputFinal }

// wrapping is the tokens of markup that the API puts around an item, as measured
// on real transcripts.
func (it *item) wrapping() float64 {
	switch it.Source {
	case toolInput, instructions:
		return 50
	case toolResult:
		return 12
	case unexplained, startup:
		return 0
	}
	return 4
}

// sizedTokens estimates an item from its size alone.
func (it *item) sizedTokens(bytesPerToken float64) int64 {
	const typicalImage = 1500
	return int64(float64(it.bytes)/bytesPerToken+it.wrapping()) + min(it.unsizedTokens/3, typicalImage)
}

// A claim is what an item may get of the growth of its step.
type claim struct {
	least, expected int64
	// unsized and dense are how much more it could hold: in parts whose size is not
	// recorded, and if its text takes unusually many tokens.
	unsized, dense int64
}

func (it *item) claim(bytesPerToken float64) claim {
	const densestBytesPerToken, spareWrapping = 1.5, 30
	if it.isMeasured() {
		return claim{least: it.outputTokens, expected: it.outputTokens}
	}
	expected := it.sizedTokens(bytesPerToken)
	most := it.sizedTokens(min(bytesPerToken, densestBytesPerToken)) + spareWrapping
	return claim{least: expected * 6 / 10, expected: expected, unsized: it.unsizedTokens, dense: most - expected}
}

// outputOf returns the items that a request wrote, and divides its output among them.
func outputOf(r *Request, calls []*Call) []*item {
	items := make([]*item, 0, len(calls)+2)
	add := func(cause Cause, line Line, key, bytes int64) {
		items = append(items, &item{Cause: cause, Line: line, key: key, bytes: bytes, writer: r})
	}
	hasThinking := r.ThinkingBytes > 0
	if hasThinking {
		add(Cause{Source: thinking}, r.line(), r.ThinkingKey, r.ThinkingBytes)
	}
	if r.ReplyBytes > 0 {
		add(Cause{Source: reply}, r.line(), r.ReplyKey, r.ReplyBytes)
	}
	for _, call := range calls {
		add(Cause{toolInput, call.ToolName, call.Label}, Line{call.ThreadKey, call.InputVersion, call.InputPosition}, call.InputKey, call.InputBytes)
	}
	if len(items) == 0 {
		add(Cause{Source: reply}, r.line(), r.RequestKey, 0)
	}

	sizes, sized := make([]int64, len(items)), int64(0)
	for i, it := range items {
		sizes[i] = it.sizedTokens(r.BytesPerToken)
		it.estimate = sizes[i]
		sized += sizes[i]
	}
	// Thinking is the least well sized, so it takes what the others are too small for.
	if hasThinking && r.OutputTokens > sized {
		sizes[0] += r.OutputTokens - sized
	}
	apportion(r.OutputTokens, sizes)
	for i, it := range items {
		it.outputTokens = sizes[i]
	}
	return items
}

func resultOf(call *Call) *item {
	return &item{
		Cause: Cause{toolResult, call.ToolName, call.Label}, Line: Line{call.ThreadKey, call.ResultVersion, call.ResultPosition},
		key: call.ResultKey, bytes: call.ResultBytes, unsizedTokens: call.UnsizedTokens,
	}
}

func itemOf(e *Event) *item {
	return &item{
		Cause: e.Cause, Line: Line{e.ThreadKey, e.Version, e.Position}, key: e.ItemKey,
		listKey: e.ListKey, bytes: e.Bytes, unsizedTokens: e.UnsizedTokens, isInferred: e.Role == inferredRole,
	}
}
