package catalog

import "testing"

func TestReadingTextOnlyRaisesTheMemoryLimit(t *testing.T) {
	for before, isKept := range map[string]bool{"100.0 GiB": true, "500.0 MiB": false} {
		db := openInMemory(t)
		for _, sql := range []string{"set memory_limit = " + Literal(before), "select 1 as lines"} {
			if err := db.RunScript(t.Context(), sql, func(*Rows) error { return nil }); err != nil {
				t.Fatal(err)
			}
		}
		var after string
		if err := db.QueryRow(t.Context(), "select current_setting('memory_limit')").Scan(&after); err != nil || (after == before) != isKept {
			t.Errorf("%s became %s, %v", before, after, err)
		}
	}
}
