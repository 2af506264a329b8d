package schedule

import (
	"context"
	"errors"
	"os/exec"
	"regexp"
	"strings"
)

// cronMark ends the job's line, as a comment to the shell, and tells it from the user's own.
const cronMark = "# cclake schedule"

// cron never makes up for a missed run, so it is asked for one every hour.
type cron struct{}

func (cron) Name() string { return "cron" }
func (cron) When() string {
	return "every hour, since cron skips a run that the machine sleeps through"
}

func (c cron) Text(job Job) string {
	line := "17 * * * * "
	for _, variable := range job.Env {
		line += variable.Name + "=" + c.arguments(variable.Value)
	}
	return line + c.arguments(job.Program) + c.arguments(job.Args...) + cronMark + "\n"
}

var (
	plainWord = regexp.MustCompile(`^[\w/.,:@+-]+$`)
	// Cron ends a command at a bare %. Crons differ on two backslashes in a row,
	// so none is ever followed by another.
	cronEscapes = strings.NewReplacer(`'`, `'"'"'`, `%`, `'\%'`, `\`, `\''`)
)

func (cron) arguments(words ...string) (text string) {
	for _, word := range words {
		if !plainWord.MatchString(word) {
			word = "'" + cronEscapes.Replace(word) + "'"
		}
		text += word + " "
	}
	return text
}

var (
	cronProgram = regexp.MustCompile(`((?:[^\s'"]|'[^']*'|"[^"]*")+) snapshot --archive `)
	shellQuotes = regexp.MustCompile(`'([^']*)'|"([^"]*)"|\\(%)`)
)

func (cron) program(text string) string {
	return shellQuotes.ReplaceAllString(firstGroup(cronProgram, text), "$1$2$3")
}

func (c cron) Install(ctx context.Context, job Job) error { return c.replace(ctx, c.Text(job)) }
func (c cron) Remove(ctx context.Context) error           { return c.replace(ctx, "") }

func (c cron) installed(ctx context.Context) (string, error) {
	table, err := c.read(ctx)
	if errors.Is(err, exec.ErrNotFound) {
		return "", nil
	}
	for line := range strings.Lines(table) {
		if isCronJob(line) {
			return line, err
		}
	}
	return "", err
}

// replace puts job where the installed one is, or else at the end.
func (c cron) replace(ctx context.Context, job string) error {
	table, err := c.read(ctx)
	if err != nil {
		return err
	}
	var edited strings.Builder
	for line := range strings.Lines(table) {
		if isCronJob(line) {
			edited.WriteString(job)
			job = ""
		} else {
			edited.WriteString(strings.TrimSuffix(line, "\n") + "\n")
		}
	}
	_, err = run(ctx, edited.String()+job, "crontab", "-")
	return err
}

func isCronJob(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasSuffix(line, cronMark) && !strings.HasPrefix(line, "#")
}

// Having no crontab is an error to `crontab -l`. Any other error must stop an
// edit, which would replace the entries that could not be read.
var noCrontab = regexp.MustCompile(`no crontab|No such file`)

func (cron) read(ctx context.Context) (string, error) {
	table, err := run(ctx, "", "crontab", "-l")
	if failure, ok := errors.AsType[*commandError](err); ok && noCrontab.MatchString(failure.stderr) {
		return "", nil
	}
	return table, err
}
