//go:build linux

package main

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/battleship/battleship/cmd/battleshipd/internal/cli"
)

// onFiles runs a command that needs no server, and returns its output.
func onFiles(t *testing.T, wantStatus int, args ...string) string {
	t.Helper()
	var out bytes.Buffer
	if status := cli.Run(t.Context(), args, &out, &out, func(string) string { return "" }); status != wantStatus {
		t.Fatalf("%v gives status %d and %s", args, status, &out)
	}
	return out.String()
}

func copyFile(t *testing.T, from, to string) {
	t.Helper()
	data, err := os.ReadFile(from)
	if err != nil || os.WriteFile(to, data, 0o600) != nil {
		t.Fatal("cannot copy", from)
	}
}

// killed has a game one shot on from two kinds of backup, and returns its database as a kill would leave it.
func killed(t *testing.T) (database string, backups []string, red seat) {
	original := newSQLite(t)
	s := serve(t, original)
	red, _ = friends(t, s.url)
	s.stop()
	database, backups = newSQLite(t), []string{newSQLite(t), newSQLite(t)}
	copyFile(t, original, backups[0])
	s = serve(t, original)
	onFiles(t, 0, "backup", backups[1], "--db", original)
	wantIn(t, onFiles(t, 1, "restore", backups[1], "--db", original), "stop it first")
	red.at(s).fire(1, "C1").ok()
	copyFile(t, original, database)
	copyFile(t, original+"-wal", database+"-wal")
	return database, backups, red
}

func TestARestorePutsABackupBackAndKeepsWhatItReplaces(t *testing.T) {
	t.Parallel()
	database, backups, red := killed(t)
	wantShots := func(n string) {
		t.Helper()
		s := serve(t, database)
		defer s.stop()
		want(t, len(red.at(s).look().ok().Shots), n)
	}
	out := onFiles(t, 0, "restore", backups[1], "--db", database)
	wantShots("0")
	onFiles(t, 0, "restore", regexp.MustCompile(`kept as (.*)`).FindStringSubmatch(out)[1], "--db", database)
	wantShots("1")
	database = filepath.Join(t.TempDir(), "new", "server.db")
	onFiles(t, 0, "restore", backups[0], "--db", database)
	wantShots("0")
}

func TestABackupThatIsCopiedOverADatabaseIsRefusedUntilItIsRestored(t *testing.T) {
	t.Parallel()
	for i := range 2 {
		database, backups, red := killed(t)
		copyFile(t, backups[i], database)
		for range 2 {
			wantRefusedAtStart(t, nil, "--listen 0 --db "+database, "battleshipd restore FILE")
		}
		wantIn(t, onFiles(t, 1, "backup", newSQLite(t), "--db", database), "belongs to another database")
		onFiles(t, 0, "restore", backups[i], "--db", database)
		want(t, len(red.at(serve(t, database)).look().ok().Shots), "0")
	}
}

func TestOnlyAWholeBackupIsRestored(t *testing.T) {
	t.Parallel()
	database, backups, red := killed(t)
	whole, _ := os.ReadFile(backups[1])
	damaged := append(whole[:len(whole)-4096:len(whole)-4096], make([]byte, 4096)...)
	for _, data := range [][]byte{nil, []byte("some text"), whole[:len(whole)/2], damaged} {
		os.WriteFile(backups[1], data, 0o600)
		wantIn(t, onFiles(t, 1, "restore", backups[1], "--db", database), "cannot restore")
	}
	runSQL(t, backups[0], "INSERT INTO migrations VALUES (99)")
	wantIn(t, onFiles(t, 1, "restore", backups[0], "--db", database), "newer version")
	wantIn(t, onFiles(t, 1, "restore", "missing.db", "--db", database), "no such file")
	wantIn(t, onFiles(t, 1, "restore", backups[0], "--db", "postgres://host/b"), "pg_restore")
	want(t, len(red.at(serve(t, database)).look().ok().Shots), "1")
}
