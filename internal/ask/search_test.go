package ask_test

import (
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/conversation"
	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/etl/source"
	"github.com/cclake/cclake/etl/transcript"
	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/config"
	"github.com/cclake/cclake/internal/lake"
	"github.com/cclake/cclake/queries"
)

// newFineReader archives each line in a row group of its own.
func newFineReader(t *testing.T, h *etltest.History) *ask.Reader {
	t.Helper()
	reader := &ask.Reader{Lake: lake.At(t.TempDir()), Library: queries.Builtin()}
	t.Cleanup(reader.Close)
	sizes := etl.Sizes{Limits: source.Limits{Piece: 100, Line: 5000}, RowGroup: 100, Segment: 2000}
	_, err := reader.Lake.Snapshot(t.Context(), lake.Request{Settings: config.Settings{Sources: []string{h.Dir}, Machine: "desk"}, Sizes: sizes})
	check(t, err)
	return reader
}

func TestASearchWithALimitReadsOnlyTheLatestPieces(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	sessions := []*etltest.Thread{h.Session("a"), h.Session("b")}
	var last etltest.Fields
	for i := range 150 {
		h.Wait(time.Hour)
		last = sessions[i%2].Prompt(fmt.Sprint("needle ", i))
	}
	// Copies are hits too, and must not take the place of other messages.
	for i := range 20 {
		h.Session(fmt.Sprint("fork", i)).Copy(last)
	}
	reader := newFineReader(t, h)
	pattern, err := conversation.Compile("needle", false)
	check(t, err)
	search := func(limit int) (ask.Findings, []string) {
		findings, err := reader.Search(t.Context(), ask.Request{}, conversation.Search{Pattern: pattern, Voices: transcript.Voices(false, false)}, limit)
		check(t, err)
		var texts []string
		for _, found := range findings.Found {
			texts = append(texts, found.Match+found.After)
		}
		return findings, texts
	}
	_, all := search(0)
	for _, limit := range []int{1, 2, 40, 150} {
		findings, got := search(limit)
		if !slices.Equal(got, all[len(all)-limit:]) || findings.CutAt.IsZero() != (findings.Total == 150) {
			t.Errorf("limit %d gives %q of %d, cut at %v", limit, got, findings.Total, findings.CutAt)
		}
	}

	text, err := reader.Text(t.Context())
	check(t, err)
	oldest := text.Index.Entries()[0]
	file, err := os.OpenFile(text.Archive.SegmentPath(oldest.Segment), os.O_WRONLY, 0)
	check(t, err)
	_, err = file.WriteAt(make([]byte, oldest.PageLength), oldest.PageOffset)
	check(t, err)
	check(t, file.Close())
	for limit, skipped := range map[int]int{0: 1, 1: 0} {
		result, err := conversation.Search{Pattern: pattern, Voices: transcript.Voices(false, false), Enough: limit}.Run(t.Context(), text)
		if err != nil || len(result.Skipped) != skipped {
			t.Errorf("limit %d meets the damage %v, %v", limit, result.Skipped, err)
		}
	}
}
