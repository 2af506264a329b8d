package platform

import (
	"os"
	"path/filepath"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// share lets everyone (WD) into a folder, and into all that inherits from it.
func share(t *testing.T, dir string) {
	descriptor, err := windows.SecurityDescriptorFromString("D:(A;OICI;FA;;;WD)")
	check(t, err)
	list, _, err := descriptor.DACL()
	check(t, err)
	check(t, windows.SetNamedSecurityInfo(dir, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION, nil, nil, list, nil))
}

func isPrivate(t *testing.T, path string) bool {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	check(t, err)
	descriptor, err := windows.GetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
	check(t, err)
	list, _, err := descriptor.DACL()
	check(t, err)
	for i := range uint32(list.AceCount) {
		var entry *windows.ACCESS_ALLOWED_ACE
		check(t, windows.GetAce(list, i, &entry))
		if who := (*windows.SID)(unsafe.Pointer(&entry.SidStart)); !who.Equals(user.User.Sid) && !who.IsWellKnown(windows.WinLocalSystemSid) {
			return false
		}
	}
	return list.AceCount > 0
}

// os.Open shares no deletion, like a virus scanner.
func TestARenameWaitsForAReaderThatForbidsIt(t *testing.T) {
	from, to := filepath.Join(t.TempDir(), "new"), filepath.Join(t.TempDir(), "old")
	write(t, from, "new")
	write(t, to, "old")
	scanner, err := os.Open(to)
	check(t, err)
	err = Rename(from, to)
	if got, _ := ReadFile(to); !IsInUse(err) || string(got) != "old" {
		t.Errorf("while it stays: %v, and the file holds %q", err, got)
	}
	time.AfterFunc(20*time.Millisecond, func() { _ = scanner.Close() })
	err = Rename(from, to)
	if got, _ := ReadFile(to); err != nil || string(got) != "new" {
		t.Errorf("when it leaves: %v, and the file holds %q", err, got)
	}
}
