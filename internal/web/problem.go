package web

import (
	"errors"
	"net/http"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/notebooks/prose"
)

// badAddress is a mistake in a parameter of the site's own.
type badAddress struct{ error }

var errNoPage = errors.New("there is no page at this address")

// A problem is a page that says why there is no other.
type problem struct {
	Title, Detail, Advice string
	// IsOfArchive says that a snapshot may mend it.
	IsOfArchive bool
	status      int
}

func (v *visit) explain(err error) problem {
	p := problem{Detail: prose.Sentence(err.Error())}
	switch {
	case errors.Is(err, errNoPage), errors.As(err, new(ask.NotFoundError)):
		p.Title, p.status = "Not found", http.StatusNotFound
	case errors.As(err, new(badAddress)), errors.As(err, new(ask.RequestError)):
		p.Title, p.status = "That cannot be asked", http.StatusBadRequest
	case v.Reader.IsChanging():
		p.Title, p.status = "The archive is being rewritten", http.StatusServiceUnavailable
		p.Advice = "This page tries again every few seconds."
	default:
		p.Title, p.status = "That did not work", http.StatusInternalServerError
		p.Advice, p.IsOfArchive = "A snapshot mends the catalog. If that does not help, `cclake verify` says what is damaged.", true
	}
	return p
}

func (v *visit) fail(err error) {
	if v.ctx.Err() != nil {
		return
	}
	if v.hasBegun {
		panic(http.ErrAbortHandler) // so that half a page or half a download does not pass for a whole one
	}
	p := v.explain(err)
	if p.status == http.StatusServiceUnavailable {
		v.w.Header().Set("Refresh", "3")
	}
	_ = v.showWithStatus(p.status, "problem", p.Title, p)
}

// snapshot takes one, and goes back to the overview.
func (v *visit) snapshot() error {
	defer unlimitHeap()()
	if err := v.Snapshot(v.ctx); err != nil {
		return err
	}
	http.Redirect(v.w, v.r, v.filters.String(), http.StatusSeeOther)
	return nil
}
