//go:build unix

package platform

import (
	"errors"
	"os"
	"runtime"
	"syscall"
)

// IsClosedPipe reports whether a write failed because the reader has gone.
func IsClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }

// PeakBytes returns the most memory that an ended process had, or 0 if that is not known.
func PeakBytes(state *os.ProcessState) int64 {
	peak := state.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return peak
}
