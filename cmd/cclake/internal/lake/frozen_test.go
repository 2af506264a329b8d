package lake_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/etltest"
)

// The frozen archive must never be made again: it stands for what users have
// stored. It has an append in mid-line, a rewrite, a move, a subagent, an empty
// and a binary file, git history and a tombstone.
func TestFormat1StillOpens(t *testing.T) {
	t.Parallel()
	frozen := filepath.Join("..", "..", "..", "..", "testdata", "format-1")
	m := newMachine(t, "heir")
	m.check(os.CopyFS(m.lake.Archive.Path(archive.RawDir), os.DirFS(filepath.Join(frozen, archive.RawDir))))
	m.expectRestored(etltest.Tree(t, filepath.Join(frozen, "projects")))

	m.snapshot()
	m.expect("select count(*), sum(output_tokens), sum(cost_usd) from requests", row{6, 654321, 6000*4e-6 + 654321*20e-6})
	m.expect("select agent_type, instruction_chars from threads where session_id = 's1' order by depth", row{"main", 23}, row{"Explore", 0})
	m.expect("select text from messages where session_id in ('s1', 's3') order by sent_at",
		row{"Hello."}, row{"Half written."}, row{"規則"}, row{"xxxxxxxxx"})
	m.expectSound()

	m.Session("s3").Prompt("swordfish")
	m.snapshot()
	m.expectNoTrace("swordfish")
}
