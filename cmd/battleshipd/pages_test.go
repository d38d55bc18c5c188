//go:build linux

package main

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/rules/slowtest"
)

const markup = `<img src=x onerror=alert(1)><b>`

func TestAGameIsWatchedLiveAndThenSteppedThroughByKeyboard(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	s := serve(t, newSQLite(t))
	b := browse(t, s.url).tap("#terminal summary").shows("battleship --server " + outsideURL)
	red, blue := friends(t, s.url)
	openCup(t, s.url, `{"name":"`+markup+`"}`)
	b.shows("red v blue").shows(markup).looksRight("front")
	b.tabTo("red v blue").press(kb.Enter).shows("red to fire")

	red.fire(1, "C1").ok()
	blue.fire(1, "D4").ok()
	red.fire(2, "C2").ok()
	const marks = "[...document.querySelectorAll('.sea tbody td[title]')].map((td) => td.title)"
	b.shows("red fires at C2: sunk, the Destroyer.").want(marks, "D4 miss,C1 sunk,C2 sunk")

	blue.try("POST", blue.path+"/resign", `{"forfeit":"`+markup+`"}`).ok()
	b.shows("red wins, as blue forfeited: a fault of the bot").want("document.querySelector('img, b')", "null")
	b.press(kb.Home).press(kb.ArrowRight).press(kb.ArrowRight).press(kb.ArrowLeft).shows("Shot 1 of 3. red fires at C1: hit.")
	b.tabTo("Next").press(kb.Enter).shows("Shot 2 of 3.").want("document.activeElement.innerText", "Next")
	b.want(marks, "A1 ship,A2 ship,B1 ship,B2 ship,B3 ship,D4 miss,C1 hit,C2 ship,D1 ship,D2 ship,D3 ship")
	b.do(chromedp.Reload()).shows("Shot 2 of 3.")
	b.ask("document.getElementById('slider').focus()")
	b.press(kb.End).shows("Shot 3 of 3.")

	for _, rules := range []string{"classic", "classic size=26"} {
		game := red.in(red.create(`{"rules":"` + rules + `","opponent":"expert"}`))
		game.try("PUT", game.path+"/fleet", `{"auto":true}`).ok()
		for n := range 25 {
			game.fire(n+1, fmt.Sprintf("%c%d", 'A'+n*4/10, 1+n*4%10))
		}
		game.try("POST", game.path+"/resign", "")
		b.do(chromedp.Navigate(s.url + strings.TrimPrefix(game.path, "/v1"))).looksRight("game-" + rules[len(rules)-2:])
		b.onAPhone().want("document.querySelector('.sea:last-child').getBoundingClientRect().bottom <= innerHeight", "true")
	}
}

func TestAClassOfLongNamesFitsAProjectorAndAGameIsTwoTapsAway(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	c := openCup(t, serve(t, newSQLite(t)).url, `{"name":"Spring cup","rules":"beginner","games":1,"levels":["expert"]}`)
	var entrants []client
	for i := range 44 {
		entrants = append(entrants, c.enter(fmt.Sprint([]string{"Student number is ", "Maximiliana Wendel", "نجمة"}[i%3], i)))
	}
	b := browse(t, c.url+"/tournaments/"+string(c.id)+"/").shows("curl -O " + outsideURL).looksRight("open")
	c.start()
	var playing sync.WaitGroup
	for _, entrant := range entrants[:7] {
		playing.Go(func() { c.play(entrant, 7) })
	}
	playing.Wait()
	b.shows("28 of 990 games").looksRight("tournament")
	b.want("[...document.querySelectorAll('.standings tbody tr')].filter((row) => row.getBoundingClientRect().bottom <= innerHeight"+
		" && row.getBoundingClientRect().right <= innerWidth && parseInt(getComputedStyle(row).fontSize) >= 24).length", "45")
	b.want("document.querySelectorAll('.cross b').length", "28")
	b.onAPhone().tap("#games-1").shows("The games of").looksRight("results").tap(".results a").shows("wins").shows("Shot ")
}

func TestEndedGamesMakeWayForLiveOnes(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	s := serve(t, newSQLite(t))
	red, _ := friends(t, s.url)
	b := browse(t, s.url).shows("red v blue")
	const list = "[...document.querySelectorAll('#games li')].map((li) => li.className + li.innerText)"
	easy := red.in(red.create(`{"opponent":"easy"}`))
	b.awaits(list, "red v blue,red v easy")
	red.post("resign", "").ok()
	b.awaits(list, "red v easy")
	easy.post("resign", "").ok()
	red.create(`{"opponent":"hard"}`).ok()
	b.awaits(list, "red v hard")
}

