package web

import (
	"fmt"
	"reflect"
	"sync"
	"time"

	"github.com/cclake/cclake/internal/ask"
)

// A memo keeps small answers for as long as they hold, so that the parts and the pages of one thing share them.
type memo struct {
	mutex   sync.Mutex
	epoch   string
	answers map[string]any
	weight  int
}

// remember returns the answer that has some key and type, or else computes it. Callers must not change it.
func (v *visit) remember[T any](key any, compute func() (T, error)) (T, error) {
	// A filter such as 7d means other days tomorrow.
	epoch := v.version + time.Now().In(v.request.Location()).Format(time.DateOnly)
	name := fmt.Sprintf("%v %#v", reflect.TypeFor[T](), key)
	if known, ok := v.memo.get(epoch, name).(T); ok {
		return known, nil
	}
	answer, err := compute()
	if err == nil {
		v.memo.put(epoch, name, answer)
	}
	return answer, err
}

func (m *memo) get(epoch, name string) any {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.epoch != epoch {
		m.epoch, m.answers, m.weight = epoch, map[string]any{}, 0
	}
	return m.answers[name]
}

func (m *memo) put(epoch, name string, answer any) {
	const mostWeight, leastWeight = 50_000, 250 // some ten megabytes, and 200 answers
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.epoch != epoch {
		return
	}
	if m.weight > mostWeight {
		clear(m.answers)
		m.weight = 0
	}
	m.answers[name] = answer
	m.weight += max(leastWeight, weightOf(answer))
}

// weightOf is the size of an answer in rows.
func weightOf(answer any) int {
	if c, ok := answer.(ask.Conversation); ok {
		return len(c.Turns) + len(c.Subagents)
	}
	if list := reflect.ValueOf(answer); list.Kind() == reflect.Slice {
		return list.Len()
	}
	return 1
}

// all is ask.Reader.Builtin, remembered.
func (v *visit) all[T any](request ask.Request) ([]T, error) {
	return v.remember(request, func() ([]T, error) { return v.Reader.Builtin[T](v.ctx, request) })
}

// meanwhile starts work, and returns a function that waits for its result. DuckDB plans
// a query on one core, so a page is quicker if it asks several at once.
func (v *visit) meanwhile[T any](work func() (T, error)) func() (T, error) {
	result := sync.OnceValues(work)
	v.helpers.Go(func() { _, _ = result() })
	return result
}
