package githistory

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

type scratchRepository struct {
	*testing.T
	dir string
}

func newRepository(t *testing.T) scratchRepository {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", "")
	parent, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	r := scratchRepository{t, filepath.Join(parent, "shop")}
	r.write("README", "")
	r.git(1, "init", "-b", "main")
	return r
}

func (r scratchRepository) git(day int, args ...string) {
	cmd := exec.Command("git", append([]string{"-C", r.dir, "-c", "user.name=dev", "-c", "user.email=dev@example.com"}, args...)...)
	cmd.Env = append(os.Environ(), fmt.Sprintf("GIT_COMMITTER_DATE=2026-03-%02dT12:00:00Z", day))
	if out, err := cmd.CombinedOutput(); err != nil {
		r.Fatalf("git %s: %v: %s", args, err, out)
	}
}

func (r scratchRepository) write(name, content string) {
	file := filepath.Join(r.dir, name)
	err := os.MkdirAll(filepath.Dir(file), 0o700)
	if target, isLink := strings.CutPrefix(content, "-> "); err == nil && isLink {
		err = os.Symlink(target, file)
	} else if err == nil {
		err = os.WriteFile(file, []byte(content), 0o600)
	}
	if err != nil {
		r.Fatal(err)
	}
}

// commit takes pairs of a name and its content.
func (r scratchRepository) commit(day int, files ...string) {
	for pair := range slices.Chunk(files, 2) {
		r.write(pair[0], pair[1])
	}
	r.git(day, "add", "-A")
	r.git(day, "commit", "-m", "Change")
}

func (r scratchRepository) expect(want ...string) {
	r.Helper()
	versions, err := Read(r.Context(), r.dir)
	if err != nil {
		r.Fatal(err)
	}
	var got []string
	for _, v := range versions {
		line := fmt.Sprintf("%d %s:", v.CommittedAt.Day(), filepath.Base(v.Folder))
		for _, f := range v.Files {
			line += fmt.Sprintf(" %s=%s", strings.TrimPrefix(f.Path, r.dir+"/"), f.Content)
		}
		got = append(got, line)
	}
	if !slices.Equal(got, want) {
		r.Errorf("got\n%q, want\n%q", got, want)
	}
}

func TestVersionsFollowFilesAndTheirImports(t *testing.T) {
	r := newRepository(t)
	r.commit(1)
	r.commit(2, "CLAUDE.md", "<!-- @README -->\n@docs/a.md `@README`\n", "docs/a.md", "@b.md#top", "docs/b.md", "one @../CLAUDE.md")
	r.commit(3, "README", "no instruction")
	r.commit(4, "docs/b.md", "two")
	r.commit(5, "api/CLAUDE.md", "api")
	r.git(6, "rm", "CLAUDE.md")
	r.commit(6)
	r.expect(
		"1 shop:",
		"2 shop: CLAUDE.md=@docs/a.md `@README` docs/a.md=@b.md#top docs/b.md=one @../CLAUDE.md",
		"4 shop: CLAUDE.md=@docs/a.md `@README` docs/a.md=@b.md#top docs/b.md=two",
		"5 api: api/CLAUDE.md=api",
		"6 shop:",
	)
}

func TestLinksRulesAndDepth(t *testing.T) {
	r := newRepository(t)
	r.commit(1, "CLAUDE.md", "-> AGENTS.md", "AGENTS.md", "@1", "1", "@2", "2", "@3", "3", "@4", "4", "@5", "5", "too deep",
		".claude/rules/always.md", "---\ntitle: x\n---\nalways", ".claude/rules/src.md", "---\npaths:\n  - src/**\n---\nsometimes")
	r.expect("1 shop: .claude/rules/always.md=always CLAUDE.md=@1 1=@2 2=@3 3=@4 4=@5")
}

func TestABranchCountsFromItsMerge(t *testing.T) {
	r := newRepository(t)
	r.commit(1, "CLAUDE.md", "old")
	r.git(2, "checkout", "-b", "side")
	r.commit(2, "CLAUDE.md", "new")
	r.git(3, "checkout", "main")
	r.git(3, "merge", "--no-ff", "-m", "Merge", "side")
	r.expect("1 shop: CLAUDE.md=old", "3 shop: CLAUDE.md=new")
}

func TestNothingOutsideTheRepositoryIsRead(t *testing.T) {
	r := newRepository(t)
	r.write("../secret.md", "secret")
	imports := "@../secret.md @" + filepath.Join(r.dir, "../secret.md") + " @~/secret.md @link.md"
	r.commit(1, "CLAUDE.md", imports, "link.md", "-> ../secret.md")
	r.write("CLAUDE.local.md", "not committed")
	t.Setenv("GIT_DIR", t.TempDir())
	r.expect("1 shop: CLAUDE.md=" + imports)
}

func TestRefusals(t *testing.T) {
	r := newRepository(t)
	r.write("src/a", "")
	for dir, want := range map[string]string{
		r.dir:                       "has no commits",
		filepath.Join(r.dir, "src"): "is only a folder of a repository",
		filepath.Join(r.dir, "no"):  "cannot change to",
	} {
		if _, err := Read(t.Context(), dir); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", dir, err, want)
		}
	}
	r.commit(1)
	r.expect()
}
