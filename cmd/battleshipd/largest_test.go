//go:build linux

package main

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/rules/slowtest"
)

// longName has the most letters that a name may, and each takes four bytes.
func longName(i int) string {
	return strings.Repeat("𠀀", 19) + string(rune('𠀀'+i))
}

// largestRules has the largest board, volley and fleet, and the longest name for each ship.
func largestRules() string {
	var ships []string
	for i := range 20 {
		ships = append(ships, longName(i)+":13")
	}
	return "classic size=26 firing=20 announce=hit fleet=" + strings.Join(ships, ",")
}

func TestThePagesOfTheLargestTournamentAreSmall(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	s := serve(t, newSQLite(t))
	c := openCup(t, s.url, `{"name":"`+strings.Repeat(longName(0), 3)+`","rules":"`+largestRules()+`","games":1000}`)
	var entrants []client
	for i := range 100 {
		entrants = append(entrants, signUp(t, s.url, longName(i)))
		entrants[i].try("POST", c.path+"/players", `{"at_once":16}`).ok()
	}
	page := s.url + "/tournaments/" + string(c.id)
	b := browse(t, page).shows("100 entrants").looksRight("largest-open")
	c.passConnected(s, 1, entrants[:12]...)
	c.start()
	for range 51 {
		c.nextGame(entrants[0]).post("resign", `{"forfeit":"`+wire.NotPlayedLate+`"}`).ok()
	}
	b.shows("51 of 4950000").looksRight("largest-playing")

	for _, entrant := range []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11} {
		c.try("DELETE", "/v1/players/"+url.PathEscape(longName(entrant)), "").ok()
	}
	eventually(t, "the walkovers", func() bool {
		c.passConnected(s, 5, entrants[0])
		return c.standings().Phase == wire.Finished
	})
	b.shows("Over, after").looksRight("largest-over")
	b.opens(page + "/games?player=" + url.QueryEscape(longName(0))).shows("Earlier games").looksRight("largest-results")
	b.opens(page).tap("#row-1").shows("Each row's wins").looksRight("largest-cross")
	b.tap("#row-97").awaits("document.querySelector('.cross tbody tr:last-child th').firstChild.data", "100 ")
}

func TestThePagesOfTheLongestGameAreSmall(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	s := serve(t, newSQLite(t))
	first, second := signUp(t, s.url, longName(1)), signUp(t, s.url, longName(2))
	made := first.create(`{"rules":"` + largestRules() + `","opponent":"friend"}`)
	seats := []seat{first.in(made), second.in(second.try("POST", "/v1/invites/"+string(made.Invite), ""))}
	fleet := ""
	for row := 'Q'; row <= 'Z'; row++ {
		fleet += fmt.Sprintf("%[1]c1-%[1]c13 %[1]c14-%[1]c26 ", row)
	}
	seats[0].place(fleet).ok()
	seats[1].place(fleet).ok()
	left := wire.Texts(board.Size{Rows: 26, Cols: 26}.Coords())
	for move := 1; len(left) > 20; move++ {
		seats[0].fire(move, strings.Join(left[:20], " ")).ok()
		seats[1].fire(move, strings.Join(left[:20], " ")).ok()
		left = left[20:]
	}
	b := browse(t, seats[0].page()).awaits(textOf("afloat"), "To sink: 13, 13")
	b.want("document.querySelectorAll('.latest').length", "40")
	b.want("document.querySelectorAll('#own .wreck').length", "18")
	want(t, len(seats[0].try("GET", seats[0].path+"?chart=only", "").ok().Shots), "58") // 41, and 17 of its own that sank a ship before those
	seats[0].fire(34, strings.Join(left, " ")).ok()
	b.shows("still needed 16 hits. You fired 676 shots, with 260 hits.").isSmall("largest-play")
	b.tap("#replay").shows("Shot 1336 of 1336").looksRight("largest-replay")
}

func TestTheBusiestFrontPageIsSmall(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	s := serve(t, newSQLite(t))
	for i := range 100 {
		openCup(t, s.url, `{"name":"`+strings.Repeat(longName(i), 3)+`","rules":"`+largestRules()+`"}`)
	}
	var players []client
	for i := range 8 {
		players = append(players, signUp(t, s.url, longName(i)))
	}
	for i := range 51 {
		_, other := battle(players[0], players[1+i%7], blueFleet)
		other.post("resign", "").ok()
	}
	for i := range 80 {
		battle(players[i%4], players[4+i%4], blueFleet)
	}
	b := browse(t, players[0].link("/")).shows("Play against").looksRight("largest-front")
	b.tap("#earlier").awaits("location.search", "?from=6").shows("Tournaments")
}
