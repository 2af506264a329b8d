package lake

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/redact"
	"github.com/cclake/cclake/etl/transcript"
)

// Match is an archived file that holds a text: in some Lines of a transcript, only
// in its name, or else somewhere in a file that is erased whole.
type Match struct {
	Path     string
	Lines    int
	IsInName bool
}

// PlanTextErasure finds the lines and files that hold a text. It changes nothing.
func (l *Lake) PlanTextErasure(ctx context.Context, r Request, text string) (Erasure, error) {
	secret, err := redact.NewSecret(text)
	if err != nil {
		return Erasure{}, RequestError{fmt.Errorf("--matching: %w", err)}
	}
	s, err := l.survey(ctx, r)
	if err != nil {
		return Erasure{}, err
	}
	secrets := redact.Secrets{secret}
	plan := Erasure{Tombstone: redact.Tombstone{Secrets: secrets}, Unread: s.Problems, ClientCopies: s.holding(secrets), request: r}

	var noting sync.Mutex
	matches := map[string]Match{}
	note := func(m Match) {
		noting.Lock()
		defer noting.Unlock()
		known, isKnown := matches[m.Path]
		matches[m.Path] = Match{m.Path, known.Lines + m.Lines, m.IsInName && (known.IsInName || !isKnown)}
	}
	pieces := slices.Concat(s.Index.Entries(), s.Index.GitHistory())
	err = s.Fetch(ctx, pieces, func(i int, data []byte, _ error) error {
		piece := pieces[i]
		text := transcript.Piece{Data: data, Offset: piece.Offset}.Text()
		switch isFound := secrets.In(text); {
		case isFound && piece.IsTranscript:
			for line := range bytes.Lines(text) {
				if secrets.In(line) {
					note(Match{Path: piece.Path, Lines: 1})
				}
			}
		case isFound:
			note(Match{Path: piece.Path})
		case secrets.In([]byte(piece.Path)):
			note(Match{Path: piece.Path, IsInName: true})
		}
		return nil
	})
	if err != nil {
		return plan, err
	}
	split, err := etl.SplitSecrets(ctx, s.Index, s.Fetch, s.Index.Entries(), secrets)
	for _, seam := range split {
		note(Match{Path: seam.After.Path})
	}
	for _, path := range slices.Sorted(maps.Keys(matches)) {
		plan.Matches = append(plan.Matches, matches[path])
	}
	return plan, err
}
