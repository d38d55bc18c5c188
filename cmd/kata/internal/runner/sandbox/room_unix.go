//go:build unix

package sandbox

import (
	"os"

	"golang.org/x/sys/unix"
)

// Room returns how many more bytes can be written in a folder.
func Room(dir string) (free int64, known bool) {
	var disk unix.Statfs_t
	if unix.Statfs(dir, &disk) != nil || disk.Blocks == 0 {
		return 0, false
	}
	const fewestFiles = 1000
	if disk.Files > 0 && disk.Ffree < fewestFiles {
		return 0, true
	}
	return int64(disk.Bavail) * int64(disk.Bsize), true
}

// IsOwnFolder reports whether a path is a folder of this user's, and not a link to one.
func IsOwnFolder(path string) bool {
	var info unix.Stat_t
	return unix.Lstat(path, &info) == nil && info.Mode&unix.S_IFMT == unix.S_IFDIR && int(info.Uid) == os.Getuid()
}
