package catalog

import (
	"context"
	"fmt"
	"strings"

	"github.com/cclake/cclake/schema"
)

// Check runs the data checks, and returns a sentence for each that fails.
func (db *DB) Check(ctx context.Context) (failures []string, err error) {
	for _, check := range schema.Checks() {
		var offenders int64
		if err := db.QueryRow(ctx, "select count(*) from ("+check.SQL+")").Scan(&offenders); err != nil {
			return nil, fmt.Errorf("%s: %w", check.File, err)
		}
		if offenders > 0 {
			failures = append(failures, fmt.Sprintf("%s (%s: %d rows)", strings.Join(check.Comment, " "), check.File, offenders))
		}
	}
	return failures, nil
}

// Fingerprints returns a hash of the rows of each stored table, whatever their order.
func (db *DB) Fingerprints(ctx context.Context) (map[string]string, error) {
	fingerprints := map[string]string{}
	for _, s := range schema.Tables() {
		var fingerprint string
		if err := db.QueryRow(ctx, "select sum(hash(*columns(*)))::varchar from "+s.Name).Scan(&fingerprint); err != nil {
			return nil, err
		}
		fingerprints[s.Name] = fingerprint
	}
	return fingerprints, nil
}
