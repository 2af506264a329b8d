package web

import (
	"net/http"
	"slices"
)

// A later is a slow part of a page. The browser gets all that comes before it at once.
type later[T any] struct {
	v    *visit
	work func() (T, error)
	// deferred, if set, leads to the page with this part, which is left out here.
	deferred string
}

// partParam names the slow parts that a page about very many requests is to have.
const partParam = "_part"

// later leaves out a part about very many requests. A link leads to it, which the script follows.
func (v *visit) later[T any](name string, requests int64, work func() (T, error)) later[T] {
	l, wanted := later[T]{v: v, work: work}, v.here.values[partParam]
	if requests >= v.manyRequests && !slices.Contains(wanted, name) {
		l.deferred = v.here.With(partParam, append(slices.Clip(wanted), name)...).String() + "#" + name
	}
	return l
}

// An outcome is a later's value, or why there is none.
type outcome[T any] struct {
	Value    T
	Deferred string
	Problem  error
}

// Wait is for the template to call.
func (l later[T]) Wait() outcome[T] {
	if l.deferred != "" {
		return outcome[T]{Deferred: l.deferred}
	}
	_ = http.NewResponseController(l.v.w).Flush() // a browser that has gone fails the next write
	value, err := l.work()
	if err != nil {
		return outcome[T]{Problem: err}
	}
	return outcome[T]{Value: value}
}
