package transcript

import (
	"bytes"

	"github.com/valyala/fastjson"
)

// Identity is what a record says of where it belongs.
type Identity struct {
	UUID      string
	LeafUUID  string // of a summary: the line that it sums up
	SessionID string
	PayerID   string // of a forked line: the session that it was copied from
	Cwd       string
}

// Identify returns the identities of the records on a line.
func (p *Parser) Identify(text []byte) []Identity {
	var identities []Identity
	p.Records(text, func(record *fastjson.Value) {
		var l line
		l.read(record)
		identity := Identity{UUID: textOf(l.uuid), SessionID: textOf(l.sessionID), PayerID: textOf(l.payerID), Cwd: textOf(l.cwd)}
		if is(l.kind, "summary") {
			identity.LeafUUID = textOf(l.Get("leafUuid"))
		}
		identities = append(identities, identity)
	})
	return identities
}

// FirstCwd returns the first working directory that some lines name, or "".
func (p *Parser) FirstCwd(lines []byte) string {
	for text := range bytes.Lines(lines) {
		for _, identity := range p.Identify(text) {
			if identity.Cwd != "" {
				return identity.Cwd
			}
		}
	}
	return ""
}
