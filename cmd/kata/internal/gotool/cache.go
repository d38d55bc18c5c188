package gotool

import (
	"os"
	"path/filepath"
	"strings"
)

// Cache is a folder that kata keeps from one run to the next. Losing it costs only time.
type Cache string

// OpenCache returns the user's, or another folder if they can have none.
func OpenCache(fallback string) Cache {
	cache, err := os.UserCacheDir()
	root := filepath.Join(cache, "battleship-kata")
	if err != nil || os.MkdirAll(root, 0o700) != nil {
		return Cache(fallback)
	}
	return Cache(root)
}

func (c Cache) path(name string) string {
	return filepath.Join(string(c), ".answers", name)
}

// Get returns what was kept under a name. A name must change whenever the answer might.
func (c Cache) Get(name string) (text string, found bool) {
	data, _ := os.ReadFile(c.path(name))
	return strings.CutSuffix(string(data), name)
}

// Put keeps an answer, if it can.
func (c Cache) Put(name, text string) {
	if os.MkdirAll(filepath.Dir(c.path(name)), 0o700) == nil {
		os.WriteFile(c.path(name), []byte(text+name), 0o600) // ending with the name shows that it is whole
	}
}
