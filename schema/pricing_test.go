package schema_test

import (
	"testing"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/schema/schematest"
)

func TestPrices(t *testing.T) {
	const million = 1_000_000
	cases := []struct {
		name, day string
		response  response
		usd       any
	}{
		{"classes", "2026-11-08", response{Input: million, Write5m: million, Write1h: million, Read: million, Output: million}, 4 + 5 + 8 + 0.2 + 20},
		{"unsplit", "2026-11-08", response{Write1h: million, Usage: fields{"cache_creation": nil}}, 5},
		{"only_split", "2026-11-08", response{Write1h: million, Usage: fields{"cache_creation_input_tokens": nil}}, 8},
		{"at_tier", "2026-11-08", response{Model: "claude-haiku-5-5", Input: 10_000, Read: 90_000}, 0.001 + 0.0009},
		{"over_tier", "2026-11-08", response{Model: "claude-haiku-5-5", Input: 10_001, Read: 90_000}, 0.0050005 + 0.0045},
		{"tier_ended", "2026-04-30", response{Model: "claude-sonnet-4-5", Input: million}, 3},
		{"tier_in_force", "2026-04-29", response{Model: "claude-sonnet-4-5", Input: million}, 6},
		{"tier_not_yet", "2025-08-11", response{Model: "claude-sonnet-4", Input: million}, 3},
		{"before_release", "2020-01-01", response{Model: "claude-sonnet-4-5", Input: million}, 6},
		{"old_price", "2026-10-06", response{Model: "claude-sonnet-5-5", Read: million}, 0.2},
		{"new_price", "2026-10-07", response{Model: "claude-sonnet-5-5", Read: million}, 0.1},
		{"fast", "2026-11-08", response{Input: million, Usage: fields{"speed": "fast"}}, 8},
		{"fast_ended", "2026-11-08", response{Model: "claude-opus-4-7", Input: million, Usage: fields{"speed": "fast"}}, 5},
		{"fast_has_own_tiers", "2026-03-01", response{Model: "claude-opus-4-6", Input: million, Usage: fields{"speed": "fast"}}, 30},
		{"unknown_speed", "2026-11-08", response{Input: million, Usage: fields{"speed": "warp"}}, 4},
		{"us_batch", "2026-11-08", response{Input: million, Usage: fields{"inference_geo": "us", "service_tier": "batch"}}, 2.2},
		{"searches", "2026-11-08", response{Usage: fields{"server_tool_use": fields{"web_search_requests": 3}}}, 0.03},
		{"no_prefix_match", "2026-11-08", response{Model: "claude-opus-5-9", Input: million}, nil},
	}
	var stories []story
	for _, c := range cases {
		stories = append(stories, story{c.name, func(h *etltest.History, session sessions) {
			h.At(c.day + " 00:00:00")
			session("a").Reply(c.response)
		}, "select cost_usd from requests", []row{{c.usd}}})
	}
	tell(t, append(stories, story{"search_tool", func(_ *etltest.History, session sessions) {
		a := session("a")
		a.Result(a.Call(response{}, "WebSearch", nil), "found", fields{"searchCount": 2})
	}, "select web_searches, cost_usd from requests", []row{{2, 0.02}}}))
}

func TestModelIDsAreNormalized(t *testing.T) {
	t.Parallel()
	db := schematest.Open(t, etltest.NewHistory(t))
	for want, ids := range map[string][]string{
		"claude-sonnet-4-5": {
			"claude-sonnet-4-5-20250929", "claude-sonnet-4-5@20250929", "claude-sonnet-4-5-20250929[1m]", "anthropic/claude-sonnet-4.5",
			"us.anthropic.claude-sonnet-4-5-20250929-v1:0", "anthropic/claude-4-5-sonnet", "Claude-4.5-Sonnet-20250929",
			"claude-sonnet-4-5-thinking", "claude-sonnet-4-5-20250929-thinking",
			"arn:aws:bedrock:us-east-1:1:inference-profile/global.anthropic.claude-sonnet-4-5-20250929-v1:0",
		},
		"claude-opus-4-6":   {"global.anthropic.claude-opus-4-6-v1", "claude-opus-4-6[1m]", "us.anthropic.claude-opus-4-6-v1[1m]"},
		"claude-opus-4":     {"claude-opus-4-20250514", "claude-opus-4-0", "claude-4-opus-20250514"},
		"claude-3-5-sonnet": {"claude-3-5-sonnet-v2@20241022", "anthropic/claude-3.5-sonnet", "claude-3-5-sonnet-latest", "claude-sonnet-3.5"},
		"claude-opus-5-5":   {"claude-opus-5-5"},
		"gpt-4.1":           {"gpt-4.1"},
	} {
		for _, id := range ids {
			schematest.Expect(t, db, "select normalized_model("+duck.Literal(id)+")", row{want})
		}
	}
	schematest.Expect(t, db, "select count(*) from prices where normalized_model(model) <> model", row{0})
}
