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
	"github.com/cclake/cclake/internal/duck"
)

var voiceOfRole = strings.NewReplacer("user", "prompt", "assistant", "reply")

// writeEveryWayToSpeak returns what was said, as "turn role: text".
func writeEveryWayToSpeak(s *etltest.Thread) []string {
	type fields = etltest.Fields
	text := func(words string) fields { return fields{"type": "text", "text": words} }
	says := func(model, words string, more ...fields) fields {
		return s.Reply(etltest.Response{Model: model, Content: []fields{text(words)}}, more...)
	}
	queue := func(operation string, content any) {
		s.Add("queue-operation", fields{"operation": operation, "content": content, "uuid": nil})
	}
	attach := func(prompt string) {
		s.Add("attachment", fields{"attachment": fields{"type": "queued_command", "prompt": prompt}})
	}

	s.Prompt([]fields{text("<ide_selection>x := 1</ide_selection>"), {"type": "image"}, text("<ide_opened_file>a.go</ide_opened_file>\nFix this.")})
	s.Prompt("<system-reminder>Be brief.</system-reminder>", fields{"isMeta": true})
	s.Reply(etltest.Response{Content: []fields{{"type": "thinking", "thinking": "Hm."}, text("One."), text("Two.")}})
	s.Result(s.Call(etltest.Response{}, "Bash", fields{"command": "rm"}), "Rejected. To tell you how to proceed, the user said:\nKeep it.", fields{"is_error": true})
	s.Result(s.Call(etltest.Response{}, "Read", nil), "and then the user said:\nonly a quotation")
	s.Result(s.Call(etltest.Response{}, "AskUserQuestion", nil), "Answered.",
		fields{"answers": fields{"Which?": "Cents."}, "annotations": fields{"Which?": fields{"notes": "Never floats."}}})

	queue("enqueue", "Only queued.")
	queue("enqueue", "<task-notification><task-id>a</task-id></task-notification>")
	queue("remove", nil)
	queue("remove", nil)
	for range 2 {
		queue("enqueue", "Attached.")
		queue("remove", "Attached.")
		attach("Attached.")
	}
	queue("enqueue", "Taken back.")
	queue("popAll", "Taken back.")
	attach("Only attached.")
	s.Prompt("[Request interrupted by user]")
	queue("enqueue", []fields{text("Sent later.")})
	queue("dequeue", nil)
	s.Prompt("Sent later.")
	s.Prompt(`<teammate-message teammate_id="tester" summary="a > b">` + "\nAll green.\n</teammate-message>")
	says("<synthetic>", "No response requested.")
	says("<synthetic>", "Please run /login", fields{"error": "authentication_failed"})
	kept := says("<synthetic>", "Half a rep")

	s.Prompt("<command-message>review</command-message><command-name>/review</command-name><command-args>7</command-args>")
	says("", "Reviewed.")
	s.Prompt("<bash-input>ls</bash-input>", fields{"parentUuid": kept["uuid"]})
	s.Prompt("<bash-stdout>a.go</bash-stdout>")
	s.Add("system", fields{"subtype": "informational", "content": "Usage limit reached"})
	s.Prompt("So far.", fields{"isCompactSummary": true})
	s.Add("progress", fields{"data": fields{"agentId": "a1", "message": s.Make("user", fields{"message": fields{"content": "Of a subagent."}})}})

	return []string{
		"1 prompt: [image]\nFix this.", "1 reply: One.\nTwo.", "1 prompt: Keep it.", "1 prompt: Cents.\nNever floats.",
		"1 prompt: Only queued.", "1 prompt: Attached.", "1 prompt: Attached.", "1 prompt: Only attached.", "1 notice: [Request interrupted by user]",
		"2 prompt: Sent later.", "2 teammate: tester: All green.", "2 notice: Please run /login", "2 reply: Half a rep",
		"3 rewound prompt: /review 7", "3 rewound reply: Reviewed.",
		"4 prompt: !ls", "4 notice: Usage limit reached", "4 summary: So far.", "4 prompt: Of a subagent.",
	}
}

func TestShowSearchAndTheViewHaveTheSameMessages(t *testing.T) {
	t.Parallel()
	h := etltest.NewHistory(t)
	want := writeEveryWayToSpeak(h.Session("s"))
	reader, voices := newReader(t, h), transcript.Voices(false, false)
	describe := func(turn *conversation.Turn, voice transcript.Voice, text string) string {
		if turn.IsRewound {
			voice = "rewound " + voice
		}
		return fmt.Sprintf("%d %s: %s", turn.TurnNumber, voice, text)
	}
	expect := func(name string, got, want []string) {
		if !slices.Equal(got, want) {
			t.Errorf("%s has\n%q, want\n%q", name, got, want)
		}
	}

	c, err := reader.Conversation(t.Context(), ask.Request{}, "s", "")
	check(t, err)
	var shown []string
	for part := range c.ReadTurn(t.Context(), nil).Parts {
		for _, m := range part {
			if slices.Contains(voices, m.Voice) {
				shown = append(shown, describe(c.Turns.Of(m.Address), m.Voice, string(m.Text)))
			}
		}
	}
	expect("show", shown, want[:len(want)-1])

	pattern, err := conversation.Compile(".", true)
	check(t, err)
	findings, err := reader.Search(t.Context(), ask.Request{}, conversation.Search{Pattern: pattern, Voices: voices}, 0)
	check(t, err)
	var found, wantOnOneLine []string
	for _, f := range findings.Found {
		found = append(found, describe(f.Turn, f.Voice, f.Before+f.Match+f.After))
	}
	for _, message := range want {
		wantOnOneLine = append(wantOnOneLine, strings.ReplaceAll(message, "\n", " "))
	}
	expect("search", found, wantOnOneLine)

	type row struct {
		conversation.Turn
		Role, Text string
	}
	var viewed []string
	check(t, reader.With(t.Context(), ask.Request{}, func(db *duck.DB) error {
		rows, err := db.All[row](t.Context(), "from messages order by sent_at")
		for _, r := range rows {
			viewed = append(viewed, describe(&r.Turn, transcript.Voice(voiceOfRole.Replace(r.Role)), r.Text))
		}
		return err
	}))
	expect("the view", viewed, want)
}
