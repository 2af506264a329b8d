package main

import (
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/cclake/cclake/internal/schedule"
)

func init() {
	scriptCommands["fake-schedulers"] = fakeSchedulers
	if root := os.Getenv("FAKE_ROOT"); root != "" { // this is the cclake of a script
		schedule.Root = os.DirFS(root)
	}
}

// fakeSchedulers keeps a script from the schedulers of whoever runs the tests.
// The crontab is the file $WORK/crontab, and $WORK/calls logs the others.
// With $REFUSAL set, all fail with that message. $WORK/root has a running cron and systemd.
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
	for name, script := range map[string]string{"crontab": crontab, "systemctl": log, "launchctl": log, "schtasks": log} {
		ts.Check(os.WriteFile(filepath.Join(dir, name), []byte(refuse+script+"\n"), 0o700)) //nolint:gosec // it is a program
	}
	for process, name := range map[string]string{"1": "systemd", "42": "cron"} {
		ts.Check(os.MkdirAll(ts.MkAbs("root/proc/"+process), 0o700))
		ts.Check(os.WriteFile(ts.MkAbs("root/proc/"+process+"/comm"), []byte(name+"\n"), 0o600))
	}
	ts.Check(os.MkdirAll(ts.MkAbs("root/run/systemd/system"), 0o700))
	ts.Setenv("FAKE_ROOT", ts.MkAbs("root"))
	ts.Setenv("PATH", dir+string(filepath.ListSeparator)+ts.Getenv("PATH"))
}
