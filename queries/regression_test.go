package queries_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/schema/schematest"
)

const plantedSlope = 0.99

type simulatedRun struct {
	session        int
	chars, startup float64
}

// simulateRuns draws a history of uneven sessions. Most of the noise is shared
// within a session, and it grows with the size.
func simulateRuns(seed uint64, sessions int) (runs []simulatedRun) {
	random := rand.New(rand.NewPCG(seed, 0))
	for session := range sessions {
		chars := float64(2000 + random.IntN(100_000))
		shared := random.NormFloat64() * (600 + chars/200)
		for range 1 + random.IntN(10) {
			runs = append(runs, simulatedRun{session, chars, math.Round(39_000 + plantedSlope*chars + shared + 200*random.NormFloat64())})
		}
	}
	return runs
}

// openSimulations gives a catalog whose selected threads are the histories,
// each as an agent type named by its index.
func openSimulations(t *testing.T, histories [][]simulatedRun) *duck.DB {
	var csv strings.Builder
	csv.WriteString("agent_type,session_id,instruction_chars,startup_tokens\n")
	for i, runs := range histories {
		for _, r := range runs {
			fmt.Fprintf(&csv, "%d,%d,%.0f,%.0f\n", i, r.session, r.chars, r.startup)
		}
	}
	file := filepath.Join(t.TempDir(), "runs.csv")
	db := schematest.Open(t, etltest.NewHistory(t))
	err := os.WriteFile(file, []byte(csv.String()), 0o600)
	if err == nil {
		err = db.Exec(t.Context(), `create temp macro selected_threads() as table
			select *, 0 as instruction_bytes, 'recorded' as instruction_source, 'm' as model, 'p' as project, true as is_fresh_start
			from read_csv(`+duck.Literal(file)+`)`)
	}
	if err != nil {
		t.Fatal(err)
	}
	return db
}

// gonumFit fits the runs of every session but one.
func gonumFit(runs []simulatedRun, without int) (intercept, slope, rSquared float64) {
	var xs, ys []float64
	for _, r := range runs {
		if r.session != without {
			xs, ys = append(xs, r.chars), append(ys, r.startup)
		}
	}
	intercept, slope = stat.LinearRegression(xs, ys, nil, false)
	return intercept, slope, stat.RSquared(xs, ys, nil, intercept, slope)
}

func TestRegressionAgreesWithGonum(t *testing.T) {
	inFullRun(t)
	sessionCounts := []int{5, 6, 12, 48, 300}
	var histories [][]simulatedRun
	for _, sessions := range sessionCounts {
		histories = append(histories, simulateRuns(1, sessions))
	}
	const columns = "agent_type slope intercept r_squared predicted_tokens slope_low slope_high predicted_low_tokens predicted_high_tokens"
	rows := ask(t, openSimulations(t, histories), "instructions-regression --predict 7500", columns)
	if len(rows) != len(histories) {
		t.Fatalf("got %d fits, want %d", len(rows), len(histories))
	}
	for _, got := range rows {
		runs, sessions := histories[got[0].(int64)], float64(sessionCounts[got[0].(int64)])
		intercept, slope, rSquared := gonumFit(runs, -1)
		predicted := intercept + slope*7500
		var slopeSquares, predictedSquares float64
		for session := range int(sessions) {
			a, b, _ := gonumFit(runs, session)
			slopeShift, predictedShift := b-slope, a+b*7500-predicted
			slopeSquares += slopeShift * slopeShift
			predictedSquares += predictedShift * predictedShift
		}
		scale := distuv.StudentsT{Sigma: 1, Nu: sessions - 1}.Quantile(0.975) * math.Sqrt((sessions-1)/sessions)
		if want := (row{slope, intercept, rSquared, predicted}); !schematest.Matches([][]any{got[1:5]}, []row{want}) {
			t.Errorf("%g sessions: got %v, want %v", sessions, got[1:5], want)
		}
		for i, ends := range [][3]float64{
			{slope, -1, slopeSquares}, {slope, 1, slopeSquares}, {predicted, -1, predictedSquares}, {predicted, 1, predictedSquares},
		} {
			margin := ends[1] * scale * math.Sqrt(ends[2])
			if found := got[5+i].(float64) - ends[0]; math.Abs(found/margin-1) > 0.0005 {
				t.Errorf("%g sessions: %s is %g from the estimate, want %g", sessions, strings.Fields(columns)[5+i], found, margin)
			}
		}
	}
}

func TestIntervalsCoverThePlantedLine(t *testing.T) {
	inFullRun(t)
	const trials = 500
	var histories [][]simulatedRun
	for seed := range trials {
		histories = append(histories, simulateRuns(uint64(seed), 8+seed%41))
	}
	rows := ask(t, openSimulations(t, histories), "instructions-regression --predict 7500",
		"slope_low slope_high predicted_low_tokens predicted_high_tokens")
	for i, truth := range []float64{plantedSlope, 39_000 + plantedSlope*7500} {
		covered := 0
		for _, r := range rows {
			if r[2*i].(float64) <= truth && truth <= r[2*i+1].(float64) {
				covered++
			}
		}
		t.Logf("%d of %d intervals cover %g", covered, trials, truth)
		if covered < 0.92*trials || covered > 0.98*trials {
			t.Errorf("want 92 to 98%%")
		}
	}
}

func TestRegressionOnTranscripts(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	for i := 1; i <= 5; i++ {
		session := h.Session(fmt.Sprint("s", i))
		start := func(agentType string, chars int, meta ...etltest.Fields) {
			agent := session.Subagent(fmt.Sprint(agentType, i, len(meta)), agentType, meta...)
			if chars > 0 {
				agent.Instructions(strings.Repeat("規", chars))
			}
			agent.Reply(etltest.Response{Write5m: 1000 + 90_000*len(meta) + 3*chars/2})
		}
		start("varied", 100*i)
		start("varied", 100*i, etltest.Fields{"isFork": true})
		start("steady", 100)
		start("outlier", 100+100*(i/5))
		start("Explore", 0)
		if i <= 4 {
			start("rare", 100*i)
		}
		old := h.Session(fmt.Sprint("old", i), etltest.Fields{"version": "2.1.100"})
		old.Subagent(fmt.Sprint("old", i), "varied").Reply(etltest.Response{Write5m: 50_000})
	}
	db := schematest.Open(t, h)

	expect(t, db, "instructions-regression --predict 1000", "agent_type n slope intercept predicted_tokens reason",
		row{"varied", 5, 1.5, 1000, 2500, nil},
		row{"Explore", 5, nil, nil, nil, "it loads no files"},
		row{"outlier", 5, nil, nil, nil, "the size differed in only one session"},
		row{"steady", 5, nil, nil, nil, "the size never varied"},
		row{"rare", 4, nil, nil, nil, "fewer than five sessions"})
	expect(t, db, "instructions-regression --unit bytes --agent-type varied", "slope slope_low r_squared", row{0.5, 0.5, 1})
	expect(t, db, "instructions-regression --session old", "n")
	expectRefusal(t, db, "instructions-regression --predict -1", "zero or more")
	// The fit replaces the third of a token that a byte is otherwise taken for.
	expect(t, db, "startup-anatomy --agent-type steady", "instructions_tokens rest_tokens", row{150, 1000})
}
