package cli

import (
	"strings"

	"github.com/hbollon/go-edlib"
)

// Nearest finds the name that typed is most likely a slip for: one a few
// edits away, or failing that one that contains it.
func Nearest(typed string, names []string) (index int, ok bool) {
	typed = strings.ToLower(typed)
	limit := min(len(typed)/2, 2+len(typed)/10)
	for i, name := range names {
		if distance := edlib.OSADamerauLevenshteinDistance(typed, strings.ToLower(name)); distance <= limit {
			index, ok, limit = i, true, distance-1
		}
	}
	for i, name := range names {
		if !ok && len(typed) > 1 && strings.Contains(strings.ToLower(name), typed) {
			return i, true
		}
	}
	return index, ok
}
