package schema_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/internal/catalog"
	"github.com/cclake/cclake/internal/prices"
	"github.com/cclake/cclake/schema/schematest"
)

// charge is the true price of the new models below. Its ratios are not the usual ones.
func charge(r response) float64 {
	return (3*float64(r.Input) + 3.75*float64(r.Write5m) + 6*float64(r.Write1h) + 0.12*float64(r.Read) + 18*float64(r.Output)) / 1e6
}

// finishSessions writes sessions of one request, and totals that include calls
// which left no usage. bill may change the request, and returns what to multiply its price by.
func finishSessions(h *etltest.History, model string, count int, bill func(i int, r *response) float64) {
	dice := rand.New(rand.NewPCG(1, 2))
	for i := range count {
		logged := response{Model: model, Input: dice.IntN(9000), Write5m: dice.IntN(20_000), Write1h: dice.IntN(20_000), Read: dice.IntN(50_000), Output: dice.IntN(20_000)}
		multiple := bill(i, &logged)
		billed := logged
		billed.Input += dice.IntN(900)
		billed.Output += dice.IntN(200)
		session := h.Session(fmt.Sprint(model, "-", i))
		session.Reply(logged)
		session.CostState(billed, multiple*charge(billed))
	}
}

func TestPricesAreLearnedFromTheClientsTotals(t *testing.T) {
	t.Parallel()
	h := etltest.NewHistory(t)
	finishSessions(h, "steady", 12, func(int, *response) float64 { return 1 })
	finishSessions(h, "few", 3, func(int, *response) float64 { return 1 })
	finishSessions(h, "erratic", 12, func(i int, _ *response) float64 { return 1 + 0.05*float64(i%3) })
	finishSessions(h, "repriced", 20, func(i int, _ *response) float64 { return []float64{2, 1}[min(i/8, 1)] })
	finishSessions(h, "short-lived", 12, func(_ int, r *response) float64 { r.Write1h = 0; return 1 })
	finishSessions(h, "unread", 12, func(_ int, r *response) float64 { r.Read = 0; return 1 })
	finishSessions(h, "in-us", 12, func(_ int, r *response) float64 { r.Usage = fields{"inference_geo": "us"}; return 1.1 })
	finishSessions(h, "tiered", 16, func(i int, r *response) float64 {
		if i%4 == 0 {
			r.Read += 250_000
			return 2
		}
		return 1
	})
	usual := response{Input: 1000, Write5m: 2000, Write1h: 3000, Read: 40_000, Output: 5000}
	for _, model := range []string{"steady", "few", "erratic", "repriced", "short-lived", "in-us", "tiered", "unread", "alone", "guessed"} {
		usual.Model = model
		h.Session("running").Reply(usual)
	}
	h.Session("long").Reply(response{Model: "tiered", Read: 250_000})
	h.Session("fast").Reply(response{Model: "steady", Input: 1000, Usage: fields{"speed": "fast"}})

	usual.Model = "alone"
	alone := h.Session("alone")
	alone.Reply(usual)
	alone.CostState(usual, 0.375)
	alone.Reply(usual) // resumed, and not finished again
	usual.Model = "guessed"
	guessed := h.Session("guessed")
	guessed.Reply(usual)
	guessed.CostState(usual, 0.42, fields{"hasUnknownModelCost": true})

	for i, usd := range []float64{4, 5, 5} { // the list has $4
		session := h.Session(fmt.Sprint("listed-", i))
		session.Reply(response{Input: 1_000_000})
		session.CostState(response{Input: 1_000_000}, usd)
	}
	h.Session("eu").Reply(response{Model: "eu.anthropic.claude-opus-5-5-v1:0", Input: 1_000_000})
	h.Session("us").Reply(response{Model: "us.anthropic.claude-opus-5-5-v1:0", Input: 1_000_000})
	db := schematest.Open(t, h)

	const running = "select model, cost_usd from requests where session_id = 'running' and cost_usd is not null order by model"
	usd := charge(usual)
	schematest.Expect(t, db, running, row{"in-us", usd}, row{"repriced", usd}, row{"short-lived", usd}, row{"steady", usd}, row{"tiered", usd})
	schematest.Expect(t, db, "select input, cache_write_5m, cache_write_1h, cache_read, output, status from prices where model = 'steady' and speed = 'standard'",
		row{3, 3.75, 6, 0.12, 18, "learned"})
	schematest.Expect(t, db, "select session_id, cost_usd from requests where session_id in ('alone', 'fast', 'guessed', 'long') order by 1, request_index",
		row{"alone", 0.375}, row{"alone", nil}, row{"fast", nil}, row{"guessed", nil}, row{"long", nil})
	schematest.Expect(t, db, "select count(*), count(cost_usd) from requests where session_id similar to '(few|erratic)-.*'", row{15, 15})
	schematest.Expect(t, db, "select learned_models from cost_caveats()", row{"[alone erratic few in-us repriced short-lived steady tiered unread]"})
	schematest.Expect(t, db, "select model, sessions, list_usd, client_usd from changed_prices", row{"claude-opus-5-5", 2, 8, 10})

	t.Run("the user's own prices", func(t *testing.T) {
		list := prices.Builtin()
		for _, model := range []string{"steady", "eu.anthropic.claude-opus-5-5", "apac.anthropic.claude-opus-5-5", "staedy", "claude-opus-4-5"} {
			list = append(list, []string{model, "standard", "0", "", "", "1", "0", "0", "0", "0", "own", "prices.csv"})
		}
		if err := catalog.UsePrices(t.Context(), db, list); err != nil {
			t.Fatal(err)
		}
		schematest.Expect(t, db, running, row{"in-us", usd}, row{"repriced", usd}, row{"short-lived", usd}, row{"steady", 0.001}, row{"tiered", usd})
		schematest.Expect(t, db, "select session_id, cost_usd from requests where session_id in ('eu', 'listed-0', 'us') order by 1",
			row{"eu", 1}, row{"listed-0", 4}, row{"us", 4})
		schematest.Expect(t, db, "select model from unmatched_prices order by 1", row{"apac.anthropic.claude-opus-5-5"}, row{"staedy"})
		schematest.Expect(t, db, "select nearest_model from unmatched_prices where model = 'staedy'", row{"steady"})
	})
}
