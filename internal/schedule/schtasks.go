package schedule

import (
	"context"
	"errors"
	"fmt"
	"html"
	"os"
	"os/exec"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/cclake/cclake/etl/userinput"
)

// StartWhenAvailable makes up for a time at which the machine was asleep or off.
// Left to its defaults, a task would not run on a laptop's battery.
const taskXML = `<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <RegistrationInfo><Description>Archive Claude Code transcripts every night</Description></RegistrationInfo>
  <Triggers>
    <CalendarTrigger>
      <StartBoundary>2026-01-01T03:17:00</StartBoundary>
      <ScheduleByDay><DaysInterval>1</DaysInterval></ScheduleByDay>
    </CalendarTrigger>
  </Triggers>
  <Principals>
    <Principal id="Author"><LogonType>InteractiveToken</LogonType></Principal>
  </Principals>
  <Settings>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <StartWhenAvailable>true</StartWhenAvailable>
  </Settings>
  <Actions Context="Author">
    <Exec>
      <Command>"%s"</Command>
      <Arguments>%s</Arguments>
    </Exec>
  </Actions>
</Task>
`

// schtasks runs a task of Windows' Task Scheduler. A task cannot set variables,
// and has those of the user's account.
type schtasks struct{}

func (schtasks) Name() string { return "schtasks" }
func (schtasks) When() string { return "at 03:17, or on waking or logging in after that" }

func (s schtasks) Text(job Job) string {
	return fmt.Sprintf(taskXML, xmlEscapes.Replace(job.Program), strings.TrimSpace(s.arguments(job.Args...)))
}

var (
	xmlEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	// On a command line of Windows, backslashes are doubled only before a quote.
	innerQuote      = regexp.MustCompile(`(\\*)"`)
	lastBackslashes = regexp.MustCompile(`\\+$`)
)

func (schtasks) arguments(words ...string) (text string) {
	for _, word := range words {
		if !plainWord.MatchString(word) {
			word = innerQuote.ReplaceAllString(word, `$1$1\"`)
			word = `"` + lastBackslashes.ReplaceAllString(word, `$0$0`) + `"`
		}
		text += xmlEscapes.Replace(word) + " "
	}
	return text
}

var taskProgram = regexp.MustCompile(`<Command>"([^<]*)"`)

func (schtasks) program(text string) string {
	return html.UnescapeString(firstGroup(taskProgram, text))
}

// A task has no way to escape a variable.
var taskVariable = regexp.MustCompile(`%[^%\\\s]+%`)

func (s schtasks) Install(ctx context.Context, job Job) error {
	text := s.Text(job)
	if variable := taskVariable.FindString(text); variable != "" {
		return fmt.Errorf("it would take %s for a variable: use a name without it", variable)
	}
	content, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		return err
	}
	return files{taskPath(): content}.install(func() error {
		_, err := run(ctx, "", "schtasks", "/Create", "/TN", taskName(), "/XML", taskPath(), "/F")
		return err
	})
}

func (schtasks) Remove(ctx context.Context) error {
	if _, err := run(ctx, "", "schtasks", "/Delete", "/TN", taskName(), "/F"); err != nil {
		return err
	}
	return files{taskPath(): ""}.write()
}

// installed reads the file that the task was made from, since schtasks prints in
// the console's code page and language. It asks only whether the task is still there.
func (schtasks) installed(ctx context.Context) (string, error) {
	content, err := readIfThere(taskPath())
	if content == "" {
		return "", err
	}
	_, err = run(ctx, "", "schtasks", "/Query", "/TN", taskName())
	if errors.As(err, new(*exec.ExitError)) {
		return "", nil
	}
	return userinput.Text([]byte(content)), err
}

// taskName has the user's name, since all users' tasks are in one list.
func taskName() string { return "cclake-snapshot-" + os.Getenv("USERNAME") }
func taskPath() string { return belowHome("AppData", "Local", "cclake", "task.xml") }
