//go:build linux

package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/cmd/battleshipd/internal/cli"
	"github.com/battleship/battleship/cmd/internal/wire"
)

func wantRefusedAtStart(t *testing.T, environment map[string]string, line, cause string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	defer cancel()
	var out bytes.Buffer
	status := cli.Run(ctx, strings.Fields(line), &out, &out, func(name string) string { return environment[name] })
	if status == 0 || !strings.Contains(out.String(), cause) || strings.Contains(out.String(), "secret") {
		t.Errorf("%s gives status %d and %s", line, status, &out)
	}
}

func TestABadSettingIsRefusedAtStart(t *testing.T) {
	t.Parallel()
	inUse := newSQLite(t)
	busy := strings.TrimPrefix(serve(t, inUse).url, "http://")
	junk := newSQLite(t)
	os.WriteFile(junk, bytes.Repeat([]byte("junk"), 500), 0o600)
	link := newSQLite(t)
	os.Symlink(inUse, link)
	for line, cause := range map[string]string{
		"--listen 0 --db " + link:               "another server is using",
		"--listen banana":                       "is not an address",
		"--listen 0":                            "no home folder",
		"--db " + junk + " --listen " + busy:    "address already in use",
		"--listen 0 --db " + inUse:              "another server is using",
		"--listen 0 --db " + junk:               "is not a database",
		"--listen 0 --db mysql://a:secret@host": "a URL like postgres://",
		"--listen 0 --db postgres://a:secret@127.0.0.1:" + freePort() + "/b": "connection refused",
	} {
		wantRefusedAtStart(t, nil, line, cause)
	}
	wantRefusedAtStart(t, map[string]string{"PORT": "http"}, "", "PORT is")
	settings := "host=127.0.0.1 password=secret port=" + freePort()
	wantRefusedAtStart(t, map[string]string{"DATABASE_URL": settings}, "--listen 0", "connection refused")
}

func TestADatabaseFromANewerVersionIsRefusedByName(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		serve(t, database).stop()
		runSQL(t, database, "INSERT INTO migrations VALUES (99)")
		wantRefusedAtStart(t, nil, "--listen 0 --db "+database, "from a newer version of Battleship (schema version 99")
	})
}

func TestADatabaseOfVersion1OpensWhole(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		loadSample(t, database, "testdata/version1.sql")
		ann := client{t: t, url: serve(t, database).url, token: "U7BDWF3JEK5Q2WY3JP7IOKPNQW"}
		wantEnd(t, ann.try("GET", "/v1/games/d7hokfazy6ygruxv", ""), "over 2 resigned")
		if r := (seat{ann, "/v1/games/tq2ybhjq2xkx5ble"}).fire(2, "D4").ok(); len(r.Shots) != 3 || r.Players[1] != "Bo" {
			t.Errorf("the game goes on as %s", r.body)
		}
		if list := ann.finished(""); len(list.Games) != 1 || list.Games[0].ID != "d7hokfazy6ygruxv" {
			t.Errorf("her finished games are %+v", list)
		}
		client{t: t, url: ann.url, token: adminToken}.try("DELETE", "/v1/players/Ann", "").ok()
		if r := signUp(t, ann.url, "Ann").try("GET", "/v1/games/d7hokfazy6ygruxv", ""); r.You != 0 || r.Players[0] != "(removed)" {
			t.Errorf("the next Ann sees %s", r.body)
		}
	})
}

func loadSample(t *testing.T, database, path string) {
	dump, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	runSQL(t, database, string(dump))
}

func TestADatabaseOfVersion2OpensWithItsTournamentUnderWay(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		loadSample(t, database, "testdata/version2.sql")
		ann := client{t: t, url: serve(t, database).url, token: "VMOVI5SDUF6RYYKMKRQFD6N4QV"}
		c := cup{ann, "d4rm3m", "/v1/tournaments/d4rm3m"}
		if game := c.nextGame(ann); game.path != "/v1/games/jnbrmddqmbqduaos" || c.standings().Games != 8 {
			t.Errorf("Ann is at %s, in %+v", game.path, c.standings())
		}
		for range 4 {
			game := c.nextGame(ann)
			game.try("POST", game.path+"/resign", "").ok()
		}
		wantResults(t, c.awaitEnd(), "[(removed 4):6 [{not played: removed by the admin 6}] Ann:6 [{resigned 4}] easy:6 [] hard:6 []]")
	})
}

func TestADatabaseOfVersion3OpensWhole(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		loadSample(t, database, "testdata/version3.sql")
		ann := client{t: t, url: serve(t, database).url, token: "a-sample-token-for-ann"}
		over, rematch := ann.try("GET", "/v1/games/576fvanhiogkpiic", ""), ann.try("GET", "/v1/games/i26dpn2q73iwiq5x", "")
		wantEnd(t, over, "over 1 resigned")
		want(t, fmt.Sprint(over.Players, over.Said, over.Score, rematch.Draft), "[Ann Bo] [{2 gg}] [1 0] [C1-C2 -]")
		wantResults(t, cup{ann, "spxxpp", "/v1/tournaments/spxxpp"}.standings(), "[easy:2 [] hard:2 []]")
	})
}

func TestAnOlderGameIsPrunedByItsEndAndNotItsStart(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		loadSample(t, database, "testdata/version2.sql") // whose two finished games ended on 2026-12-25
		const day = 24 * 60 * 60 * 1000
		// They began ten days before. The server had been down for a week, so their own clock was that far behind.
		runSQL(t, database, fmt.Sprintf(`UPDATE games SET began = began - %d, tournament = '' WHERE check_at IS NULL;
			UPDATE events SET at = at - %d; UPDATE clock SET lost = %[2]d`, 10*day, 7*day))
		s := serve(t, database)
		wantAdmin(t, s, "prune 2026-12-24", "good 0 games")
		wantAdmin(t, s, "prune 2026-12-27", "good 2 games")
	})
}

func TestADatabaseOfVersion4OpensWhole(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		loadSample(t, database, "testdata/version4.sql")
		ann, err := serve(t, database).backend.Visit(t.Context(), wire.SignUp{Name: "Ann"}, "SHA256:z60Y3ZVt8Y1csqnLbPX1xCsFX+/JmwBERFmCTMur1lo")
		if err != nil {
			t.Fatal(err)
		}
		dailies, _ := ann.Load(t.Context())
		if len(dailies) != 1 || dailies[0].IsClosed || !strings.Contains(dailies[0].Record, "1 fire A1") || ann.Unseen != nil {
			t.Errorf("she has %+v, and has not seen %v", dailies, ann.Unseen)
		}
	})
}
