package conversation

import (
	"slices"
	"testing"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/transcript"
)

func TestAPartKeepsCallsWithTheirResults(t *testing.T) {
	const prompt, call, result = transcript.UserVoice, transcript.CallVoice, transcript.ResultVoice
	reads := [][]transcript.Message{
		{{Key: 1, Voice: call, CallID: "abandoned"}, {Key: 2, Voice: prompt},
			{Key: 3, Voice: call, CallID: "a"}, {Key: 4, Voice: call, CallID: "b"}, {Key: 5, Voice: result, CallID: "a"}},
		{{Key: 6, Voice: result, CallID: "b"}},
	}
	var lengths []int
	for part := range newSequence().parts(make([]*archive.Entry, 33), func([]*archive.Entry) (next []transcript.Message, ok bool) {
		next, reads = reads[0], reads[1:]
		return next, true
	}) {
		lengths = append(lengths, len(part))
	}
	if want := []int{2, 4, 0}; !slices.Equal(lengths, want) {
		t.Errorf("parts of %v messages, want %v", lengths, want)
	}
}
