package demo

import (
	"fmt"
	"time"
)

// morningRoutine is a slash command that runs the same stages every day.
func morningRoutine(main *thread) {
	main.begin("<command-message>morning-brief</command-message>\n<command-name>/morning-brief</command-name>")
	main.skill = "morning-brief"
	main.work(3)
	main.awaitReport(main.launch(&collector, "Collect the night's articles"))
	main.work(4)
	main.delegate(&generalPurpose, "Rank the articles")
	main.delegate(&generalPurpose, "Draft the brief")
	if main.chance(0.35) {
		for range 2 + main.IntN(3) {
			main.delegate(&linkChecker, "Check one link")
		}
	}
	main.work(main.around(12, 0.3))
	if main.hasMCPServer() {
		main.use("mcp__cms__publish")
	}
	main.answer(300)
}

// featureWork is an interactive session of several prompts, with breaks.
func featureWork(main *thread) {
	main.begin(main.title + ".")
	if main.day%4 == 1 && main.project.path == shop.path {
		main.readLockFile()
	}
	main.delegate(&explore, "Find the code involved")
	for turn := range 2 + main.around(4, 0.5) {
		if turn > 0 {
			main.pause()
			main.prompt(pick(main.dice, followUps))
		}
		main.work(main.around(9, 0.7))
		main.takeDetour()
		main.answer(350)
	}
	if main.chance(0.6) {
		main.pause()
		main.prompt("Review it and open a pull request.")
		main.delegate(&reviewer, "Review the change")
		main.skill = "pull-request"
		main.use("mcp__github__create_pull_request")
		main.answer(200)
		main.linkPullRequest()
	}
}

var followUps = []string{
	"Good. Now cover the empty case.", "The tests fail on my machine.", "Make that simpler.",
	"What about orders in another currency?", "Update the docs too.", "Go on.",
}

func (t *thread) takeDetour() {
	switch roll := t.Float64(); {
	case roll < 0.15:
		run := t.launch(&testRunner, "Run the test suite")
		t.work(3)
		t.awaitReport(run)
	case roll < 0.23:
		t.delegate(&generalPurpose, "Implement one part")
	case roll < 0.30:
		t.delegate(&explore, "Find the callers")
	case roll < 0.35:
		t.awaitReport(t.launch(&fork, "Try the other approach"))
	case roll < 0.37:
		t.hitPlanLimit()
	}
}

func (t *thread) pause() {
	if t.chance(0.07) {
		t.now = t.now.Add(t.wait(80*time.Minute, 0.2))
	}
	t.now = t.now.Add(t.wait(4*time.Minute, 0.8))
}

// teamWork splits one task among teammates that run side by side.
func teamWork(main *thread) {
	main.team = "feature-team"
	main.begin(main.title + ", as a team of four.")
	main.work(6)
	var runs []run
	for i := range 4 {
		runs = append(runs, main.launch(&teammate, fmt.Sprintf("Build part %d", i+1)))
	}
	for _, run := range runs {
		main.awaitReport(run)
		main.work(8)
	}
	main.answer(400)
}

// quickFix is a short session with no subagents, begun on a cheaper model.
func quickFix(main *thread) {
	main.model = sonnet
	main.begin(main.title + ".")
	main.work(main.around(12, 0.5))
	main.answer(250)
	if main.chance(0.3) {
		main.pause()
		main.model = opus
		main.prompt("That did not fix it. Look again.")
		main.work(main.around(6, 0.5))
		main.answer(250)
	}
}
