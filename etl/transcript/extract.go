package transcript

import (
	"bytes"
	"cmp"
	"time"

	"github.com/valyala/fastjson"
)

// Piece is a run of whole lines of one file, and what is known of its origin.
type Piece struct {
	Path        string
	Data        []byte
	Offset      int64
	LinesBefore int64
	IsFragment  bool // of a line over MaxLineBytes
	IsOpen      bool // the file ends here, in mid-line
	Machine     string
	VersionAt   time.Time
	ArchivedAt  time.Time
	ModifiedAt  time.Time
}

// IsTranscript reports whether the piece holds whole lines of a conversation.
func (p Piece) IsTranscript() bool {
	return len(p.Data) > 0 && !p.IsFragment && Locate(p.Path).Role == Conversation
}

// Extractor gathers the facts of pieces. It carries nothing from one piece to
// the next, so the facts do not depend on how pieces fall into segments.
type Extractor struct {
	Facts
	parser  Parser
	labels  labels
	scratch []byte

	piece    Piece
	place    Place
	position int64
	lastTime time.Time
	latestAt time.Time
	line     line
	threads  threads
	unknown  map[string]int // line type → index in ParseIssues
	listed   map[Key]bool   // the piece's listings

	encodedLists map[Key]string
}

// NewExtractor returns an extractor without facts.
func NewExtractor() *Extractor {
	return &Extractor{labels: labels{}, listed: map[Key]bool{}, encodedLists: map[Key]string{}}
}

// Reset drops the facts, and keeps their memory for the next ones.
func (e *Extractor) Reset() {
	e.Facts = Facts{e.ThreadMeta[:0], e.Usage[:0], e.ToolUses[:0], e.ToolResults[:0], e.Events[:0], e.Listings[:0], e.Summaries[:0], e.ParseIssues[:0]}
	clear(e.labels)
	clear(e.encodedLists)
}

// Add extracts a piece, and returns the session that its file belongs to.
func (e *Extractor) Add(piece Piece) (sessionID string) {
	e.piece, e.place, e.position = piece, Locate(piece.Path), piece.Offset
	e.lastTime, e.latestAt, e.threads, e.unknown = time.Time{}, time.Time{}, threads{}, nil
	clear(e.listed)
	switch {
	case e.place.Role == AgentMeta:
		e.parser.Records(piece.Text(), e.agentMeta)
	case e.place.Role == Conversation && piece.IsFragment:
		if piece.IsOpen || bytes.HasSuffix(piece.Data, []byte{'\n'}) {
			e.unread(piece.LinesBefore+1, TooLong)
		}
	case e.place.Role == Conversation:
		e.conversation()
	}
	for _, t := range e.threads.list {
		t.Project = Project(t.Cwd)
		e.ThreadMeta = append(e.ThreadMeta, t.ThreadMeta)
		sessionID = cmp.Or(sessionID, t.SessionID)
	}
	return cmp.Or(e.place.SessionID, sessionID)
}

// LatestAt returns the latest time on the lines of the last piece, or zero.
func (e *Extractor) LatestAt() time.Time { return e.latestAt }

func (e *Extractor) conversation() {
	number := e.piece.LinesBefore
	for text := range bytes.Lines(e.piece.Text()) {
		number++
		next := e.position + int64(len(text))
		problem := e.parser.Records(text, func(record *fastjson.Value) {
			e.record(record, number)
			e.position++ // a second record on the line comes after the first
		})
		if problem != NoProblem {
			e.unread(number, problem)
		}
		e.position = next
	}
}

func (e *Extractor) unread(number int64, problem Problem) {
	e.ParseIssues = append(e.ParseIssues, ParseIssue{ArchivedAt: e.piece.ArchivedAt, Path: e.piece.Path, LineNumber: number, Lines: 1, Problem: string(problem)})
}

func (e *Extractor) record(record *fastjson.Value, number int64) {
	l := &e.line
	l.read(record)
	e.locate(l)
	if is(l.kind, "progress") {
		call := l.Get("parentToolUseID")
		if !l.unwrap() {
			return
		}
		e.locate(l)
		e.fill(&l.thread.ParentCallID, call)
	}
	if l.isModelCall {
		e.modelCall(l)
		return
	}
	switch kind := l.kind.GetStringBytes(); string(kind) {
	case "assistant":
		e.assistant(l)
	case "user":
		e.user(l)
	case "attachment":
		e.attachment(l)
	case "api-request-shape":
		e.promptShape(l, "shape", l.Get("shape", "system"), l.Get("shape", "tools"))
	default:
		if !e.note(l) && !factlessTypes[string(kind)] {
			e.unknownType(cmp.Or(label(kind), "(none)"), number)
		}
	}
}

func (e *Extractor) unknownType(kind string, number int64) {
	if e.unknown == nil {
		e.unknown = map[string]int{}
	}
	if _, seen := e.unknown[kind]; !seen {
		e.unknown[kind] = len(e.ParseIssues)
		e.ParseIssues = append(e.ParseIssues, ParseIssue{ArchivedAt: e.piece.ArchivedAt, Path: e.piece.Path, LineNumber: number, LineType: kind})
	}
	e.ParseIssues[e.unknown[kind]].Lines++
}

// emit adds an event of the line. Unless it has a key of its own, that is made
// of the line's uuid and time, which copies share, and its place on the line.
func (e *Extractor) emit(l *line, event Event) {
	event.Origin, event.LineKey, event.Ordinal = l.origin, l.key, int64(l.events)
	if event.Key == 0 {
		event.Key = l.key.with(l.timestamp.GetStringBytes()) + l.events
	}
	l.events++
	e.Events = append(e.Events, event)
}
