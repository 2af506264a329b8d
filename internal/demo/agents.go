package demo

import "time"

// A model has the prices, in USD per million tokens, that the client uses for
// its own estimate.
type model struct {
	id                  string
	input, read, output float64
}

var (
	opus   = model{"claude-opus-5-5", 4, 0.2, 20}
	sonnet = model{"claude-sonnet-5-5", 2, 0.1, 10}
	haiku  = model{"claude-haiku-4-5-20251001", 1, 0.1, 5}
)

func (m model) cost(u usage) float64 {
	input := float64(u.Input) + 1.25*float64(u.Lifetimes.FiveMinutes) + 2*float64(u.Lifetimes.OneHour)
	return (input*m.input + float64(u.CacheRead)*m.read + float64(u.Output)*m.output) / 1e6
}

// An agent is a kind of thread: what it starts with and how it works.
type agent struct {
	name  string
	model model
	// Parts of the start-up context, in tokens.
	system, tools, skillList, agentList int
	omitsInstructions                   bool
	// roundTrips is the median number of requests in a run.
	roundTrips int
	// toolbox is drawn from evenly, so a repeated name is used more.
	toolbox []string
	// commandTime is the median duration of a shell command.
	commandTime time.Duration
}

// The parts of start-up that no agent type decides, in tokens.
const (
	briefTokens       = 400
	environmentTokens = 2_000
)

var (
	editing = []string{"Read", "Read", "Read", "Bash", "Bash", "Bash", "Edit", "Edit", "Grep", "Write"}
	reading = []string{"Read", "Read", "Read", "Grep", "Glob"}

	mainAgent = agent{
		name: "main", model: opus, system: 6_500, tools: 31_000, skillList: 4_600, agentList: 1_200,
		toolbox: editing, commandTime: 4 * time.Second,
	}
	generalPurpose = agent{
		name: "general-purpose", model: opus, system: 3_000, skillList: 4_600,
		tools:      GeneralPurposeBaseline - 3_000 - 4_600 - briefTokens - environmentTokens,
		roundTrips: RoundTrips, toolbox: editing, commandTime: 4 * time.Second,
	}
	explore = agent{
		name: "Explore", model: haiku, system: 1_300, tools: 4_700, omitsInstructions: true,
		roundTrips: RoundTrips + 2, toolbox: reading,
	}
	reviewer = agent{
		name: "code-reviewer", model: opus, system: 1_800, tools: 5_600,
		roundTrips: RoundTrips - 1, toolbox: reading,
	}
	// Its test suite often outlasts the five-minute cache.
	testRunner = agent{
		name: "test-runner", model: sonnet, system: 1_100, tools: 6_400, omitsInstructions: true,
		roundTrips: RoundTrips, toolbox: []string{"Bash", "Bash", "Read"}, commandTime: 3 * time.Minute,
	}
	collector = agent{
		name: "collector", model: opus, system: 900, tools: 6_800, omitsInstructions: true,
		roundTrips: RoundTrips + 3, toolbox: []string{"WebFetch", "WebFetch", "Read"},
	}
	// Its runs are so short that start-up is most of their cost.
	linkChecker = agent{
		name: "link-checker", model: opus, system: 700, tools: 6_900, omitsInstructions: true,
		roundTrips: 2, toolbox: []string{"WebFetch"},
	}
	teammate = agent{
		name: "teammate", model: opus, system: 4_200, tools: 30_000, skillList: 4_600,
		roundTrips: 35, toolbox: editing, commandTime: 4 * time.Second,
	}
	// A fork inherits its parent's context, and so has no start-up parts.
	fork = agent{name: "fork", model: opus, roundTrips: 5, toolbox: editing, commandTime: 4 * time.Second}
)
