package web

import "net/http"

// A later is a slow part of a page. The browser gets all that comes before it at once.
type later[T any] struct {
	v    *visit
	wait func() (T, error)
	// Deferred, if set, leads to the page with this part, which is left out here.
	Deferred string
}

// partParam names the one slow part that a page about very many requests is to have.
const partParam = "_part"

// later leaves out a part about very many requests. A link leads to it, which the script follows.
func (v *visit) later[T any](name string, requests int64, work func() (T, error)) later[T] {
	const manyRequests = 50_000
	l := later[T]{v: v, wait: work}
	if requests >= manyRequests && v.param(partParam) != name {
		l.Deferred = v.here.With(partParam, name).String() + "#" + name
	}
	return l
}

// An outcome is a later's value, or why there is none.
type outcome[T any] struct {
	Value   T
	Problem error
}

// Wait is for the template to call.
func (l later[T]) Wait() outcome[T] {
	_ = http.NewResponseController(l.v.w).Flush() // a browser that has gone fails the next write
	value, err := l.wait()
	return outcome[T]{value, err}
}
