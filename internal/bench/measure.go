package bench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/cclake/cclake/etl/platform"
)

// measureAll alternates each command with its peer, so that a busy moment
// slows both.
func (r runner) measureAll(ctx context.Context, report *Report, steps []step) error {
	for _, s := range steps {
		result := Result{Name: s.name}
		var own, peer []time.Duration
		for range r.Runs {
			if s.before != nil {
				if err := s.before(); err != nil {
					return err
				}
			}
			if s.peer != nil {
				run, err := r.time(ctx, s.peer)
				if err != nil {
					return err
				}
				result.Peer, peer = s.peerName, append(peer, run.duration)
			}
			run, err := r.time(ctx, s.command)
			if err != nil {
				return err
			}
			result.PeakBytes, own = max(result.PeakBytes, run.peakBytes), append(own, run.duration)
		}
		result.Seconds, result.PeerSeconds = median(own), median(peer)
		report.Results = append(report.Results, result)
	}
	return nil
}

type run struct {
	duration  time.Duration
	peakBytes int64
	output    []byte
}

func (r runner) time(ctx context.Context, c command) (run, error) {
	var stderr bytes.Buffer
	process := exec.CommandContext(ctx, c[0], c[1:]...)
	process.Dir, process.Stderr = r.home, &stderr
	process.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + r.home, "USERPROFILE=" + r.home, "TZ=UTC", "CCLAKE_ARCHIVE=" + r.path("archive")}
	if c[0] != r.Program {
		process.Env = append(process.Env, "CLAUDE_CONFIG_DIR="+filepath.Dir(r.Source))
	}
	started := time.Now()
	output, err := process.Output()
	const finishedButSkipped = 3
	if err != nil && exitStatus(err) != finishedButSkipped {
		return run{}, fmt.Errorf("%v: %w\n%s", c, err, bytes.TrimSpace(stderr.Bytes()))
	}
	return run{time.Since(started), platform.PeakBytes(process.ProcessState), output}, nil
}

func exitStatus(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	return -1
}

func installed(program string, args ...string) command {
	if _, err := exec.LookPath(program); err != nil {
		return nil
	}
	return append(command{program}, args...)
}

func shell(script, argument string) command {
	if installed("zstd") == nil || installed("tar") == nil {
		return nil
	}
	return installed("sh", "-c", script, argument)
}

func size(dir string) (bytes int64) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			if info, err := entry.Info(); err == nil {
				bytes += info.Size()
			}
		}
		return nil
	})
	return bytes
}

func median(times []time.Duration) float64 {
	if len(times) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(times))[len(times)/2].Seconds()
}
