package ask

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/cclake/cclake/etl/conversation"
	"github.com/cclake/cclake/etl/transcript"
	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/queries"
	"github.com/cclake/cclake/schema"
)

// Explain says why a session cost what it did. It is named by its id or a prefix,
// and "" is the latest in the current folder. Of the request, only the zone counts.
func (r *Reader) Explain(ctx context.Context, request Request, session string) (*Explanation, error) {
	request = Request{Zone: request.Zone}
	var found conversation.Session
	err := r.With(ctx, request, func(db *duck.DB) (err error) {
		found, err = findSession(ctx, db, session)
		return err
	})
	if err != nil {
		return nil, err
	}
	request.Arguments = queries.Arguments{"session": {found.SessionID}}

	// DuckDB plans a query on one core, so the parts are asked for side by side, the slowest first.
	e := &Explanation{}
	var threads []ExplainedThread
	var items []ExplainedItem
	var delegations []DelegationCount
	var savings []Saving
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(duck.Threads())
	group.Go(func() error { return r.read(ctx, request, "reading/explain_saving.sql", &savings) })
	group.Go(func() error { return r.read(ctx, request, "reading/explain_items.sql", &items) })
	group.Go(func() error { return r.entitle(ctx, &found) })
	group.Go(func() error { return r.read(ctx, request, "reading/explain_rebuilds.sql", &e.Rebuilds) })
	group.Go(func() error { return r.read(ctx, request, "reading/explain_threads.sql", &threads) })
	group.Go(func() error { return r.read(ctx, request, "reading/delegations.sql", &delegations) })
	if err := group.Wait(); err != nil {
		return nil, err
	}

	e.SessionID, e.Project, e.Title = found.SessionID, found.Project, found.Title
	e.StartedAt, e.EndedAt, e.ForkedFromSessionID = found.StartedAt, found.EndedAt, found.ForkedFromSessionID
	e.Delegations = delegations[0]
	if len(savings) > 0 {
		e.BestSaving = &savings[0]
	}
	e.addThreads(threads)
	for _, item := range items {
		if item.IsSingle {
			e.Items = append(e.Items, item)
		} else {
			e.Causes = append(e.Causes, item)
		}
	}
	return e, nil
}

func (r *Reader) read[T any](ctx context.Context, request Request, file string, rows *[]T) error {
	return r.With(ctx, request, func(db *duck.DB) (err error) {
		*rows, err = db.All[T](ctx, schema.File(file))
		return err
	})
}

func (e *Explanation) addThreads(threads []ExplainedThread) {
	for _, t := range threads {
		if t.AgentID == "" {
			e.Main = &t
		} else {
			e.Subagents = append(e.Subagents, t)
		}
		e.Total.Requests += t.Requests
		e.Total.UnpricedRequests += t.UnpricedRequests
		e.Total.CostUSD += t.CostUSD
		e.Total.UnloggedUSD += t.UnloggedUSD
		for _, model := range t.Models {
			if !slices.Contains(e.Total.Models, model) {
				e.Total.Models = append(e.Total.Models, model)
			}
		}
	}
}

func findSession(ctx context.Context, db *duck.DB, prefix string) (conversation.Session, error) {
	folders, err := projectsAround()
	if err != nil && prefix == "" {
		return conversation.Session{}, err
	}
	variables := duck.SetVariable("prefix", prefix) + duck.SetVariable("folders", folders)
	matches, err := db.All[conversation.Session](ctx, variables+schema.File("reading/explain_session.sql"))
	switch {
	case err != nil:
		return conversation.Session{}, err
	case len(matches) == 0 && prefix == "":
		err = errors.New("the archive has no session of this folder: name one that `cclake sessions` lists, or add --fresh")
	case len(matches) == 0:
		err = fmt.Errorf("no session's id begins with %q: `cclake sessions` lists them", prefix)
	case len(matches) > 1 && prefix != "" && !strings.EqualFold(matches[0].SessionID, prefix):
		err = fmt.Errorf("several sessions' ids begin with %q, such as %s and %s", prefix, matches[0].SessionID, matches[1].SessionID)
	default:
		return matches[0], nil
	}
	return conversation.Session{}, RequestError{err}
}

// projectsAround returns the projects that the current folder could be in, innermost first.
func projectsAround() (projects []string, err error) {
	folder, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	// Claude Code records the folder with its links resolved.
	resolved, err := filepath.EvalSymlinks(folder)
	for ; filepath.Dir(resolved) != resolved; resolved = filepath.Dir(resolved) {
		projects = append(projects, filepath.ToSlash(transcript.Project(resolved)))
	}
	return slices.Insert(projects, 0, filepath.ToSlash(transcript.Project(folder))), err
}
