package schema_test

import (
	"path/filepath"
	"testing"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/internal/catalog"
	"github.com/cclake/cclake/internal/prices"
	"github.com/cclake/cclake/schema/schematest"
)

func TestAnArchivesPathIsNotTakenForSQL(t *testing.T) {
	if testing.Short() {
		t.Skip("is left to the full run")
	}
	t.Parallel()
	h := etltest.NewHistory(t)
	h.Session("a").Prompt("hello")
	a := archive.At(filepath.Join(t.TempDir(), "create temp view of it's [files]"))
	in := schematest.Snapshot(t, a, etl.Options{Sources: h.Sources(), Machine: "desk"})
	built, err := catalog.BuildInMemory(t.Context(), in, prices.Builtin())
	if err != nil {
		t.Fatal(err)
	}
	defer built.Close()
	schematest.Expect(t, built, "select text from messages", row{"hello"})
	schematest.Expect(t, schematest.OpenArchive(t, in), "select text from messages", row{"hello"})
}
