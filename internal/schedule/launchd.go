package schedule

import (
	"context"
	"fmt"
	"html"
	"os"
	"regexp"
)

const agentLabel = "com.github.cclake.snapshot"

// launchd makes up for a time that the Mac slept through, and RunAtLoad for one
// at which it was off.
const agentPlist = `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key><string>` + agentLabel + `</string>
  <key>ProgramArguments</key>
  <array>
%s  </array>
  <key>EnvironmentVariables</key>
  <dict>
%s  </dict>
  <key>StartCalendarInterval</key>
  <dict><key>Hour</key><integer>3</integer><key>Minute</key><integer>17</integer></dict>
  <key>RunAtLoad</key><true/>
  <key>StandardErrorPath</key><string>%s</string>
</dict>
</plist>
`

// launchd runs a launch agent of the user's.
type launchd struct{}

func (launchd) Name() string { return "launchd" }
func (launchd) When() string { return "at 03:17 or on waking after that, and at each login" }

func (l launchd) Text(job Job) string {
	var environment string
	for _, variable := range job.Env {
		environment += fmt.Sprintf("    <key>%s</key><string>%s</string>\n", variable.Name, html.EscapeString(variable.Value))
	}
	log := belowHome("Library", "Logs", "cclake.log")
	return fmt.Sprintf(agentPlist, l.arguments(job.Program)+l.arguments(job.Args...), environment, html.EscapeString(log))
}

func (launchd) arguments(words ...string) (text string) {
	for _, word := range words {
		text += "    <string>" + html.EscapeString(word) + "</string>\n"
	}
	return text
}

var agentProgram = regexp.MustCompile(`<array>\s*<string>([^<]*)`)

func (launchd) program(text string) string {
	return html.UnescapeString(firstGroup(agentProgram, text))
}

func (l launchd) Install(ctx context.Context, job Job) error {
	return files{agentPath(): l.Text(job)}.install(func() error {
		unloadAgent(ctx)
		_, err := run(ctx, "", "launchctl", "bootstrap", userDomain(), agentPath())
		return err
	})
}

func (launchd) Remove(ctx context.Context) error {
	unloadAgent(ctx)
	return files{agentPath(): ""}.write()
}

func (launchd) installed(context.Context) (string, error) { return readIfThere(agentPath()) }

// unloadAgent has no error to give: launchctl fails if the agent is not loaded.
func unloadAgent(ctx context.Context) {
	_, _ = run(ctx, "", "launchctl", "bootout", userDomain()+"/"+agentLabel)
}

func userDomain() string { return fmt.Sprintf("gui/%d", os.Getuid()) }
func agentPath() string  { return belowHome("Library", "LaunchAgents", agentLabel+".plist") }
