package queries_test

import (
	"strings"
	"testing"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/schema/schematest"
)

// underHeading returns a section of just that many bytes.
func underHeading(heading string, size int) string {
	return heading + "\n" + strings.Repeat("x", size-len(heading)-2) + "\n"
}

func TestInstructionsCost(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	rules := underHeading("# Shop", 300) + underHeading("## Rules", 2700)

	// 3,000 tokens of file, and 50 of markup: written for an hour, read, written again after the
	// cache expired, and read by a fork.
	main := h.Session("a")
	main.Instructions(rules + underHeading("## Log", 3000) + underHeading("### Monday", 3000))
	main.Reply(etltest.Response{Write1h: 10_000})
	main.Reply(etltest.Response{Write1h: 1000, Read: 10_000})
	parent := main.Reply(etltest.Response{Write1h: 12_000})
	fork := main.Subagent("f", "fork", etltest.Fields{"isFork": true})
	fork.Copy(parent)
	fork.Reply(etltest.Response{Write5m: 1000, Read: 12_000})

	// The next day a compaction replaces it by 1,000 tokens, in a worktree.
	h.At("2026-11-09 10:00:00")
	main.Add("system", etltest.Fields{"subtype": "compact_boundary"})
	main.Common["cwd"] = "/home/dev/shop/.claude/worktrees/w"
	main.Instructions(rules)
	main.Reply(etltest.Response{Write5m: 8000})

	unpriced := h.Session("b", etltest.Fields{"cwd": "/home/dev/blog"})
	unpriced.Instructions(rules)
	unpriced.Reply(etltest.Response{Write5m: 2000, Model: "mystery"})
	db := schematest.Open(t, h)

	const perToken = (8 + 0.2 + 8 + 0.2) / 1e6
	const total = (23_000*8 + 9000*5 + 22_000*0.2) / 1e6
	const cost = 3050*perToken + 1050*5/1e6
	expect(t, db, "instructions-cost --project shop", "path first_chars last_chars last_tokens requests input_share cost_usd cost_share",
		row{"/home/dev/shop/CLAUDE.md", 9000, 3000, 1050, 5, 13_250.0 / 54_000, cost, cost / total})
	expect(t, db, "instructions-cost --project shop --by section", "section peak_chars last_chars cost_usd",
		row{"Log", 6000, 0, 3050 * perToken * 6 / 9},
		row{"Rules", 2700, 2700, 3050*perToken*0.3 + 1050*5/1e6*0.9},
		row{"Shop", 300, 300, 3050*perToken/30 + 1050*5/1e6*0.1})
	expect(t, db, "instructions-cost --project shop --by section --depth 1", "section peak_chars", row{"Shop", 9000})
	expect(t, db, "instructions-cost --project shop --by day", "day peak_chars requests", row{"2026-11-08", 9000, 4}, row{"2026-11-09", 3000, 1})
	expect(t, db, "instructions-cost --since 2026-11-09", "cost_usd cost_share unpriced_requests", row{0.00525, nil, 0}, row{nil, nil, 1})
}
