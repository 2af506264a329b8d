package ask_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cclake/cclake/etl/conversation"
	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/etl/transcript"
	"github.com/cclake/cclake/internal/ask"
)

func TestInlineSubagentsAreFollowedFromPieceToPiece(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	h.Session("s").Prompt("main")
	left, right := h.Session("s", etltest.Fields{"isSidechain": true}), h.Session("s", etltest.Fields{"isSidechain": true})
	for i := range 4 {
		left.Prompt(fmt.Sprint("left ", i))
		right.Prompt(fmt.Sprint("right ", i))
		left.Add("system")
	}
	reader := newReader(t, h)

	for _, side := range []string{"left", "right"} {
		pattern, err := conversation.Compile(side+" 3", false)
		check(t, err)
		findings, err := reader.Search(t.Context(), ask.Request{}, conversation.Search{Pattern: pattern, Voices: []transcript.Voice{transcript.UserVoice}}, 0)
		found := findings.Found
		if err != nil || len(found) != 1 {
			t.Fatalf("found %v, %v", found, err)
		}
		c, err := reader.Conversation(t.Context(), ask.Request{}, "s", found[0].AgentID)
		check(t, err)
		got := texts(c.ReadTurn(t.Context(), nil))
		if want := []string{side + " 0", side + " 1", side + " 2", side + " 3"}; !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestPagesTogetherAreTheConversation(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	s := h.Session("s")
	var lines []etltest.Fields
	var want []string
	write := func(count int) {
		for range count {
			want = append(want, fmt.Sprint("prompt ", len(want)+1))
			lines = append(lines, s.Prompt(want[len(want)-1], etltest.Fields{"padding": strings.Repeat("p", 400<<10)}))
		}
	}
	write(12)
	reader := newReader(t, h)
	// A rewritten file repeats lines of the one before, which must not come again on a later page.
	h.Write(s.Path, lines[3])
	s.Copy(lines[4:]...)
	write(3)
	snapshot(t, reader.Lake, h)

	c, err := reader.Conversation(t.Context(), ask.Request{}, "s", "")
	check(t, err)
	var got []string
	for page := 1; page <= c.Pages(); page++ {
		got = append(got, texts(c.Read(t.Context(), page, page))...)
	}
	if c.Pages() < 4 || !slices.Equal(got, want) {
		t.Errorf("%d pages have %q, want %q", c.Pages(), got, want)
	}
	for i := range want {
		turn, err := c.Turn(i + 1)
		check(t, err)
		if got := texts(c.ReadTurn(t.Context(), turn)); !slices.Equal(got, want[i:i+1]) {
			t.Errorf("turn %d is %q", i+1, got)
		}
	}
}

func TestASubagentWithinALongTranscriptIsOnOnePage(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	s := h.Session("s")
	for range 6 {
		s.Prompt("main", etltest.Fields{"padding": strings.Repeat("p", 400<<10)})
	}
	s.Prompt("late", etltest.Fields{"isSidechain": true, "agentId": "a1"})
	c, err := newReader(t, h).Conversation(t.Context(), ask.Request{}, "s", "a1")
	check(t, err)
	if got := texts(c.Read(t.Context(), 1, 1)); c.Pages() != 1 || !slices.Equal(got, []string{"late"}) {
		t.Errorf("the first of %d pages has %q", c.Pages(), got)
	}
}

func texts(reading *conversation.Reading) (all []string) {
	for part := range reading.Parts {
		for _, m := range part {
			all = append(all, string(m.Text))
		}
	}
	return all
}
