package ask_test

import (
	"strings"
	"testing"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/internal/ask"
)

func TestExplainEndsWithTheBestSavingOfAnyLever(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	session := h.Session("lock")
	session.Result(session.Call(reply{Write5m: 1000}, "Read", etltest.Fields{"file_path": "/yarn.lock"}), strings.Repeat("abc", 20_000))
	session.Reply(reply{Read: 1000, Write5m: 20_000})

	e, err := newReader(t, h).Explain(t.Context(), ask.Request{}, "lock")
	check(t, err)
	if best := e.BestSaving; best == nil || best.Change != "Keep Read results short for /yarn.lock" {
		t.Errorf("got %+v", best)
	}
}
