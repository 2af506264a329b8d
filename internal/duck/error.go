package duck

import "strings"

// Error is an error from DuckDB. Its message can take several lines, the last
// of which point at a position in the SQL.
type Error struct{ Message string }

func (e *Error) Error() string {
	if first, _, _ := strings.Cut(e.Message, "\n"); IsOutOfMemory(e) {
		return first + ": ask for less, or raise memory_limit in your own SQL"
	}
	return strings.TrimRight(e.Message, "\n ")
}

// Refusal returns the reason if a statement refused its input, as SQL's error() does.
func (e *Error) Refusal() (reason string, ok bool) {
	reason, ok = strings.CutPrefix(e.Message, "Invalid Input Error: ")
	reason, _, _ = strings.Cut(reason, "\n")
	return reason, ok
}
