package demo

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A session holds what its threads share, and the files that they write.
type session struct {
	plan
	dice
	words *lexicon

	id, title, branch, team string
	// environment is the size of the git status and the like, in tokens. All
	// threads carry it, which is why start-ups are correlated within a session.
	environment int
	prefixes    map[prefixKey]time.Time
	files       map[string]*bytes.Buffer

	bill Totals
	// unloggedUSD is spend that only the client's own total includes.
	unloggedUSD float64
}

func newSession(p plan, words *lexicon, d dice) *session {
	s := &session{
		plan: p, dice: d, words: words,
		id:          d.uuid(),
		title:       pick(d, p.project.tasks),
		branch:      "main",
		environment: max(100, environmentTokens+int(500*d.NormFloat64())),
		prefixes:    map[prefixKey]time.Time{},
		files:       map[string]*bytes.Buffer{},
		bill:        Totals{Sessions: 1},
	}
	if p.project == &shop {
		s.branch = strings.ReplaceAll(strings.ToLower(s.title), " ", "-")
	}
	return s
}

func (s *session) play(start time.Time) {
	main := s.newThread(&mainAgent, s.id+".jsonl", start)
	main.cache.lifetime = time.Hour
	s.script(main)
	main.record("ai-title", object{"aiTitle": s.title})
	main.record("cost-state", object{
		"totalCostUSD":  s.bill.CostUSD + s.unloggedUSD,
		"totalDuration": main.now.Sub(start).Milliseconds(),
		"startTime":     start.UnixMilli(),
	})
}

func (s *session) version() string {
	if s.day < UpgradeDay {
		return "2.1.314"
	}
	return "2.1.328"
}

func (s *session) hasMCPServer() bool { return s.project == &newsroom && s.day >= TrimDay }

func (s *session) create(name string) *bytes.Buffer {
	s.files[name] = new(bytes.Buffer)
	return s.files[name]
}

func (s *session) save(configDir string) error {
	folder := filepath.Join(configDir, "projects", strings.ReplaceAll(s.project.path, "/", "-"))
	for name, content := range s.files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(path, content.Bytes(), 0o600); err != nil {
			return err
		}
		s.bill.Bytes += content.Len()
	}
	return nil
}
