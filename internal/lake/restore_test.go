package lake_test

import (
	"context"
	"testing"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/restore"
)

func TestRestoreSparesAFileThatAppearsMeanwhile(t *testing.T) {
	t.Parallel()
	m := newMachine(t, "desk")
	s := m.Session("s")
	s.Prompt("archived")
	m.check(m.ingest())
	m.Remove(s.Path)
	reader := m.reader()
	fetch := func(ctx context.Context, entries []*archive.Entry, visit func(int, []byte, error) error) error {
		m.Write(s.Path, "live")
		return reader.Fetch(ctx, entries, visit)
	}
	result, err := restore.Write(t.Context(), m.Dir, reader.Index, fetch, restore.Choose(reader.Index), false)
	if got := m.sources()[s.Path]; err != nil || got != "live" || len(result.Existing) != 1 || result.Files != 0 {
		t.Errorf("the file holds %q after %+v, %v", got, result, err)
	}
}
