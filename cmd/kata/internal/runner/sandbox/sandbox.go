// Package sandbox starts a program so that it cannot reach the user's files, the network or
// other programs, and so that it can be stopped along with all that it starts.
//
// Start is the way in. On Linux it uses two parts of the kernel: Landlock, which guards files,
// and seccomp, which filters system calls. On macOS it uses sandbox-exec. Elsewhere there is no
// sandbox, and a program can only be measured and stopped.
package sandbox

import (
	"path/filepath"
	"slices"
)

// Policy lists the files and folders that a program may reach, besides the system's own.
type Policy struct {
	Read  []string // which it may also run
	Write []string // which it may also read. These paths must have no links in them
}

func (p Policy) canWrite(path string) bool {
	return slices.ContainsFunc(p.Write, func(dir string) bool { return IsWithin(path, dir) })
}

// IsWithin reports whether a path is a folder itself, or lies somewhere below it.
func IsWithin(path, dir string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// Refused is what a program tried to do and was not let, as far as that is known.
type Refused struct {
	Write   string // the first path outside the sandbox that it tried to change
	Network bool
}

// Usage is what a program, and all that it started, is using at one moment.
type Usage struct {
	Memory    int64 // in bytes
	Tasks     int   // processes, and on Linux their threads
	Suspended bool  // the program itself is, as after Ctrl-Z
}
