package transcript

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestALabelIsAProgramAndNeverAnArgument(t *testing.T) {
	for command, want := range map[string]string{
		`go test ./... -run secret`:                    "go test",
		`go secret`:                                    "go",
		`echo secret`:                                  "echo",
		`make secret`:                                  "make",
		`npm run secret`:                               "npm run",
		`git -C /secret -c a=secret log`:               "git log",
		`git; status`:                                  "git",
		`cd "/a b" && cd c; git diff | head`:           "git diff",
		`TOKEN=secret curl secret.org`:                 "curl",
		`A="x secret y" B='a secret' C=\ secret ssh h`: "ssh",
		`A=$(cat "a b" secret) B=${X:-a secret} env`:   "",
		"A=`cat secret` B=(a secret) ls":               "ls",
		`A="$(echo "x secret")" ls`:                    "ls",
		`export A=secret && source secret && pytest`:   "pytest",
		"# secret\n  /usr/bin/python3 - <<E\nsecret":   "python3",
		"cd a \\\n  && ./run.sh secret":                "run.sh",
		`cd a 2>&1 && ls`:                              "ls",
		`cd a &> secret && ls`:                         "ls",
		`(cd web && yarn secret)`:                      "yarn",
		`sudo timeout 30s docker ps`:                   "docker ps",
		`sudo -u secret ls`:                            "",
		`sleep 1&& secret`:                             "sleep",
		`"C:\Program Files\Git\git.exe" secret`:        "git.exe",
		`$SECRET run`:                                  "",
		`> /tmp/secret ls`:                             "",
		`https://example.com/secret`:                   "",
		`A="never closed secret`:                       "",
		``:                                             "",
	} {
		if got := programOf([]byte(command)); got != want {
			t.Errorf("%q gave %q, want %q", command, got, want)
		}
	}
}

func TestAnyCommandHasALabelOfAtMostTwoWords(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		command := rapid.StringMatching("(git|cd|a|A=|[ \"'`$(){}\\\\&;|#:<>/\n]){0,20}").Draw(t, "command")
		if got := programOf([]byte(command)); strings.Count(got, " ") > 1 || strings.ContainsAny(got, "=\"'$\n") {
			t.Errorf("gave %q", got)
		}
	})
}
