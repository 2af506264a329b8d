package queries

import (
	"path/filepath"
	"strings"

	"github.com/cclake/cclake/etl/typed"
)

// ProjectPath resolves a --project that names a folder from here, as "." does,
// to that folder and what is below it. Any other text is returned as it is.
func ProjectPath(text string) string {
	if absolute, err := filepath.Abs(text); err == nil && typed.BeginsWithDots(text) {
		return strings.TrimSuffix(filepath.ToSlash(absolute), "/") + "/"
	}
	return text
}
