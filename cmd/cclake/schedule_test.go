package main

import (
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/testscript"
)

func init() { scriptCommands["fake-schedulers"] = fakeSchedulers }

// fakeSchedulers keeps a script from the schedulers of whoever runs the tests.
// The crontab is the file $WORK/crontab, and $WORK/calls logs the other two.
// With $REFUSAL set, all three fail with that message.
func fakeSchedulers(ts *testscript.TestScript, _ bool, _ []string) {
	const (
		refuse  = "#!/bin/sh\n" + `[ -z "$REFUSAL" ] || { echo "$REFUSAL" >&2; exit 1; }` + "\n"
		log     = `echo "${0##*/} $*" >> "$WORK/calls"`
		crontab = `[ "$1" = -l ] || exec cat > "$WORK/crontab"
[ -f "$WORK/crontab" ] || { echo "no crontab for dev" >&2; exit 1; }
cat "$WORK/crontab"`
	)
	dir := ts.MkAbs("fakes")
	ts.Check(os.Mkdir(dir, 0o700))
	for name, script := range map[string]string{"crontab": crontab, "systemctl": log, "launchctl": log} {
		ts.Check(os.WriteFile(filepath.Join(dir, name), []byte(refuse+script+"\n"), 0o700)) //nolint:gosec // it is a program
	}
	ts.Setenv("PATH", dir+string(filepath.ListSeparator)+ts.Getenv("PATH"))
}
