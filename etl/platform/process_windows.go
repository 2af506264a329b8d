package platform

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// IsClosedPipe knows the three errors that Windows has for it.
func IsClosedPipe(err error) bool {
	return errors.Is(err, windows.ERROR_NO_DATA) || errors.Is(err, windows.ERROR_BROKEN_PIPE) || errors.Is(err, windows.ERROR_PIPE_NOT_CONNECTED)
}

// PeakBytes returns 0: Go keeps no such figure on Windows.
func PeakBytes(*os.ProcessState) int64 { return 0 }
