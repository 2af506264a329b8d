//go:build linux

package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/internal/demo"
)

// victim runs the real program on the sample history.
type victim struct {
	t             *testing.T
	home, archive string
	bill          demo.Totals
}

func newVictim(t *testing.T) *victim {
	v := &victim{t: t, home: t.TempDir(), archive: filepath.Join(t.TempDir(), "archive")}
	twoWeeks := demo.Options{Seed: 1, End: time.Now(), SkippedDays: demo.Days - 14}
	var err error
	if v.bill, err = demo.Generate(t.Context(), filepath.Join(v.home, ".claude"), twoWeeks); err != nil {
		t.Fatal(err)
	}
	return v
}

func (v *victim) command(args ...string) *exec.Cmd {
	command := exec.CommandContext(v.t.Context(), "cclake", args...) // TestMain puts it on the PATH
	command.Env = []string{"HOME=" + v.home, "CCLAKE_ARCHIVE=" + v.archive}
	return command
}

func (v *victim) run(args ...string) string {
	v.t.Helper()
	out, err := v.command(args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		v.t.Fatalf("cclake %v: %v\n%s%s", args, err, out, exit.Stderr)
	}
	return string(out)
}

// expectWhole runs one more snapshot, which must leave nothing lost or doubled.
func (v *victim) expectWhole() {
	v.t.Helper()
	v.run("snapshot")
	got := v.run("sql", "--format", "csv", "select count(*) as n, sum(output_tokens) as output from requests")
	if want := fmt.Sprintf("\n%d,%d", v.bill.Requests, v.bill.OutputTokens); !strings.Contains(got, want) {
		v.t.Fatalf("totals are %q, want %q", got, want)
	}
	v.run("verify")
	back := v.t.TempDir()
	v.run("restore", "--to", back)
	if !reflect.DeepEqual(etltest.Tree(v.t, back), etltest.Tree(v.t, filepath.Join(v.home, ".claude"))) {
		v.t.Fatal("the restored files differ from the sources")
	}
}

// CCLAKE_TEST_KILLS=200 runs it for longer.
func TestKillAtAnyMoment(t *testing.T) {
	isSlow(t)
	t.Parallel()
	wanted := 6
	_, _ = fmt.Sscan(os.Getenv("CCLAKE_TEST_KILLS"), &wanted)
	v, random := newVictim(t), rand.New(rand.NewPCG(1, 0))
	started := time.Now()
	v.run("snapshot")
	duration := time.Since(started)

	for kills := 0; kills < wanted; v.expectWhole() {
		if err := os.RemoveAll(v.archive); err != nil {
			t.Fatal(err)
		}
		for attempt := range 4 {
			snapshot := v.command("snapshot")
			if err := snapshot.Start(); err != nil {
				t.Fatal(err)
			}
			// Early kills come first, or there would soon be nothing left to interrupt.
			time.Sleep(time.Duration(random.Int64N(int64(duration))) * time.Duration(attempt+1) / 4)
			_ = snapshot.Process.Kill()
			if snapshot.Wait() != nil {
				kills++
			}
		}
	}
}

func TestFullDisk(t *testing.T) {
	isSlow(t)
	t.Parallel()
	disk := t.TempDir()
	resize := func(flags uintptr, kilobytes int) error {
		return syscall.Mount("tmpfs", disk, "tmpfs", flags, fmt.Sprintf("size=%dk", kilobytes))
	}
	if err := resize(0, 16); err != nil {
		t.Skip("mounting a tmpfs needs root:", err)
	}
	defer func() { _ = syscall.Unmount(disk, 0) }()
	v := newVictim(t)
	v.archive = filepath.Join(disk, "archive")

	// The disk grows until it is enough, so it fills up in every phase.
	failures := 0
	for kilobytes := 256; ; kilobytes += kilobytes / 2 {
		if err := resize(syscall.MS_REMOUNT, kilobytes); err != nil {
			t.Fatal(err)
		}
		out, err := v.command("snapshot", "--quiet").CombinedOutput()
		if err == nil {
			break
		}
		if failures++; !strings.Contains(strings.ToLower(string(out)), "no space left") || failures > 20 {
			t.Fatalf("with %d kB: %v\n%s", kilobytes, err, out)
		}
	}
	if t.Logf("%d snapshots met a full disk", failures); failures < 3 {
		t.Error("the disk was hardly ever full")
	}
	v.expectWhole()
}
