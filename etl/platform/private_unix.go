//go:build unix

package platform

import "os"

// Create makes a new file that only its owner can read.
func Create(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
}

// MkdirAll makes the missing folders of a path, for their owner alone. Those
// that are there stay as they are.
func MkdirAll(path string) error { return os.MkdirAll(path, 0o700) }

// Seal makes a finished file private, and keeps a program from changing it by accident.
func Seal(path string) error { return os.Chmod(path, 0o400) }
