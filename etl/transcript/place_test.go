package transcript_test

import (
	"strings"
	"testing"

	"github.com/cclake/cclake/etl/transcript"
)

func TestASessionIsFoundAtAnyDepth(t *testing.T) {
	const id = "3f2a0000-0000-4000-8000-000000000001"
	const other, lines, meta = transcript.Other, transcript.Conversation, transcript.AgentMeta
	for _, folder := range []string{"shop", "backup/shop", "old/laptop/shop"} {
		for path, want := range map[string]transcript.Place{
			"ID.jsonl":                                    {Role: lines, SessionID: id},
			"ID.jsonl.superseded-1":                       {Role: lines, SessionID: id},
			"named.jsonl":                                 {Role: lines, SessionID: "named"},
			"agent-a1.jsonl":                              {Role: lines, AgentID: "a1"},
			"ID/subagents/agent-a1.jsonl":                 {Role: lines, SessionID: id, AgentID: "a1"},
			"named/subagents/agent-a1.meta.json":          {Role: meta, SessionID: "named", AgentID: "a1"},
			"ID/subagents/workflows/wf_1/agent-a1.jsonl":  {Role: lines, SessionID: id, AgentID: "a1", WorkflowRunID: "wf_1"},
			"ID/subagents/workflows/wf_1/journal.jsonl":   {Role: other, SessionID: id, WorkflowRunID: "wf_1"},
			"ID/subagents/model-calls/calls.jsonl.record": {Role: lines, SessionID: id, AgentID: "model-calls"},
			"ID/tool-results/rows.jsonl":                  {Role: other, SessionID: id},
			"ID.orphaned-17-a.jsonl":                      {Role: lines, SessionID: id},
			"sessions-index.json":                         {Role: other},
			"named/tool-results/rows.jsonl":               {Role: other, SessionID: "named"},
			"memory/notes.jsonl":                          {Role: other},
		} {
			path = folder + "/" + strings.ReplaceAll(path, "ID", id)
			want.Folder = folder
			if got := transcript.Locate(path); got != want {
				t.Errorf("%s: got %+v, want %+v", path, got, want)
			}
		}
	}
}

func TestOneRepositoryIsOneProject(t *testing.T) {
	for want, directories := range map[string][]string{
		"/home/dev/shop": {
			"/home/dev/shop", "/home/dev/shop/.claude/worktrees/tax", "/home/dev/shop/.worktrees/tax/src", "/home/dev/shop.worktrees/tax",
			"/home/dev/shop/.worktrees/tax/.claude/worktrees/vat",
		},
		`C:\dev\till`:             {`C:\dev\till`, `c:\dev\till`, `c:/dev/till`, `c:\dev\till.worktrees\tax`, `C:\dev\till\.claude\worktrees\tax`},
		"/home/dev/worktrees/tax": {"/home/dev/worktrees/tax"},
		"/srv/.worktrees-old":     {"/srv/.worktrees-old"},
	} {
		for _, directory := range directories {
			if got := transcript.Project(directory); got != want {
				t.Errorf("%s: got %s, want %s", directory, got, want)
			}
		}
	}
}
