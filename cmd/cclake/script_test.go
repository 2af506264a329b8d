package main

import (
	"errors"
	"flag"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite generated docs and the expected output of scripts")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"cclake": main})
}

// scriptCommands are the commands that scripts have beside testscript's own.
// Other test files add to it from init.
var scriptCommands = map[string]func(ts *testscript.TestScript, negated bool, args []string){
	"status": expectStatus,
}

// TestScripts runs the user stories. Each has an empty environment and the home
// folder $WORK/home, so a file `home/.claude/projects/p/s.jsonl` is a transcript.
func TestScripts(t *testing.T) {
	pattern := "*.txtar"
	if testing.Short() {
		pattern = "usage.txtar"
	}
	scripts, _ := filepath.Glob(filepath.Join("..", "..", "testdata", "scripts", pattern))
	testscript.Run(t, testscript.Params{
		Files:               scripts,
		Cmds:                scriptCommands,
		UpdateScripts:       *update,
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			home := filepath.Join(env.WorkDir, "home")
			testdata, err := filepath.Abs(filepath.Join("..", "..", "testdata"))
			env.Setenv("HOME", home)
			env.Setenv("USERPROFILE", home)
			env.Setenv("TZ", "UTC")
			env.Setenv("TESTDATA", testdata)
			return err
		},
	})
}

// expectStatus is `status N PROGRAM ARG...`: exec, with an exact exit status.
func expectStatus(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N PROGRAM ARG...")
	}
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got := 0
	err = ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if got != want {
		ts.Fatalf("exit status %d, want %d", got, want)
	}
}
