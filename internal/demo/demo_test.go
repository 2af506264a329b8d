package demo

import (
	"bytes"
	"encoding/json"
	"maps"
	"testing"
	"time"
	"unicode/utf8"
)

func played(seed uint64, p plan) *session {
	s := newSession(p, newLexicon(seed), newDice(seed, firstSessionStream))
	s.play(time.Date(2026, 11, 2, 9, 0, 0, 0, time.UTC))
	return s
}

func TestSeedDecidesEveryByte(t *testing.T) {
	p := plan{project: &shop, script: featureWork}
	equal := func(a, b *bytes.Buffer) bool { return bytes.Equal(a.Bytes(), b.Bytes()) }
	if !maps.EqualFunc(played(1, p).files, played(1, p).files, equal) {
		t.Error("one seed gave two histories")
	}
	if maps.EqualFunc(played(1, p).files, played(2, p).files, equal) {
		t.Error("two seeds gave one history")
	}
}

func TestBillMatchesTheLines(t *testing.T) {
	s := played(3, plan{project: &shop, script: featureWork})
	outputs := map[string]int{}
	for name, file := range s.files {
		for text := range bytes.Lines(file.Bytes()) {
			var l line
			if err := json.Unmarshal(text, &l); err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			if l.Type == "assistant" && !l.IsAPIError {
				outputs[l.Message.ID] = max(outputs[l.Message.ID], l.Message.Usage.Output)
			}
		}
	}
	total := 0
	for _, output := range outputs {
		total += output
	}
	if len(outputs) != s.bill.Requests || total != s.bill.OutputTokens {
		t.Errorf("lines hold %d requests and %d output tokens, the bill %+v", len(outputs), total, s.bill)
	}
}

func TestCache(t *testing.T) {
	s := newSession(plan{project: &blog}, nil, newDice(1, 1))
	thread := s.newThread(&explore, "a", time.Unix(0, 0))
	thread.prefixTokens = 600
	for _, step := range []struct {
		name              string
		wait              time.Duration
		model             model
		context           int
		wantRead, wantNew int
	}{
		{"cold start", 0, haiku, 1003, 0, 1000},
		{"within the lifetime", 4 * time.Minute, haiku, 1203, 1000, 200},
		{"renewed by the read", 4 * time.Minute, haiku, 1303, 1200, 100},
		{"expired", 6 * time.Minute, haiku, 1403, 0, 1400},
		{"another model", time.Second, opus, 1503, 0, 1500},
	} {
		thread.now, thread.model, thread.context = thread.now.Add(step.wait), step.model, step.context
		if u := thread.send(); u.CacheRead != step.wantRead || u.CacheWrite != step.wantNew {
			t.Errorf("%s: read %d and wrote %d, want %d and %d", step.name, u.CacheRead, u.CacheWrite, step.wantRead, step.wantNew)
		}
	}

	sibling := s.newThread(&explore, "b", thread.now)
	sibling.model, sibling.prefixTokens, sibling.context = opus, 600, 1003
	if u := sibling.send(); u.CacheRead != 600 {
		t.Errorf("a second run of the agent read %d tokens, want the shared 600", u.CacheRead)
	}
}

func TestInstructionsGrowAndAreTrimmed(t *testing.T) {
	words := newLexicon(1)
	for day, want := range map[int]int{TrimDay - 1: PeakChars, TrimDay: TrimmedChars} {
		if got := utf8.RuneCountInString(newsroom.instructions(day, words)); got != want {
			t.Errorf("day %d: %d characters, want %d", day, got, want)
		}
	}
}
