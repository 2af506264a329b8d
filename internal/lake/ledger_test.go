package lake_test

import (
	"strings"
	"testing"
)

func TestOlderSessionsAreLaidOutAgainOnceTokensAreMeasured(t *testing.T) {
	slow(t)
	m := newMachine(t, "desk")
	old := m.Session("old")
	old.Prompt(strings.Repeat("x", 3000))
	old.Reply(response{Write5m: 10_000})
	m.snapshot()
	const prompt = "select tokens from ledger() where source = 'prompt'"
	m.expect(prompt, row{1004})

	// Each result of 4,000 bytes takes 2,000 tokens and its markup.
	measured := m.Session("measured")
	for i := range 6 {
		measured.Result(measured.Call(response{Input: 1000 + 2012*i}, "Read", nil), strings.Repeat("x", 4000))
	}
	m.snapshot()
	m.expect("from token_sizes", row{"claude-opus-5-5", 2})
	m.expect(prompt, row{1504})
	m.expectSound()
}

func TestStoredRequestsTakeAPriceThatIsLearnedLater(t *testing.T) {
	slow(t)
	m := newMachine(t, "desk")
	used := response{Model: "claude-opus-9", Input: 1000, Output: 200}
	session := m.Session("s")
	session.Reply(used)
	m.snapshot()
	m.expect("select cost_usd from requests", row{nil})
	session.CostState(used, 0.02)
	m.snapshot()
	m.expect("select cost_usd from requests", row{0.02})
	m.expectSound()
}
