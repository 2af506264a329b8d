package queries

import "strings"

// Subject is what the values of a column name, so that a page can link to it.
type Subject string

// The subjects. Those of the second group are also the flags of their filters.
const (
	NoSubject      Subject = ""
	SessionSubject Subject = "session"
	AgentSubject   Subject = "agent"
	TurnSubject    Subject = "turn"
	// TitleSubject is the title of the row's session, or the prompt of its turn.
	TitleSubject Subject = "title"
	// CommandSubject is a command line that runs a saved query.
	CommandSubject Subject = "command"
	DaySubject     Subject = "day"
	WeekSubject    Subject = "week"
	MonthSubject   Subject = "month"

	ProjectSubject   Subject = "project"
	ModelSubject     Subject = "model"
	MachineSubject   Subject = "machine"
	BranchSubject    Subject = "branch"
	AgentTypeSubject Subject = "agent-type"
)

var subjects = map[string]Subject{
	"agent_id": AgentSubject, "turn_number": TurnSubject, "title": TitleSubject, "prompt": TitleSubject, "command": CommandSubject,
	"day": DaySubject, "week": WeekSubject, "month": MonthSubject,
	"project": ProjectSubject, "model": ModelSubject, "machine": MachineSubject,
	"branch": BranchSubject, "git_branch": BranchSubject, "agent_type": AgentTypeSubject,
}

func subjectOf(name string) Subject {
	if strings.HasSuffix(name, "session_id") {
		return SessionSubject
	}
	return subjects[name]
}
