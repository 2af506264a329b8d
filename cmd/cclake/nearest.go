package main

import "strings"

// nearest finds the name that typed is most likely a slip for: one a few
// edits away, or failing that one that contains it.
func nearest(typed string, names []string) (index int, ok bool) {
	typed = strings.ToLower(typed)
	limit := min(len(typed)/2, 2+len(typed)/10)
	for i, name := range names {
		if distance := editDistance(typed, strings.ToLower(name)); distance <= limit {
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

func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			replace := diagonal
			if a[i] != b[j] {
				replace++
			}
			diagonal = row[j+1]
			row[j+1] = min(replace, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
