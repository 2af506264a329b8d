package queries

import (
	"path/filepath"
	"strings"
)

// ProjectPath resolves a --project that names a folder from here, as "." does,
// to that folder and what is below it. Any other text is returned as it is.
func ProjectPath(text string) string {
	first, _, _ := strings.Cut(filepath.ToSlash(text), "/")
	if absolute, err := filepath.Abs(text); err == nil && (first == "." || first == "..") {
		return strings.TrimSuffix(filepath.ToSlash(absolute), "/") + "/"
	}
	return text
}
