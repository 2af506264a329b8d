package main

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"runtime"
	"testing"

	"github.com/cclake/cclake/internal/cli"
)

// isSlow leaves a test out of -short. Each snapshot of a new archive takes a second.
func isSlow(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("takes many snapshots")
	}
}

// needProgram skips a slow test that runs another program. In CI, one that is missing is a failure.
func needProgram(t *testing.T, name string) (path string) {
	t.Helper()
	path, err := exec.LookPath(name)
	switch {
	case err != nil && os.Getenv("CI") != "":
		t.Fatal(err)
	case err != nil, testing.Short():
		t.Skipf("needs %s, and is not short", name)
	}
	return path
}

// commandIn prepares a program with nothing of the real user's environment.
func commandIn(t *testing.T, home, program string, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = home
	cmd.Env = []string{"HOME=" + home, "USERPROFILE=" + home, "TMPDIR=" + home, "TZ=UTC", "PATH=" + os.Getenv("PATH")}
	return cmd
}

// An endless result shows that rows stream. Ending it leaves no temporary file.
func TestEndingAnEndlessResult(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs signals")
	}
	for name, c := range map[string]struct {
		end    func(*os.Process, io.ReadCloser) error
		status int
		stderr string
	}{
		"closed pipe": {func(_ *os.Process, out io.ReadCloser) error { return out.Close() }, cli.ExitOK, ""},
		"Ctrl-C": {func(p *os.Process, out io.ReadCloser) error {
			err := p.Signal(os.Interrupt)
			_, drainErr := io.Copy(io.Discard, out)
			return errors.Join(err, drainErr)
		}, cli.ExitInterrupted, "cclake: interrupted\n"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			home := t.TempDir()
			if err := commandIn(t, home, "cclake", "snapshot", "--archive", "lake").Run(); err != nil {
				t.Fatal(err)
			}
			var stderr bytes.Buffer
			cmd := commandIn(t, home, "cclake", "sql", "--archive", "lake", "from range(1000000000000000)")
			cmd.Stderr = &stderr
			out, err := cmd.StdoutPipe()
			if err := errors.Join(err, cmd.Start()); err != nil {
				t.Fatal(err)
			}
			_, err = bufio.NewReader(out).ReadString('\n')
			if err := errors.Join(err, c.end(cmd.Process, out)); err != nil {
				t.Fatal(err)
			}
			_ = cmd.Wait()
			left, _ := os.ReadDir(home)
			if status := cmd.ProcessState.ExitCode(); status != c.status || stderr.String() != c.stderr || len(left) != 1 {
				t.Errorf("exit status %d, standard error %q, and left %v", status, stderr.String(), left)
			}
		})
	}
}
