package schema_test

import (
	"path/filepath"
	"testing"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/schema/schematest"
)

func TestAnArchivesPathIsNotTakenForSQL(t *testing.T) {
	t.Parallel()
	h := etltest.NewHistory(t)
	h.Session("a").Prompt("hello")
	a := archive.At(filepath.Join(t.TempDir(), "create temp view of it's [files]"))
	db := schematest.OpenArchive(t, schematest.Snapshot(t, a, etl.Options{Sources: h.Sources(), Machine: "desk"}))
	schematest.Expect(t, db, "select text from messages", row{"hello"})
}
