package store_test

import (
	"io"
	"os"
	"testing"

	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
)

func TestABackupThatFailsLeavesNoFile(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	err := store.CreateWhole(folder+"/copy.db", func(part *os.File) error {
		part.WriteString("half")
		if _, err := os.Stat(folder + "/copy.db"); err == nil {
			t.Error("a kill now would leave half a file under its name")
		}
		return io.ErrShortWrite
	})
	if left, _ := os.ReadDir(folder); err == nil || len(left) > 0 {
		t.Errorf("got %v, leaving %v", err, left)
	}
}
