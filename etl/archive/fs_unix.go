//go:build unix

package archive

import "os"

func (OS) SyncFile(path string) error { return syncPath(path, os.O_RDONLY) }
func (OS) SyncDir(path string) error  { return syncPath(path, os.O_RDONLY) }
