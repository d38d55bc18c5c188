//go:build linux

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/battleship/battleship/rules/slowtest"
)

var interpreters = map[string]string{"client.py": "python3", "client.js": "node", "client.rb": "ruby"}

// starter downloads a starter client into a folder, as a student would, and runs it there.
func starter(t *testing.T, folder, file, url string, args ...string) job {
	interpreter := slowtest.Need(t, interpreters[file])
	source := client{t: t, url: url}.try("GET", "/clients/"+file, "").ok().body
	os.WriteFile(filepath.Join(folder, file), []byte(source), 0o600)
	return begin(t, folder, interpreter, append([]string{file, strings.TrimPrefix(url, "http://")}, args...)...)
}

func TestEachStarterClientPlaysALevelAndKeepsItsName(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	url := serveWith(t, newSQLite(t), new(clock), "tuesday").url
	for file := range interpreters {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			folder, name := t.TempDir(), "Zoë "+file
			starter(t, folder, file, url).ends(1, "SERVER NAME easy")
			starter(t, folder, file, url, name, "easy").ends(1, "needs its join code")
			starter(t, folder, file, url, name, "Spring cup", "tuesday").ends(1, "no such tournament")
			starter(t, folder, file, url, "Zoë", file, "easy", "tuesday").ends(0) // the same name, with no quotes
			result, page, _ := strings.Cut(strings.TrimSpace(starter(t, folder, file, url, name, "easy").ends(0)), " ")
			game := client{t: t, url: url}.try("GET", "/v1"+strings.TrimPrefix(page, url), "").ok()
			if game.Reason != "sunk" || (result == "won") != (game.Winner == 1) || string(game.Players[0]) != name {
				t.Errorf("it says %q of %s", result, game.body)
			}
		})
	}
}

func TestAClassTournamentRunsToItsEndAcrossAKillWithThePageFollowing(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		port := freePort()
		p := launch(t, database, port)
		c := openCup(t, p.url, `{"name":"Cup","rules":"salvo size=6 fleet=3,2,2","games":4,"seconds":60,"levels":["expert"]}`)
		wall := browse(t, p.url+"/tournaments/"+string(c.id))
		jobs := []job{c.bridge(t.TempDir(), "bridged", pathOf(t, builtStarter))}
		for file := range interpreters {
			jobs = append(jobs, starter(t, t.TempDir(), file, p.url, file, string(c.id)))
		}
		wall.shows("Open, with 5 entrants")
		c.start()
		c.awaitGames(5)
		p.kill()
		wall.shows("Cannot reach the server")
		launch(t, database, port)
		wall.shows("Over, after 40 games.").want("document.querySelectorAll('.cross tbody tr').length", "5")
		jobs[0].ends(0, "Trying again", "The server is back", "Over, after 40 games")
		for _, j := range jobs[1:] {
			if out := j.ends(0); strings.Count(out, "/games/") != 16 {
				t.Error(out)
			}
		}
		wantResults(t, c.standings(), "[bridged:16 [] client.js:16 [] client.py:16 [] client.rb:16 [] expert:16 []]")
		db := openSQL(t, database)
		defer db.Close()
		var games, unfinished int
		if db.QueryRow("SELECT count(*), count(check_at) FROM games").Scan(&games, &unfinished); games != 40 || unfinished != 0 {
			t.Errorf("%d games are stored, and %d are unfinished", games, unfinished)
		}
	})
}

func TestTheDocsGameWithCurlIsPlayedToItsEnd(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	slowtest.Need(t, "curl")
	page, _ := os.ReadFile("../../docs/clients.md")
	script := ""
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllSubmatch(page, -1) {
		script += string(block[1])
	}
	script = strings.ReplaceAll(script, "http://127.0.0.1:8080", serve(t, newSQLite(t)).url)
	begin(t, t.TempDir(), "sh", "-c", script).ends(0, `"fleet":["A1-A2","B1-D1"]`, "battleship record 1", "player 1 human curly")
}
