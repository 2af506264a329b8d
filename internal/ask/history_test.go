package ask_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cclake/cclake/etl/conversation"
	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/etl/transcript"
	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/duck"
)

// Real transcripts have more ways to speak than any fixture. CCLAKE_TEST_HISTORY names a Claude folder.
func TestShowSearchAndTheViewAgreeOnARealHistory(t *testing.T) {
	t.Parallel()
	dir := os.Getenv("CCLAKE_TEST_HISTORY")
	if dir == "" {
		t.Skip("CCLAKE_TEST_HISTORY is not set")
	}
	reader, voices := newReader(t, &etltest.History{Dir: dir}), transcript.Voices(false, false)
	type thread struct{ SessionID, AgentID string }
	type row struct {
		thread
		SentAt     time.Time
		Role, Text string
	}
	var rows []row
	var threads []thread
	check(t, reader.With(t.Context(), ask.Request{}, func(db *duck.DB) (err error) {
		if rows, err = db.All[row](t.Context(), "from messages"); err == nil {
			// The view has the lines of a session without a file only under the fork that copied them.
			threads, err = db.All[thread](t.Context(), "select session_id, agent_id from threads semi join _pieces using (session_id)")
		}
		return err
	}))

	// Each message counts up in the view, and down where Go finds it.
	shown, found := map[string]int{}, map[string]int{}
	describe := func(of thread, at time.Time, voice transcript.Voice, text string) string {
		if transcript.IsInline(of.AgentID) {
			of.AgentID = "inline"
		}
		return fmt.Sprintf("%v %v %s: %q", of, at.UTC(), voice, text)
	}
	for _, r := range rows {
		voice := transcript.Voice(voiceOfRole.Replace(r.Role))
		shown[describe(r.thread, r.SentAt, voice, r.Text)]++
		found[describe(thread{}, r.SentAt, voice, "")] = 1 // a search finds a fork's copy only once, and cuts its text
	}
	for _, of := range threads {
		c, err := reader.Conversation(t.Context(), ask.Request{}, of.SessionID, of.AgentID)
		check(t, err)
		for part := range c.ReadTurn(t.Context(), nil).Parts {
			for _, m := range part {
				if slices.Contains(voices, m.Voice) {
					shown[describe(of, m.At, m.Voice, strings.ToValidUTF8(string(m.Text), "\uFFFD"))]--
				}
			}
		}
	}
	pattern, err := conversation.Compile(".", true)
	check(t, err)
	findings, err := reader.Search(t.Context(), ask.Request{}, conversation.Search{Pattern: pattern, Voices: voices}, 0)
	check(t, err)
	isFound := map[string]bool{}
	for _, f := range findings.Found {
		if message := describe(thread{}, f.At, f.Voice, ""); f.Voice != transcript.TitleVoice && !isFound[message] {
			isFound[message] = true
			found[message]--
		}
	}

	for name, surplus := range map[string]map[string]int{"show": shown, "search": found} {
		for message, count := range surplus {
			if count != 0 {
				t.Errorf("the view has %+d against %s of %.240s", count, name, message)
			}
		}
	}
	t.Logf("%d messages in %d threads", len(rows), len(threads))
}
