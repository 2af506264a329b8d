package transcript

import "strings"

const inlinePrefix = "inline-"

// inlineID makes up an id for a version 1.0 subagent from its earliest known line.
func inlineID(line Key) string { return inlinePrefix + line.hex() }

// IsInline reports whether an agent's id is one that cclake made. Such an agent
// gets another in each piece, and a Lineage joins them.
func IsInline(agentID string) bool { return strings.HasPrefix(agentID, inlinePrefix) }

// Lineage links the made-up ids of one subagent: it maps the id that a later
// piece would give it to the id that it had before.
type Lineage map[string]string

// Lineage returns the links between ids in the lines read since Start.
func (r *MessageReader) Lineage() Lineage {
	lineage := Lineage{}
	for line, agentID := range r.e.threads.inline {
		if id := inlineID(line); id != agentID {
			lineage[id] = agentID
		}
	}
	return lineage
}

// First returns the id with which an agent began.
func (l Lineage) First(agentID string) string {
	for range len(l) { // damaged lines could make a cycle
		earlier, ok := l[agentID]
		if !ok {
			break
		}
		agentID = earlier
	}
	return agentID
}
