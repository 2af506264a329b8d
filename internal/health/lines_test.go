package health

import "testing"

func TestBacklogIsUnknownBesideAnUnreadableFile(t *testing.T) {
	t.Parallel()
	var s Status
	s.UnreadableFiles = []string{"a.jsonl: permission denied"}
	if got, want := s.backlog(), "unknown: 1 path cannot be read"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
