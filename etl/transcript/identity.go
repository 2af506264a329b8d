package transcript

import (
	"bufio"
	"io"

	"github.com/valyala/fastjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Identity is what a record says of where it belongs.
type Identity struct {
	UUID       string
	LeafUUID   string // of a summary: the line that it sums up
	SessionID  string
	PayerID    string // of a forked line: the session that it was copied from
	Cwd        string
	Entrypoint string
}

// Identify returns the identities of the records on a line.
func (p *Parser) Identify(text []byte) []Identity {
	var identities []Identity
	p.Records(text, func(record *fastjson.Value) {
		var l line
		l.read(record)
		identity := l.identity()
		if is(l.kind, "summary") {
			identity.LeafUUID = textOf(l.Get("leafUuid"))
		}
		identities = append(identities, identity)
		if is(l.kind, "progress") && l.unwrap() { // it carries a copy of another line
			identities = append(identities, l.identity())
		}
	})
	return identities
}

func (l *line) identity() Identity {
	return Identity{UUID: textOf(l.uuid), SessionID: textOf(l.sessionID), PayerID: textOf(l.payerID), Cwd: textOf(l.cwd), Entrypoint: textOf(l.entrypoint)}
}

// Start returns the first identity in a transcript that names a working directory.
func Start(transcript io.Reader) Identity {
	var parser Parser
	lines := bufio.NewScanner(transform.NewReader(transcript, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, MaxLineBytes)
	for lines.Scan() {
		for _, identity := range parser.Identify(lines.Bytes()) {
			if identity.Cwd != "" {
				return identity
			}
		}
	}
	return Identity{}
}
