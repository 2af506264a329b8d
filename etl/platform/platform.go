// Package platform is all that cclake does differently on Linux, macOS and Windows.
// The comments of the Unix files state the contracts, which the Windows files keep.
//
// It imports nothing that needs a C compiler, so one machine can vet it for all three.
package platform

import (
	"errors"
	"io"
	"os"
)

// ReadFile is os.ReadFile for a file that a writer may replace meanwhile.
func ReadFile(path string) ([]byte, error) {
	file, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}

func syncPath(path string, flag int) error {
	file, err := os.OpenFile(path, flag, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
