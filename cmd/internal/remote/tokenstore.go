package remote

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/notation"
)

// tokenStore is the folder that holds what is kept for one server. Each file is one line.
// The names of the folder and the files are a format that later versions must read.
type tokenStore struct {
	folder string
	noSave bool
}

// entry is the name of a file in a tokenStore.
type entry string

const lastName entry = "name"

func tokenOf(name string) entry {
	return entry(digest(notation.Fold(name)) + ".token")
}

// pendingOf holds a token that has been sent to sign up with, until that is answered.
func pendingOf(name string) entry {
	return entry(digest(notation.Fold(name)) + ".pending")
}

// keptOf is there once a finished game is in the data folder.
func keptOf(name string, id game.ID) entry {
	return entry(digest(notation.Fold(name)+" "+string(id)) + ".kept")
}

// helpIn lists the kinds of help that were taken in a game.
func helpIn(id game.ID) entry {
	return entry(digest(string(id)) + ".help")
}

// HasTokens reports whether a data folder has been used with any server.
func HasTokens(dataFolder string) bool {
	_, err := os.Stat(filepath.Join(dataFolder, "servers"))
	return dataFolder != "" && err == nil
}

// digest makes any text the name of a file.
func digest(text string) string {
	return fmt.Sprintf("%.16x", sha256.Sum256([]byte(text)))
}

func tokenStoreFor(dataFolder string, address Address, noSave bool) tokenStore {
	if dataFolder == "" {
		return tokenStore{noSave: true}
	}
	return tokenStore{filepath.Join(dataFolder, "servers", digest(string(address))), noSave}
}

func (w tokenStore) read(e entry) string {
	if w.folder == "" {
		return ""
	}
	data, _ := os.ReadFile(filepath.Join(w.folder, string(e)))
	return strings.TrimSpace(string(data))
}

func (w tokenStore) write(e entry, text string) error {
	if w.noSave || w.read(e) == text {
		return nil
	}
	if err := os.MkdirAll(w.folder, 0o700); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(w.folder, string(e)), []byte(text+"\n"), 0o600)
}

func (w tokenStore) remove(e entry) {
	if !w.noSave {
		os.Remove(filepath.Join(w.folder, string(e)))
	}
}
