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

// editDistance counts the letters added, dropped, replaced or swapped.
func editDistance(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-2][j-2])
			default:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
			}
		}
	}
	return d[len(a)][len(b)]
}
