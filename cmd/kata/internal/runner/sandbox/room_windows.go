package sandbox

import (
	"os"

	"golang.org/x/sys/windows"
)

// Room returns how many more bytes can be written in a folder.
func Room(dir string) (free int64, known bool) {
	var available uint64
	err := windows.GetDiskFreeSpaceEx(windows.StringToUTF16Ptr(dir), &available, nil, nil)
	return int64(available), err == nil
}

// IsOwnFolder reports whether a path is a folder, and not a link to one. Each user here has a temporary folder
// of their own.
func IsOwnFolder(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.IsDir()
}
