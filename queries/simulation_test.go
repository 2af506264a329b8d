package queries_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/cclake/cclake/etl/etltest"
)

// This file plays seeded work against a prompt cache of its own, which shares
// nothing with the SQL. Playing the same work under other rules gives the true
// cost of an alternative.

type simModel struct {
	id                             string
	write5m, write1h, read, output float64 // US dollars per million tokens
}

var (
	simOpus   = simModel{"claude-opus-5-5", 5, 8, 0.2, 20}
	simSonnet = simModel{"claude-sonnet-5-6", 2.5, 4, 0.1, 10}
	simHaiku  = simModel{"claude-haiku-4-5", 1.25, 2, 0.1, 5}
)

// A simAgent starts with tools that all its threads share, and text of its own.
type simAgent struct {
	name                    string
	model                   simModel
	sharedTokens, ownTokens int
}

var (
	simMain      = simAgent{"main", simOpus, 18_000, 12_000}
	simSubagents = []simAgent{{"general-purpose", simOpus, 16_000, 14_000}, {"Explore", simHaiku, 9_000, 1_000}}
)

// A simStep is a request, after a pause in which some input arrived.
type simStep struct {
	pause         time.Duration
	input, output int
	changesTools  bool
	task          *simTask // what the response delegates
}

type simTask struct {
	id           string
	agent        simAgent
	isBackground bool
	steps        []simStep
}

// simWork returns the steps of six sessions, one after another in a project.
func simWork(seed uint64) (sessions [][]simStep) {
	dice := rand.New(rand.NewPCG(seed, 1))
	around := func(median, spread float64) int { return int(median*math.Exp(spread*dice.NormFloat64())) + 1 }
	step := func(idleShare float64) simStep {
		seconds := around(15, 0.8)
		if dice.Float64() < idleShare {
			seconds = around(600, 1.3)
		}
		return simStep{pause: time.Duration(seconds) * time.Second, input: around(1500, 0.9), output: around(300, 0.7)}
	}
	for session := range 6 {
		steps := make([]simStep, 20+dice.IntN(50))
		for i := range steps {
			steps[i] = step(0.12)
			steps[i].changesTools = dice.Float64() < 0.01
			if i+1 == len(steps) || dice.Float64() > 0.08 {
				continue
			}
			task := &simTask{id: fmt.Sprintf("a%d-%d-%d", seed, session, i), agent: simSubagents[dice.IntN(2)], isBackground: dice.Float64() < 0.25}
			for range 1 + around(6, 0.6) {
				task.steps = append(task.steps, step(0.04))
			}
			task.steps[0].pause = 10 * time.Second                   // it starts as soon as the brief is written
			task.steps[len(task.steps)-1].output = around(1500, 0.5) // the report
			steps[i].task = task
		}
		steps[0].pause = time.Duration(around(1800, 1.5)) * time.Second
		sessions = append(sessions, steps)
	}
	return sessions
}

type simRules struct {
	mainTTL, subagentTTL time.Duration
	compactsAt           int
	// rereadTokens are read again after each compaction.
	rereadTokens int
	// instructionTokens are in main's own text, and trimmedTokens have been cut from them.
	instructionTokens, trimmedTokens int
	// onSonnet names the agents that are moved there.
	onSonnet []string
	// inlined is the task that main does itself. If isLean, it also saves the
	// request that writes the brief and the one that writes the report.
	inlined string
	isLean  bool
}

// A simPlay is one playing of some work. It writes transcripts if it has a history.
type simPlay struct {
	simRules
	history *etltest.History
	project string

	uses    map[simPrefix][]time.Time // when the cache held or renewed each prefix
	serial  int
	costUSD map[string]float64 // of main, subagents, and unlogged compactions
}

// A simPrefix is the start of some context, up to a cache mark.
type simPrefix struct {
	lineage string
	tokens  int
}

type simThread struct {
	*simPlay
	agent   simAgent
	side    string
	ttl     time.Duration
	log     *etltest.Thread
	now     time.Time
	tokens  int
	shared  simPrefix // the tools
	own     simPrefix // the previous request
	lineage string
}

func (p *simPlay) play(sessions [][]simStep) map[string]float64 {
	p.uses, p.costUSD = map[simPrefix][]time.Time{}, map[string]float64{}
	now := time.Date(2026, 11, 2, 8, 0, 0, 0, time.UTC)
	for i, steps := range sessions {
		main := p.begin(simMain, "main", p.mainTTL, now)
		if p.history != nil {
			main.log = p.history.Session(fmt.Sprintf("%s-%d", p.project, i), etltest.Fields{"cwd": "/" + p.project})
			if p.instructionTokens > 0 {
				p.history.At(now.Format(time.DateTime))
				main.log.Instructions(strings.Repeat("abc", p.instructionTokens))
			}
		}
		for _, step := range steps {
			main.work(step)
		}
		now = main.now
	}
	return p.costUSD
}

