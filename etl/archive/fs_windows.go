package archive

import "os"

func (OS) SyncFile(path string) error { return syncPath(path, os.O_WRONLY) }

// SyncDir does nothing: Windows cannot sync a folder, and NTFS journals names.
func (OS) SyncDir(string) error { return nil }
