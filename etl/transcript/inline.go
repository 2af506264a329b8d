package transcript

import "strings"

const inlinePrefix = "inline-"

// inlineID is the id of a version 1.0 subagent whose lines lead back to a line.
func inlineID(line Key) string { return inlinePrefix + line.hex() }

// IsInline reports whether an agent's id is one that cclake made. Such an agent
// gets another in each piece, and a Lineage joins them.
func IsInline(agentID string) bool { return strings.HasPrefix(agentID, inlinePrefix) }

// Lineage maps an id that could be made for an inline subagent to an earlier id
// of the same one.
type Lineage map[string]string

// Lineage returns that of the lines read since Start.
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