func (p *simPlay) begin(a simAgent, side string, ttl time.Duration, now time.Time) *simThread {
	if slices.Contains(p.onSonnet, a.name) {
		a.model = simSonnet
	}
	if side == "main" {
		a.ownTokens -= p.trimmedTokens
	}
	t := &simThread{simPlay: p, agent: a, side: side, ttl: ttl, now: now, tokens: a.sharedTokens + a.ownTokens}
	t.shared, t.lineage = simPrefix{a.name, a.sharedTokens}, p.newLineage()
	return t
}

func (p *simPlay) newLineage() string {
	p.serial++
	return fmt.Sprint(p.serial)
}

func (t *simThread) work(step simStep) {
	switch {
	case step.task == nil:
		t.request(step)
	case step.task.id == t.inlined:
		t.inline(step)
	default:
		t.delegate(step.task, t.request(step))
	}
}

func (t *simThread) delegate(task *simTask, call string) {
	child := t.begin(task.agent, "subagents", t.subagentTTL, t.now)
	if t.log != nil {
		shape := "foreground"
		if task.isBackground {
			shape = "background"
		}
		child.log = t.log.Subagent(task.id, task.agent.name, etltest.Fields{"toolUseId": call, "requestShape": shape})
	}
	for _, step := range task.steps {
		child.request(step)
	}
	t.tokens += task.steps[len(task.steps)-1].output
	if !task.isBackground {
		t.now = child.now
	}
}

func (t *simThread) inline(call simStep) {
	steps := slices.Clone(call.task.steps)
	steps[0].input = 0 // the brief is main's own output
	if !t.isLean {
		t.request(call)
		for _, step := range steps {
			t.request(step)
		}
		return
	}
	call.output = steps[0].output
	t.request(call)
	for _, step := range steps[1 : len(steps)-1] {
		t.request(step)
	}
	t.tokens += steps[len(steps)-1].input
}

func (t *simThread) isCached(prefix simPrefix) bool {
	return slices.ContainsFunc(t.uses[prefix], func(used time.Time) bool { return !t.now.Before(used) && t.now.Sub(used) <= t.ttl })
}

// request reads the longest prefix that is still cached, and writes the rest.
func (t *simThread) request(step simStep) (call string) {
	t.now, t.tokens = t.now.Add(step.pause), t.tokens+step.input
	if t.log != nil {
		t.history.At(t.now.Format(time.DateTime))
	}
	if step.changesTools {
		t.shared.lineage, t.lineage = t.newLineage(), t.newLineage()
	}
	if t.tokens > t.compactsAt {
		const summaryTokens = 5000
		price := t.agent.model.read
		if !t.isCached(simPrefix{t.lineage, t.own.tokens}) {
			price = map[bool]float64{true: t.agent.model.write1h, false: t.agent.model.write5m}[t.ttl == time.Hour]
		}
		t.costUSD["unlogged"] += (float64(t.tokens)*price + summaryTokens*t.agent.model.output) / 1e6
		t.tokens, t.lineage = t.agent.sharedTokens+t.agent.ownTokens+summaryTokens+t.rereadTokens, t.newLineage()
		if t.log != nil {
			t.log.Add("system", etltest.Fields{"subtype": "compact_boundary"})
		}
	}

	read := 0
	for _, prefix := range []simPrefix{t.shared, {t.lineage, t.own.tokens}} {
		if t.isCached(prefix) {
			read = prefix.tokens
		}
	}
	t.own = simPrefix{t.lineage, t.tokens}
	t.uses[t.shared], t.uses[t.own] = append(t.uses[t.shared], t.now), append(t.uses[t.own], t.now)

	m, r := t.agent.model, etltest.Response{Model: t.agent.model.id, Read: read, Output: step.output}
	if t.ttl == time.Hour {
		r.Write1h = t.tokens - read
	} else {
		r.Write5m = t.tokens - read
	}
	t.costUSD[t.side] += (float64(r.Write5m)*m.write5m + float64(r.Write1h)*m.write1h + float64(read)*m.read + float64(r.Output)*m.output) / 1e6
	t.tokens += step.output
	if t.log == nil {
		return ""
	}
	// The transcript shows a request only when its first line arrives.
	t.history.At(t.now.Add(time.Duration(2+step.output/200) * time.Second).Format(time.DateTime))
	if step.task != nil {
		return t.log.Call(r, "Agent", etltest.Fields{})
	}
	t.log.Reply(r)
	return ""
}