func TestAReplayIsDraggedByTouchAndSaysWholeHowTheGameEnded(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	url := serve(t, newSQLite(t)).url
	star, blue := battle(signUp(t, url, "نجمة"), signUp(t, url, "Maximiliana Wendelin"), blueFleet)
	for i, square := range strings.Fields("A3 A4 B4 C3 C4") {
		star.fire(i+1, square).ok()
		blue.fire(i+1, square).ok()
	}
	blue.post("resign", `{"forfeit":"not played: out of time in too many games running"}`).ok()
	b := browse(t, url+strings.TrimPrefix(star.path, "/v1")).looksRight("forfeit").onAPhone()
	b.want("((it) => it.scrollHeight <= it.clientHeight)(document.querySelector('.status'))", "true")
	b.want("[...document.querySelectorAll('.status bdi')].map((name) => name.innerText)", "نجمة,Maximiliana Wendelin")

	// The finger stays down while the page changes under it.
	at := b.middleOf("#slider")
	b.touch("touchStart", &input.TouchPoint{X: 2*at.X - 24, Y: at.Y})
	b.touch("touchMove", &at)
	b.shows("Shot 5 of 10.").touch("touchMove", &input.TouchPoint{X: 5, Y: at.Y})
	b.shows("Shot 0 of 10.").touch("touchEnd")
	b.tap("#Next").shows("Shot 1 of 10.").want("document.getElementById('slider').value", "1")
}

func TestATournamentsPageFollowsARemovalAReplayAndADeletion(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	s := serve(t, newSQLite(t))
	c := openCup(t, s.url, `{"name":"Cup","rules":"beginner","games":1}`)
	red, blue := c.enter("red"), c.enter("blue")
	c.passConnected(s, 1, red, blue)
	c.start()
	c.nextGame(blue).post("resign", `{"forfeit":"crashed"}`).ok()
	c.awaitEnd()
	b := browse(t, c.url+"/tournaments/"+string(c.id)).shows("Over, after 1 game")
	results := browse(t, b.ask("location.href")+"/games").shows("red beat blue, by forfeit: crashed")
	c.try("POST", c.path+"/replay?confirm=true", "").ok()
	b.shows("0 of 1 game")
	results.shows("no longer counts")
	c.try("DELETE", "/v1/players/blue", "").ok()
	c.awaitEnd()
	b.shows("(removed 2)").want("[...document.querySelectorAll('.standings a')].map((a) => a.innerText)", "red")
	c.try("DELETE", c.path+"?confirm=true", "").ok()
	b.shows("This has been deleted").looksRight("deleted")
	results.shows("This has been deleted")
}

func TestAVolleyIsMarkedWholeAndACancelledTournamentIsSaidToBe(t *testing.T) {
	t.Parallel()
	s := serve(t, newSQLite(t))
	red := signUp(t, s.url, "red")
	game := red.in(red.create(`{"rules":"salvo","opponent":"easy"}`))
	game.try("PUT", game.path+"/fleet", `{"auto":true}`).ok()
	game.fire(1, "A1 B2 C3 D4 E5").ok()
	want(t, strings.Count(red.try("GET", game.path[len("/v1"):], "").body, `"last"`), "5")
	c := openCup(t, s.url, `{"name":"Cup"}`)
	c.try("POST", c.path+"/cancel", "").ok()
	wantIn(t, get(http.DefaultClient, s.url+"/tournaments"), ">cancelled<")
}

func TestAPageHoldsNothingThatIsHidden(t *testing.T) {
	t.Parallel()
	var seen [2]string
	for i, hidden := range []string{blueFleet, "C1-D1 A4-C4"} {
		s := serve(t, newSQLite(t))
		red, _ := battle(signUp(t, s.url, "red"), signUp(t, s.url, "blue"), hidden)
		red.fire(1, "C1").ok()
		invite := red.create(beginners).Invite
		page := strings.TrimPrefix(red.path, "/v1")
		for _, path := range []string{"/", page, page + "?shot=0"} {
			seen[i] += strings.NewReplacer(s.url, "", page[len("/games/"):], "").Replace(red.try("GET", path, "").ok().body)
		}
		if strings.Contains(seen[i], string(invite)) {
			t.Error("an invite is shown")
		}
	}
	if seen[0] != seen[1] {
		t.Errorf("these differ:\n%s\n%s", seen[0], seen[1])
	}
}

func TestAMissingPageIsRefusedWithAPage(t *testing.T) {
	t.Parallel()
	visitor := client{t: t, url: serve(t, newSQLite(t)).url}
	for path, status := range map[string]int{"/games/none": 404, "/tournaments/none": 404, "/games/a?shot=x": 400, "/join/madeup": 404, "/nowhere": 404} {
		if r := visitor.try("GET", path, ""); r.status != status || !strings.Contains(r.body, "front page</a>") {
			t.Errorf("%s gives %d %s", path, r.status, r.body)
		}
	}
	visitor.try("GET", "/static/..%2Ftemplates", "").refused(404, wire.NotFound)
}

func TestANewNameKeepsThePlayersGamesAndFreesTheOld(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		red, blue := friends(t, serve(t, database).url)
		red.try("PUT", "/v1/account", `{"name":"BLUE"}`).refused(409, wire.NameTaken)
		red.try("PUT", "/v1/account", `{"name":"expert"}`).refused(409, wire.NameTaken)
		red.try("PUT", "/v1/account", `{"name":"<b>"}`).refused(422, wire.BadName)
		for _, name := range []string{"Red", "Bo Lee", "Bo Lee"} {
			red.try("PUT", "/v1/account", `{"name":"`+name+`"}`).ok()
			wantIn(t, red.try("GET", "/v1/account", "").body, `{"name":"`+name+`"}`)
		}
		want(t, blue.look().Players, "[Bo Lee blue]")
		signUp(t, red.url, "red").in(red.look()).fire(1, "A1").refused(403, wire.NotYourGame)
		red.fire(1, "A1").ok()
	})
}
