package lake

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/exclude"
	"github.com/cclake/cclake/etl/redact"
	"github.com/cclake/cclake/etl/source"
	"github.com/cclake/cclake/etl/transcript"
)

// Erasure is what a forget would erase.
type Erasure struct {
	redact.Tombstone
	// Origins are sessions that the forgotten ones were forked from. They keep
	// their text, the part that was copied included.
	Origins []string
	// ChosenProjects are those of the sessions. Spared ones only have a longer name.
	ChosenProjects, Spared []string
	// Described has a line for each session.
	Described []string
	// Matches are the files that hold a text.
	Matches  []Match
	Archived etl.Amount
	// ClientCopies are Claude Code's own files that hold the text. No forget reaches them.
	ClientCopies []string
	// Unread has an error for each source or segment that could not be searched.
	Unread []error

	request Request
}

// survey is all that a plan is made from.
type survey struct {
	*etl.Reader
	source.Listing
	sources []source.Source
}

func (l *Lake) survey(ctx context.Context, r Request) (s survey, err error) {
	if err := r.requireSources(); err != nil {
		return s, err
	}
	s.Reader, err = l.reader(ctx, nil)
	if err := cmp.Or(err, etl.RefuseNewerFormat(l.Archive)); err != nil {
		return s, err
	}
	options, unusable := l.Options(r, s.Decisions())
	s.sources, s.Problems = options.Sources, unusable
	for _, from := range s.sources {
		s.Add(from.List(options.Skip...))
	}
	return s, nil
}

// PlanErasure finds the chosen sessions, in the archive and in the sources: a
// secret that was pasted today need never be archived. It changes nothing.
func (l *Lake) PlanErasure(ctx context.Context, r Request, choice Choice) (Erasure, error) {
	s, err := l.survey(ctx, r)
	if err != nil {
		return Erasure{}, err
	}
	sessions, err := l.sessions(ctx)
	if err != nil {
		return Erasure{}, err
	}
	sessions = append(sessions, s.unarchived(sessions)...)
	files := filesOf(s.Index)
	for _, f := range s.Files {
		files = append(files, file{archive.Place{Machine: r.MachineName(), Source: archive.EscapePath(f.Source), Path: f.Path}, transcript.Locate(f.Path).SessionID})
	}
	projects, spared := preferWholeNames(choice.projects(sessions), choice.Project)
	c, err := choice.resolve(files, sessions, projects)
	if err != nil {
		return Erasure{}, err
	}
	maps.DeleteFunc(c.folders, func(_ string, isExclusive bool) bool { return !isExclusive })

	plan := Erasure{ChosenProjects: c.projects, Spared: spared, Unread: s.Problems, request: r}
	plan.Sessions = slices.Sorted(maps.Keys(c.sessions))
	forks := forksOf(sessions, plan.Sessions)
	plan.Forks, plan.Origins = forks.Children, forks.Origins
	for _, f := range files {
		if f.sessionID == "" && c.has(f) && !slices.Contains(plan.Files, f.Place) {
			plan.Files = append(plan.Files, f.Place)
		}
	}
	for _, f := range c.files(s.Index) {
		plan.Archived.Files++
		plan.Archived.Bytes += f.Last.End()
	}
	plan.Described = describe(sessions, c.sessions)
	plan.ClientCopies = s.copiesOf(c, plan.Forks)
	plan.Pieces, err = s.gitHistoryOf(ctx, c.projects)
	return plan, err
}

// unarchived returns the sessions in the sources that the catalog lacks.
func (s survey) unarchived(known []session) (sessions []session) {
	isKnown := map[string]bool{"": true}
	for _, k := range known {
		isKnown[k.SessionID] = true
	}
	for _, f := range s.Files {
		place := transcript.Locate(f.Path)
		if isKnown[place.SessionID] || place.Role != transcript.Conversation {
			continue
		}
		cwd := cmp.Or(exclude.Start(source.File{Source: f.Source, Path: place.MainPath()}).Cwd, exclude.Start(f).Cwd)
		if cwd != "" {
			isKnown[place.SessionID] = true
			sessions = append(sessions, session{SessionID: place.SessionID, Project: transcript.Project(cwd), Description: place.SessionID + "  not archived yet"})
		}
	}
	return sessions
}

// preferWholeNames spares shop-api when some project has shop as a whole name.
func preferWholeNames(projects []string, part string) (whole, spared []string) {
	for _, project := range projects {
		if exclude.Contains("/"+project, "/"+strings.Trim(part, `/\`)+"/") {
			whole = append(whole, project)
		} else {
			spared = append(spared, project)
		}
	}
	if len(whole) == 0 {
		return projects, nil
	}
	return whole, spared
}

func describe(sessions []session, isChosen map[string]bool) (lines []string) {
	left := maps.Clone(isChosen)
	for _, s := range sessions {
		if left[s.SessionID] {
			lines = append(lines, s.Description)
			delete(left, s.SessionID)
		}
	}
	return append(lines, slices.Sorted(maps.Keys(left))...)
}

func (s survey) gitHistoryOf(ctx context.Context, projects []string) ([]archive.Hash, error) {
	pieces := s.Index.GitHistory()
	hashes := make([]archive.Hash, len(pieces))
	err := s.Fetch(ctx, pieces, func(i int, data []byte, _ error) error {
		if redact.IsGitHistoryOf(archive.Row{Piece: pieces[i].Piece, Data: data}, projects) {
			hashes[i] = pieces[i].HashThrough
		}
		return nil
	})
	return slices.DeleteFunc(hashes, func(hash archive.Hash) bool { return hash == "" }), err
}

// forksOf follows forks from some sessions, in both directions.
func forksOf(sessions []session, ids []string) (forks etl.Forks) {
	children, parents := map[string][]string{}, map[string][]string{}
	for _, s := range sessions {
		if parent := s.ForkedFromSessionID; parent != "" {
			children[parent] = append(children[parent], s.SessionID)
			parents[s.SessionID] = append(parents[s.SessionID], parent)
		}
	}
	forks.Children, forks.Origins = reachedFrom(ids, children), reachedFrom(ids, parents)
	forks.Parents = slices.DeleteFunc(slices.Clone(ids), func(id string) bool {
		return !slices.ContainsFunc(children[id], func(child string) bool { return slices.Contains(forks.Children, child) })
	})
	return forks
}

// reachedFrom returns where the links lead from start, without start itself.
func reachedFrom(start []string, links map[string][]string) []string {
	reached := slices.Clone(start)
	for i := 0; i < len(reached); i++ {
		for _, next := range links[reached[i]] {
			if !slices.Contains(reached, next) {
				reached = append(reached, next)
			}
		}
	}
	return slices.Sorted(slices.Values(reached[len(start):]))
}
