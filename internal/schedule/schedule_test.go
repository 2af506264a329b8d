package schedule

import (
	"encoding/xml"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

var awkward = []string{"plain", "two words", "100%", `\%`, `a\\b\`, "it's", `"$HOME"`, "`id`; #", "~", "<&>", "日本語", "a=b", ""}

// asCronDoes returns the command that cron gives the shell. Debian's also takes
// two backslashes for one.
func asCronDoes(line string, isDebian bool) string {
	escapes := []string{`\%`, "%", "%", "\n", `\\`, `\\`}
	if isDebian {
		escapes[5] = `\`
	}
	command, _, _ := strings.Cut(strings.NewReplacer(escapes...).Replace(strings.SplitN(line, " ", 6)[5]), "\n")
	return command
}

func TestCronPassesEveryWordAsItIs(t *testing.T) {
	if !isOnPath("/bin/sh") {
		t.Skip("no shell")
	}
	job := Job{
		Program: "/bin/sh",
		Args:    append([]string{"-c", `printf '%s\n' "$PLACE" "$@"`, "sh"}, awkward...),
		Env:     []Variable{{"PLACE", `50% of C:\it's`}},
	}
	for _, isDebian := range []bool{false, true} {
		got, err := exec.CommandContext(t.Context(), "sh", "-c", asCronDoes(cron{}.Text(job), isDebian)).Output()
		if want := job.Env[0].Value + "\n" + strings.Join(awkward, "\n") + "\n"; err != nil || string(got) != want {
			t.Errorf("got %q, %v\nwant %q", got, err, want)
		}
	}
}

func TestLaunchdPassesEveryWordAsItIs(t *testing.T) {
	var plist struct {
		Words []string `xml:"dict>array>string"`
	}
	err := xml.Unmarshal([]byte(launchd{}.Text(Job{Program: awkward[0], Args: awkward[1:]})), &plist)
	if err != nil || !slices.Equal(plist.Words, awkward) {
		t.Errorf("got %q, %v", plist.Words, err)
	}
}

func TestATaskIsXMLWithACommandLineOfWindows(t *testing.T) {
	var task struct {
		Command   string `xml:"Actions>Exec>Command"`
		Arguments string `xml:"Actions>Exec>Arguments"`
	}
	_, body, _ := strings.Cut(schtasks{}.Text(Job{Program: `C:\R&D\cclake.exe`, Args: []string{"-q", `D:\my lake\`, `<a\"b>`}}), "\n")
	err := xml.Unmarshal([]byte(body), &task)
	if err != nil || task.Command != `"C:\R&D\cclake.exe"` || task.Arguments != `-q "D:\my lake\\" "<a\\\"b>"` {
		t.Errorf("got %+v, %v", task, err)
	}
}

func TestSystemdQuotesWordsAndSpecifiers(t *testing.T) {
	got := systemd{}.service(Job{Program: "/my bin/cclake", Args: []string{"100%h", `a\"b`, "$HOME", ";"}, Env: []Variable{{"HOME", "/50% off"}}})
	want := `Environment="HOME=/50%% off"` + "\n" + `ExecStart=:"/my bin/cclake" "100%%h" "a\\\"b" "$HOME" ";"` + "\n"
	if !strings.HasSuffix(got, want) {
		t.Errorf("got\n%swant it to end in\n%s", got, want)
	}
}

func TestAnInstallationTellsAPathFromALongerOne(t *testing.T) {
	for _, s := range schedulers {
		installed := Installation{s, s.Text(Job{Program: "/bin/cclake", Args: []string{"--archive", "/lake2", "--quiet"}})}
		if !installed.Has("--archive", "/lake2") || installed.Has("--archive", "/lake") {
			t.Errorf("%s confuses /lake and /lake2", s.Name())
		}
	}
}

func TestTheProgramIsReadBackFromAJob(t *testing.T) {
	for _, s := range schedulers {
		for _, program := range []string{"/gone/cclake", "/my bin/50% & 日本語/cclake", `/it's a\b/cclake`} {
			if s == (systemd{}) && strings.Contains(program, "'") {
				continue // Install refuses it
			}
			text := s.Text(Job{Program: program, Args: []string{"snapshot", "--archive", "/my lake"}, Env: []Variable{{"HOME", "/my home"}}})
			if got := (Installation{s, text}).MissingProgram(); got != program {
				t.Errorf("%s: got %q, want %q", s.Name(), got, program)
			}
		}
	}
}

func TestAJobWithALineBreakIsRefused(t *testing.T) {
	if (Job{Program: "/bin/cclake", Args: []string{"a\n* * * * * b"}}).Check() == nil {
		t.Error("accepted")
	}
}
