package input

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// Path reads the name of a file as a shell would have: without its quotes, and with
// ~ for the person's home folder.
func Path(typed string, getenv func(name string) string) string {
	for _, quote := range []string{`"`, `'`} {
		if len(typed) > 1 && strings.HasPrefix(typed, quote) && strings.HasSuffix(typed, quote) {
			typed = typed[1 : len(typed)-1]
			break
		}
	}
	home := getenv("HOME")
	if runtime.GOOS == "windows" {
		home = cmp.Or(getenv("USERPROFILE"), home)
	}
	if len(typed) > 1 && typed[0] == '~' && os.IsPathSeparator(typed[1]) && home != "" {
		return filepath.Join(home, typed[2:])
	}
	return typed
}
