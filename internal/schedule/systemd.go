package schedule

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/cclake/cclake/internal/config"
)

const (
	serviceName = "cclake-snapshot.service"
	timerName   = "cclake-snapshot.timer"

	timerUnit = `[Unit]
Description=Archive Claude Code transcripts every night

[Timer]
OnCalendar=*-*-* 03:17:00
Persistent=true

[Install]
WantedBy=timers.target
`
	serviceUnit = `[Unit]
Description=Archive Claude Code transcripts

[Service]
Type=oneshot
Nice=10
%sExecStart=:%s
`
)

// systemd runs a user timer. The colon after ExecStart keeps a $ as it is.
type systemd struct{}

func (systemd) Name() string { return "systemd" }
func (systemd) When() string {
	return "at 03:17, or on waking or logging in after that (`loginctl enable-linger` keeps it running while you are logged out)"
}

func (s systemd) Text(job Job) string {
	return fmt.Sprintf("# %s\n%s\n# %s\n%s", unitPath(serviceName), s.service(job), unitPath(timerName), timerUnit)
}

func (s systemd) service(job Job) string {
	var environment string
	for _, variable := range job.Env {
		environment += "Environment=" + strings.TrimSpace(s.arguments(variable.Name+"="+variable.Value)) + "\n"
	}
	return fmt.Sprintf(serviceUnit, environment, strings.TrimSpace(s.arguments(job.Program)+s.arguments(job.Args...)))
}

var unitEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, `%`, `%%`)

func (systemd) arguments(words ...string) (text string) {
	for _, word := range words {
		if !plainWord.MatchString(word) {
			word = `"` + unitEscapes.Replace(word) + `"`
		}
		text += word + " "
	}
	return text
}

var unitProgram = regexp.MustCompile(`ExecStart=:"?(.*?)"? snapshot --archive `)

func (systemd) program(text string) string {
	return strings.ReplaceAll(firstGroup(unitProgram, text), "%%", "%")
}

func (s systemd) Install(ctx context.Context, job Job) error {
	if strings.ContainsAny(job.Program, `"'\`) {
		return fmt.Errorf("systemd runs no program with a quote or a backslash in its path: move %s, or use --scheduler cron", job.Program)
	}
	return files{unitPath(serviceName): s.service(job), unitPath(timerName): timerUnit}.install(func() error {
		if err := systemctl(ctx, "daemon-reload"); err != nil {
			return err
		}
		return systemctl(ctx, "enable", "--now", timerName)
	})
}

func (systemd) Remove(ctx context.Context) error {
	if err := systemctl(ctx, "disable", "--now", timerName); err != nil {
		return err
	}
	if err := (files{unitPath(serviceName): "", unitPath(timerName): ""}).write(); err != nil {
		return err
	}
	return systemctl(ctx, "daemon-reload")
}

// installed goes by the file, since systemctl has no bus to ask under cron or ssh.
func (systemd) installed(context.Context) (string, error) { return readIfThere(unitPath(serviceName)) }

func systemctl(ctx context.Context, args ...string) error {
	_, err := run(ctx, "", "systemctl", append([]string{"--user"}, args...)...)
	return err
}

func unitPath(name string) string { return filepath.Join(config.BaseDir(), "systemd", "user", name) }
