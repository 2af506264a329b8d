package githistory

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
)

type repository struct {
	root string
	// A running `git cat-file` answers requests for blobs.
	catFile  *exec.Cmd
	requests io.WriteCloser
	answers  *bufio.Reader
}

type commit struct {
	id      string
	at      time.Time
	changes map[string]entry
}

// An entry is a path's mode and blob. A deleted path has the mode 000000.
type entry struct{ mode, blob string }

func openRepository(ctx context.Context, dir string) (*repository, error) {
	r := &repository{root: dir}
	top, err := r.output(ctx, "rev-parse", "--show-toplevel", "--show-prefix")
	if err != nil {
		return nil, err
	}
	root, prefix, _ := strings.Cut(strings.TrimSuffix(top, "\n"), "\n")
	if prefix != "" {
		return nil, fmt.Errorf("%s is only a folder of a repository: name %s to read all of it", dir, root)
	}
	r.root = root
	if _, err := r.output(ctx, "rev-parse", "--verify", "HEAD"); err != nil {
		return nil, fmt.Errorf("%s has no commits", dir)
	}

	r.catFile = r.git(ctx, "cat-file", "--batch")
	requests, stdinErr := r.catFile.StdinPipe()
	answers, stdoutErr := r.catFile.StdoutPipe()
	r.requests, r.answers = requests, bufio.NewReader(answers)
	return r, errors.Join(stdinErr, stdoutErr, r.catFile.Start())
}

func (r *repository) close() {
	_ = r.requests.Close()
	_ = r.catFile.Wait() // every answer has been checked already
}

func (r *repository) git(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", append([]string{"-C", r.root}, args...)...)
	// GIT_DIR and similar variables would lead to another repository, and a partial
	// clone would fetch the blobs that it lacks.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "GIT_") })
	cmd.Env = append(cmd.Env, "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none")
	return cmd
}

func (r *repository) output(ctx context.Context, args ...string) (string, error) {
	out, err := r.git(ctx, args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		message, _, _ := bytes.Cut(bytes.TrimPrefix(exit.Stderr, []byte("fatal: ")), []byte("\n"))
		return "", fmt.Errorf("%s: %s", r.root, message)
	}
	return string(out), err
}

// log lists, oldest first, the first commit and those that change an
// instruction file or one of the paths.
func (r *repository) log(ctx context.Context, paths []string) ([]commit, error) {
	log := []string{"log", "--first-parent", "--no-show-signature", "-z", "--format=%H %ct", "HEAD"}
	first, err := r.output(ctx, append(log, "--max-parents=0", "--")...)
	if err != nil {
		return nil, err
	}
	args := slices.Concat(log, []string{
		"--reverse", "--root", "--diff-merges=first-parent", "--raw", "--no-abbrev", "--no-renames", "--",
		":(glob)**/CLAUDE.md", ":(glob)**/CLAUDE.local.md", ":(glob)**/.claude/rules/**/*.md",
	})
	for _, p := range paths {
		args = append(args, ":(literal)"+p)
	}
	rest, err := r.output(ctx, args...)
	if err != nil {
		return nil, err
	}
	commits := parseLog(rest)
	if root := parseLog(first); len(commits) > 0 && commits[0].id != root[0].id {
		commits = append(root, commits...)
	}
	return commits, nil
}

// parseLog reads records of "id time", each followed by pairs of
// ":oldmode mode oldblob blob status" and a path.
func parseLog(log string) []commit {
	var commits []commit
	records := strings.Split(log, "\x00")
	for i := 0; i < len(records); i++ {
		switch fields := strings.Fields(records[i]); len(fields) {
		case 2:
			seconds, _ := strconv.ParseInt(fields[1], 10, 64)
			commits = append(commits, commit{fields[0], time.Unix(seconds, 0).UTC(), map[string]entry{}})
		case 5:
			i++
			commits[len(commits)-1].changes[records[i]] = entry{mode: fields[1], blob: fields[3]}
		}
	}
	return commits
}

func (r *repository) blob(id string) ([]byte, error) {
	var size int
	_, err := fmt.Fprintln(r.requests, id)
	if err == nil {
		_, err = fmt.Fscanf(r.answers, id+" blob %d\n", &size)
	}
	content := make([]byte, size+1) // and the newline after it
	if err == nil {
		_, err = io.ReadFull(r.answers, content)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: cannot read the object %s, which a partial clone may not have: %w", r.root, id, err)
	}
	return content[:size], nil
}
