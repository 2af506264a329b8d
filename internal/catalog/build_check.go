package catalog

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/schema"
)

var (
	leadingComment = regexp.MustCompile(`^(--.*\n)*`)
	commentMarks   = regexp.MustCompile(`\s*--\s*`)
)

// Check runs the data checks, each of which selects offending rows. For one that
// fails it returns its comment, which says what such a row means.
func Check(ctx context.Context, db *duck.DB) (failures []string, err error) {
	for _, file := range schema.Names("checks/*.sql") {
		check := strings.TrimSuffix(strings.TrimSpace(schema.File(file)), ";")
		var offenders int64
		if err := db.QueryRow(ctx, "select count(*) from ("+check+")").Scan(&offenders); err != nil {
			return nil, fmt.Errorf("schema/%s: %w", file, err)
		}
		if offenders > 0 {
			meaning := commentMarks.ReplaceAllString(leadingComment.FindString(check), " ")
			failures = append(failures, fmt.Sprintf("%s (schema/%s: %d rows)", strings.TrimSpace(meaning), file, offenders))
		}
	}
	return failures, nil
}

// Fingerprints returns a hash of the rows of each stored table, whatever their order.
// It leaves out the prices, which may have changed since, and have a check of their own.
func Fingerprints(ctx context.Context, db *duck.DB) (map[string]string, error) {
	fingerprints := map[string]string{}
	for _, s := range Statements(sessionTables, appendedTables) {
		var fingerprint string
		if err := db.QueryRow(ctx, "select sum(hash(*columns(lambda name: not ends_with(name, '_price'))))::varchar from "+s.Name).Scan(&fingerprint); err != nil {
			return nil, err
		}
		fingerprints[s.Name] = fingerprint
	}
	return fingerprints, nil
}
