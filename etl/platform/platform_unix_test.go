//go:build unix

package platform

import (
	"os"
	"path/filepath"
	"testing"
)

func share(t *testing.T, dir string) { check(t, os.Chmod(dir, 0o777)) }

func isPrivate(t *testing.T, path string) bool {
	info, err := os.Stat(path)
	check(t, err)
	return info.Mode()&0o077 == 0
}

func TestAMacIsNamedByItsSettings(t *testing.T) {
	for script, want := range map[string]string{
		`[ "$*" = "--get LocalHostName" ] && echo Studio-Mac`: "Studio-Mac",
		`echo "LocalHostName: not set"; exit 1`:               "",
	} {
		scutil := filepath.Join(t.TempDir(), "scutil")
		check(t, os.WriteFile(scutil, []byte("#!/bin/sh\n"+script), 0o700))
		if got := localHostName(scutil); got != want {
			t.Errorf("%s: got %q, want %q", script, got, want)
		}
	}
}
