package lake_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/cclake/cclake/etl/conversation"
	"github.com/cclake/cclake/etl/transcript"
)

func TestInlineSubagentsAreFollowedFromPieceToPiece(t *testing.T) {
	t.Parallel()
	m := newMachine(t, "desk")
	m.Session("s").Prompt("main")
	left, right := m.Session("s", fields{"isSidechain": true}), m.Session("s", fields{"isSidechain": true})
	for i := range 4 {
		left.Prompt(fmt.Sprint("left ", i))
		right.Prompt(fmt.Sprint("right ", i))
		left.Add("system")
	}
	m.snapshot()
	db, err := m.lake.Open(t.Context())
	m.check(err)
	defer db.Close()

	for _, side := range []string{"left", "right"} {
		pattern, err := conversation.Compile(side+" 3", false)
		m.check(err)
		found, _, err := m.lake.Search(t.Context(), db, conversation.Search{Pattern: pattern, Voices: []transcript.Voice{transcript.UserVoice}})
		if err != nil || len(found) != 1 {
			t.Fatalf("found %v, %v", found, err)
		}
		c, err := m.lake.Conversation(t.Context(), db, "s", found[0].AgentID)
		m.check(err)
		var got []string
		for part := range c.Parts {
			for _, message := range part {
				got = append(got, string(message.Text))
			}
		}
		if want := []string{side + " 0", side + " 1", side + " 2", side + " 3"}; !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
