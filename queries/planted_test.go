package queries_test

import (
	"bufio"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/cclake/cclake/internal/duck"
)

// This file writes seeded histories straight into a catalog's tables, since
// transcripts of so many would take gigabytes. Each has an agent type of its
// own, so that one catalog keeps them apart.

// A planting is a history: working days of four to eight sessions in two projects and on two
// models, whose levels differ and whose mix shifts. The client is released every Monday.
type planting struct {
	seed uint64
	days int
	// noise is the standard deviation, between sessions, of the logarithms of output and results.
	noise float64
	// From stepDay on, metric has its step, which comes with cause.
	stepDay       int
	metric, cause string
	// Before finalDay the client logs the final output count of long replies only.
	finalDay int
}

func (p planting) agentType() string { return fmt.Sprint("seed", p.seed) }

// workingDay counts from a Monday, and skips weekends.
func workingDay(n int) time.Time { return time.Date(2026, 6, 1+n/5*7+n%5, 8, 0, 0, 0, time.UTC) }

// A plantedSession has the levels around which its requests vary.
type plantedSession struct {
	project, model, version, effort, mcpServer string
	instructionChars                           int
	startup, output, result, missRate, errRate float64
}

func (p planting) session(dice *rand.Rand, day int, mix, dayLevel float64) plantedSession {
	vary := func(spread float64) float64 { return math.Exp(spread*dice.NormFloat64() - spread*spread/2) }
	s := plantedSession{
		project: "/shop", model: "claude-opus-5-5", version: fmt.Sprint("2.1.", 300+day/5), effort: "high", instructionChars: 5000,
		startup: 20_000 * vary(0.03), output: 400 * dayLevel * vary(p.noise), result: 1500 * dayLevel * vary(p.noise),
		missRate: 0.01 * vary(0.5), errRate: 0.05 * vary(0.5),
	}
	if dice.Float64() < mix {
		s.project, s.startup, s.result = "/blog", 1.5*s.startup, 2*s.result
	}
	if dice.Float64() < mix {
		s.model, s.startup, s.output = "claude-sonnet-5-5", 0.8*s.startup, 0.6*s.output
	}
	if p.metric == "" || day < p.stepDay {
		return s
	}
	switch p.metric {
	case "startup_tokens":
		s.startup *= 1.25
	case "output_tokens":
		s.output *= 1.5
	case "result_tokens":
		s.result *= 1.5
	case "rebuild_rate":
		s.missRate *= 7
	}
	switch p.cause {
	case "client":
		s.version += "1"
	case "effort":
		s.effort = "max"
	case "model":
		s.model = s.model[:len(s.model)-1] + "6"
	case "CLAUDE.md":
		s.instructionChars += 15_000
	case "MCP server":
		s.mcpServer = "github"
	}
	return s
}

// write gives a line of CSV for each request, and numbers the sessions from key on.
func (p planting) write(out *bufio.Writer, key *int) {
	dice := rand.New(rand.NewPCG(p.seed, 2))
	mix, mixDay := 0.1+0.8*dice.Float64(), dice.IntN(p.days)
	for day := range p.days {
		if day == mixDay {
			mix = 0.1 + 0.8*dice.Float64()
		}
		dayLevel := math.Exp(0.05 * dice.NormFloat64())
		for hour := range 4 + dice.IntN(5) {
			*key++
			s, now := p.session(dice, day, mix, dayLevel), workingDay(day).Add(time.Duration(hour)*time.Hour)
			around := func(mean float64) int { return 1 + int(mean*math.Exp(0.8*dice.NormFloat64()-0.32)) }
			context, cached := int(s.startup), 0
			for index := range 10 + dice.IntN(30) {
				pause := 5 + dice.IntN(55)
				if dice.Float64() < 0.05 {
					pause, cached = 400, 0
				} else if dice.Float64() < s.missRate {
					cached = 0
				}
				now = now.Add(time.Duration(pause) * time.Second)
				output, result := around(s.output), around(s.result)
				logged, isFinal := output, day >= p.finalDay || output > 500
				if !isFinal {
					logged = 2
				}
				_, _ = fmt.Fprintf(out, "%s,%d,%s,%s,%s,%s,%s,%d,%d,%d,%d,%d,%d,%t,%d,%t\n",
					p.agentType(), *key, s.project, s.model, s.version, s.effort, s.mcpServer, s.instructionChars,
					index+1, now.Unix(), context, cached, logged, isFinal, 3*result, dice.Float64() < s.errRate)
				cached, context = context, context+output+result
			}
		}
	}
}

// plant hides a catalog's tables behind temporary ones that hold some histories.
func plant(t *testing.T, db *duck.DB, plantings []planting) {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "requests.csv"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	out, key := bufio.NewWriter(file), 0
	for _, p := range plantings {
		p.write(out, &key)
	}
	if err := out.Flush(); err != nil {
		t.Fatal(err)
	}
	var script strings.Builder
	for _, name := range []string{"_requests", "_threads", "_tool_calls", "_events"} {
		fmt.Fprintf(&script, "create or replace temp table %s as from %[1]s limit 0;", name)
	}
	fmt.Fprintf(&script, plantSQL, duck.Literal(file.Name()))
	if err := db.Exec(t.Context(), script.String()); err != nil {
		t.Fatal(err)
	}
}

const plantSQL = `
create or replace temp table planted as
select *, session_key as thread_key, 100 * session_key + request_index as request_key, to_timestamp(second) as requested_at
from read_csv(%s, header = false, types = {client_version: varchar, mcp_server: varchar}, names = [
    agent_type, session_key, project, model, client_version, effort, mcp_server, chars,
    request_index, second, context_tokens, cache_read_tokens, output_tokens, is_output_final, result_bytes, is_error
]);
insert into _requests by name
select
    * exclude (agent_type, project, mcp_server, chars, second, result_bytes, is_error), 'message' as kind, 0 as compactions_before,
    context_tokens - cache_read_tokens as cache_write_5m_tokens, 0 as cache_write_1h_tokens, 0 as input_tokens, 0 as web_searches
from planted;
insert into _threads by name
select columns('thread_key|session_key|agent_type|project|client_version'), session_key as session_id, false as is_fork, false as is_warmup
from planted where request_index = 1;
insert into _tool_calls by name
select columns('_key|result_bytes|is_error'), coalesce('mcp__' || mcp_server || '__search', 'Bash') as tool_name from planted;
insert into _events by name
select thread_key, session_key, 'instructions' as kind, 0 as requests_before, 0 as position, project || '/CLAUDE.md' as main_path, chars
from planted where request_index = 1;
drop table planted;`
