package platform

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"unsafe"

	"golang.org/x/sys/windows"
)

// private is what mode 0700 is on Unix, since Windows ignores modes: an access list
// that inherits nothing (P), and gives all rights (FA) to the user and the system
// (SY), also in the files and folders below (OICI).
var private = sync.OnceValues(func() (*windows.SecurityAttributes, error) {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return nil, fmt.Errorf("find the user: %w", err)
	}
	descriptor, err := windows.SecurityDescriptorFromString("D:P(A;OICI;FA;;;" + user.User.Sid.String() + ")(A;OICI;FA;;;SY)")
	return &windows.SecurityAttributes{Length: uint32(unsafe.Sizeof(windows.SecurityAttributes{})), SecurityDescriptor: descriptor}, err
})

// Create gives the file its access list as it is made.
func Create(path string) (*os.File, error) {
	security, err := private()
	if err != nil {
		return nil, err
	}
	return openFile(path, windows.GENERIC_WRITE, security, windows.CREATE_NEW, windows.FILE_ATTRIBUTE_NORMAL)
}

// MkdirAll gives each folder its access list as it is made.
func MkdirAll(path string) error {
	if isDir(path) {
		return nil
	}
	if parent := filepath.Dir(path); parent != path {
		if err := MkdirAll(parent); err != nil {
			return err
		}
	}
	security, err := private()
	name, nameErr := windows.UTF16PtrFromString(path)
	if err = errors.Join(err, nameErr); err == nil {
		err = windows.CreateDirectory(name, security)
	}
	if err != nil && !isDir(path) { // another process may have made it
		return &fs.PathError{Op: "mkdir", Path: path, Err: err}
	}
	return nil
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Seal does nothing. The file has the access list of the folder that it was made
// in, and Windows would neither sync nor replace one that is read-only.
func Seal(string) error { return nil }
