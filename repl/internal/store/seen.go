package store

import (
	"bytes"
	"fmt"
	"hash/fnv"
	"io"
	"os"
	"path/filepath"
)

// seenFile lists the hidden fleets that the player has had a chance to learn. Each
// is there as a hash, which gives nothing of it away.
const seenFile = "seen"

// Secret stands for one hidden fleet.
type Secret string

// MarkSeen notes a secret in the data folder, and reports whether that was news.
// Failing to write the note is no error, since no move depends on it.
func (h Home) MarkSeen(secret Secret) (first bool) {
	if h.WasSeen(secret) {
		return false
	}
	if h.isWritable(seenFile) {
		if file, err := os.OpenFile(h.path(seenFile), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600); err == nil {
			fmt.Fprintln(file, hash(string(secret)))
			file.Close()
		}
	}
	return true
}

// MarkSeenElsewhere is for a run that may not write to the data folder. It notes
// the secret by an empty file in the system's temporary folder.
func (h Home) MarkSeenElsewhere(secret Secret) {
	// O_EXCL never follows a link that someone else has put there.
	if file, err := os.OpenFile(h.seenElsewherePath(secret), os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600); err == nil {
		file.Close()
	}
}

// WasSeen reports whether a secret has been noted in either place.
func (h Home) WasSeen(secret Secret) bool {
	seen, _ := readOrdinary(h.path(seenFile))
	return bytes.Contains(seen, []byte(hash(string(secret)))) || isOrdinary(h.seenElsewherePath(secret))
}

func (h Home) seenElsewherePath(secret Secret) string {
	folder, _ := filepath.Abs(string(h))
	return filepath.Join(os.TempDir(), "battleship-seen-"+hash(folder+string(secret)))
}

func hash(text string) string {
	sum := fnv.New64a()
	io.WriteString(sum, text)
	return fmt.Sprintf("%016x", sum.Sum64())
}
