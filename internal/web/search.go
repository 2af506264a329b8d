package web

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cclake/cclake/etl/conversation"
	"github.com/cclake/cclake/etl/transcript"
	"github.com/cclake/cclake/internal/render"
)

// beforeParam is where a page of older matches begins.
const beforeParam = "_before"

type searchPage struct {
	Words   string
	Toggles []link
	Results []result
	Summary string
	// Older and AllTime lead to more matches, where there may be some.
	Older, AllTime *address
	Skipped        []error
}

// A result is the matches in one session.
type result struct {
	*conversation.Session
	Address address
	Matches []match
}

type match struct {
	At, Speaker, Address string
	Runs                 []run
	IsRewound            bool
}

// A run is a part of a snippet.
type run struct {
	Text    string
	IsMatch bool
}

func (v *visit) search() error {
	first := v.here.Without(beforeParam)
	page := searchPage{Words: strings.TrimSpace(v.param("q")), Toggles: []link{toggle(first, "tools", "Tools"), toggle(first, "thinking", "Thinking")}}
	pattern, err := conversation.CompileWords(page.Words)
	if page.Words == "" {
		return v.show("search", "Search", page)
	} else if err != nil {
		return badAddress{err}
	}
	const matchesPerPage = 40
	search := conversation.Search{Pattern: pattern, Voices: transcript.Voices(v.param("tools") != "", v.param("thinking") != ""), Enough: 1000}
	if text := v.param(beforeParam); text != "" && search.Before.UnmarshalText([]byte(text)) != nil {
		return badAddress{fmt.Errorf("%q is not a time", text)}
	}
	findings, err := v.Reader.Search(v.ctx, v.request, search, matchesPerPage)
	if err != nil {
		return err
	}
	found, before := findings.Page()
	if !before.IsZero() {
		page.Older = new(v.here.With(beforeParam, before.UTC().Format(time.RFC3339Nano)))
	}
	if v.period() != allDays {
		page.AllTime = new(first.Without("since", "until").With(periodParam, allDays))
	}
	page.Summary = render.Counted(findings.Total, "message")
	if !findings.CutAt.IsZero() {
		page.Summary = "More than " + page.Summary
	}
	page.Results, page.Skipped = v.results(found, pattern), findings.Skipped
	return v.show("search", page.Words, page)
}

func toggle(a address, name, text string) link {
	if a.values.Has(name) {
		return link{text, a.Without(name), true}
	}
	return link{text, a.With(name, "true"), false}
}

// results gathers matches by session, newest first.
func (v *visit) results(found []conversation.Found, pattern *conversation.Pattern) (results []result) {
	for _, f := range slices.Backward(found) {
		i := slices.IndexFunc(results, func(r result) bool { return r.SessionID == f.SessionID })
		if i < 0 {
			i, results = len(results), append(results, result{Session: f.Session, Address: v.sessionAddress(f.SessionID, "")})
		}
		m := match{At: v.minute(f.At), Speaker: strings.ReplaceAll(string(f.Voice), "_", " "), IsRewound: f.IsRewound()}
		m.Address = lineAddress(v.sessionAddress(f.SessionID, f.AgentID), f.Address)
		snippet, end := render.Line(f.Before+f.Match+f.After), 0
		for _, span := range pattern.Spans(snippet) {
			m.Runs, end = append(m.Runs, run{snippet[end:span[0]], false}, run{snippet[span[0]:span[1]], true}), span[1]
		}
		m.Runs = append(m.Runs, run{Text: snippet[end:]})
		results[i].Matches = append(results[i].Matches, m)
	}
	return results
}

func (v *visit) minute(at time.Time) string {
	return at.In(v.request.Location()).Format(render.MinuteLayout)
}
