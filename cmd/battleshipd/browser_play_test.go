//go:build linux

package main

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/battleship/battleship/rules/slowtest"
)

// link is a player's private link to one of their pages.
func (c client) link(page string) string {
	return c.url + page + "#player=" + string(c.token)
}

func (s seat) page() string {
	return s.link("/play/" + path.Base(s.path))
}

func textOf(id string) string {
	return "document.getElementById('" + id + "').innerText"
}

// noteRequests has a page list what it asks for from now on, as "asked".
const noteRequests = "window.asked = [], window.real = fetch, window.fetch = (...request) => (asked.push(request[0]), real(...request))"

// gateway stands between a browser and its server. While it is down, each request fails at once.
type gateway struct {
	*httptest.Server
	isDown   atomic.Bool
	requests atomic.Int64
}

func gatewayTo(t *testing.T, server string) *gateway {
	w := new(gateway)
	target, _ := url.Parse(server)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ErrorHandler = func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) }
	w.Server = httptest.NewServer(http.HandlerFunc(func(to http.ResponseWriter, r *http.Request) {
		if w.requests.Add(1); w.isDown.Load() {
			panic(http.ErrAbortHandler)
		}
		proxy.ServeHTTP(to, r)
	}))
	t.Cleanup(w.Close)
	return w
}

func (w *gateway) carries(s seat) seat {
	s.url = w.URL
	return s
}

// onRedsTurn opens Red's page, and only then starts the clock on Red's first shot, since a browser may be slow to start.
func onRedsTurn(t *testing.T, server, via string) (b browser, red, blue seat) {
	b = browse(t, via).onAPhone()
	first, second := signUp(t, server, "red"), signUp(t, server, "blue")
	made := first.create(`{"rules":"beginner","opponent":"friend","seconds":20}`)
	red, blue = first.in(made), second.in(second.try("POST", "/v1/invites/"+string(made.Invite), ""))
	red.place(redFleet).ok()
	b.opens(strings.Replace(red.page(), server, via, 1)).shows("Waiting for blue")
	blue.place(blueFleet).ok()
	return b.shows("Your turn"), red, blue
}

func TestABrowserThatIsCutOffOnItsTurnFiresOneShot(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	server := serve(t, newSQLite(t))
	way := gatewayTo(t, server.url)
	b, red, blue := onRedsTurn(t, server.url, way.URL)

	way.isDown.Store(true)
	way.CloseClientConnections()
	b.shows("Reconnecting")
	for _, name := range []string{"C1", "A3", "A4"} {
		b.tap(square("enemy", name)).tap("#fire")
	}
	b.shows("Firing at C1").shows("as soon as the server answers").want("document.querySelectorAll('.firing, .aimed').length", "1")
	server.pass(15)
	way.isDown.Store(false)
	b.shows("You: C1 hit").want(textOf("connection"), "")
	blue.fire(1, "D4").ok()
	b.shows("Your turn").want(textOf("fire"), "Choose a square")
	want(t, red.look().Shots, "[{1 C1 hit } {2 D4 miss }]")
	wantEnd(t, red.look(), "battle 0 ")
}

func TestABrowserFindsItsTurnAfterADropThatNobodyIsToldOf(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	server := serve(t, newSQLite(t))
	wifi := networkTo(t, strings.TrimPrefix(server.url, "http://"))
	b, red, blue := onRedsTurn(t, server.url, "http://"+wifi.address)
	b.tap(square("enemy", "C1")).tap("#fire").shows("Waiting for blue")
	awaitWaiters(red.client, 1)
	b.ask(noteRequests)
	wifi.setDown(true) // and the news of Blue's shot is lost with it
	blue.fire(1, "D4").ok()
	wifi.setDown(false)
	// It does not find out about its dead connections one at a time.
	b.shows("Your turn").want("asked.filter((path) => path.endsWith('chart=only')).length <= 3", "true")
	b.tap(square("enemy", "C2")).tap("#fire").shows("You: C2 sunk")
}

func TestABrowserShowsItsTimeAsSoonAsTheServerIsBack(t *testing.T) {
	t.Parallel()
	database, port := newSQLite(t), freePort()
	server := launch(t, database, port)
	b, red, _ := onRedsTurn(t, server.url, server.url)
	b.ask(noteRequests)
	server.kill()
	b.shows("Reconnecting").awaits("asked.length > 5", "true") // by when there is an outage to give back
	launch(t, database, port)
	b.awaits(textOf("connection"), "")
	b.want("asked.slice(1, 6).some((path) => path.includes('after='))", "false")
	b.want(textOf("clock")+" > '0:00'", "true").tap(square("enemy", "C1")).tap("#fire").shows("You: C1 hit")
	wantEnd(t, red.look(), "battle 0 ")
}

func TestARematchReadsAsAnOfferAndCanBeMadeAgain(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	s := serve(t, newSQLite(t))
	red, blue := friends(t, s.url)
	red.fire(1, "A1").ok()
	red.post("resign", "").ok()
	b := browse(t, red.page()).shows("You lose").looksRight("lost").onAPhone()
	b.tap("#rematch").shows("Rematch offered").shows("Waiting for blue to accept").looksRight("offer").onAPhone()
	offer := b.ask("location.href")
	b.opens("about:blank") // as a locked phone does, it stops asking
	awaitWaiters(red.client, 0)
	s.pass(60)
	b.opens(offer).shows("You can make it again").shows("You lose")
	b.tap("#rematch").tap("#withdraw").shows("You can make it again").tap("#rematch").shows("Rematch offered")
	blue.post("rematch", "").ok()
	b.shows("Place your fleet").shows("blue is here")
}

func TestTheFrontPageBeginsWithWhoIsWaitingAndWhatHasEnded(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	s := serve(t, newSQLite(t))
	red, _ := friends(t, s.url)
	red.fire(1, "A1").ok()
	s.pass(13)
	red.create(`{"rules":"russian","opponent":"easy"}`).ok()
	battle(red.client, signUp(t, s.url, "green"), blueFleet)
	red.create(`{"rules":"salvo","opponent":"friend"}`).ok()
	cards := func(id string) string {
		return "[...document.querySelectorAll('#" + id + " li')].map((li) => li.innerText.replace(/\\s+/g, ' ').replace(/0:\\d\\d/, '0:SS')).join('|')"
	}
	const (
		going = "Against green beginner rules Your turn, move 1. 0:SS left.|Against a friend salvo rules Nobody has joined yet."
		won   = "Against blue beginner rules You won. blue ran out of time. Replay"
		easy  = "Against easy russian rules Place your fleet."
	)
	b := browse(t, red.link("/")).awaits(cards("first"), going+"|"+won).want(cards("mine"), easy).looksRight("games")
	b.do(chromedp.Reload()).awaits(cards("first"), going).want(cards("mine"), easy+"|"+won)
	b.tap("#mine a[href^='/games']").shows("Shot 1 of 1")

	brief := red.games("?phase=over&brief=true").Games[0]
	want(t, []any{brief.Players, brief.Shots, brief.Fleet, brief.Rules.Rows}, "[[red blue] [] [] 0]")
}

func TestAPrivateLinkCarriesAPlayerToAnotherBrowser(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	s := serve(t, newSQLite(t))
	red := signUp(t, s.url, "red")
	invite := s.url + "/join/" + string(red.create(beginners).Invite)

	// A chat's own browser, which blocks storage and is as old as iOS 16.
	chat := browse(t, "about:blank").onAPhone().mocks(`delete HTMLElement.prototype.showPopover; delete Navigator.prototype.clipboard;
		Object.defineProperty(window, "localStorage", {get() { throw new DOMException("blocked", "SecurityError"); }})`)
	chat.opens(invite).shows("does not let the site remember you").tap("[name=name]").press("Bo").tap("button.main")
	chat.shows("Place your fleet").want("location.hash", "").do(chromedp.Reload()).tap("#more").tap("#copy-private")
	link := chat.ask("getSelection()") // which is what a page without HTTPS copies
	chat.looksRight("menu")
	chat.press(kb.Escape).tap("header a").shows("You are playing as Bo")

	b := browse(t, invite).shows("This invite has been used").shows("private link").looksRight("used")
	b.opens(s.url).tap("[name=name]").press("Bo\r").shows("If it is yours, open your private link")
	b.opens(s.url + "/#player=cut-short").shows("That private link does not work")
	b.opens(link).shows("Place your fleet").want("location.hash", "").opens(invite).shows("Place your fleet")
	b.opens(s.url).shows("Play against").tap("#account summary").tap("#new-name").press("red\r").shows("is taken")
	b.press("dy\r").shows("You are playing as reddy").looksRight("account")

	// Somebody else's link does not take the place of a player unless they agree.
	b.mocks("window.confirm = (question) => (window.question = question, false)").opens(red.link("/"))
	b.awaits("window.question?.slice(0, 28)", "Play as red in this browser?").shows("You are playing as reddy")
}

func TestShipsAreDraggedByTouch(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	red := signUp(t, serve(t, newSQLite(t)).url, "red")
	game := red.in(red.create(`{"opponent":"easy"}`))
	b := browse(t, game.page()).onAPhone().shows("Choose a square for the")
	lies := func(draft string) {
		t.Helper()
		eventually(t, draft, func() bool { return strings.Join(game.look().Draft, " ") == draft })
		b.awaits("document.querySelectorAll('#ships .placed').length", strconv.Itoa(5-strings.Count(" "+draft, " -")))
	}
	b.drag("#ships > :nth-child(2)", square("own", "C9")) // it slides back onto the board
	lies("- C7-C10 - - -")
	b.drag(square("own", "H2"), square("own", "E2")) // the next ship is drawn upwards
	lies("D2-H2 C7-C10 - - -")
	b.drag(square("own", "C9"), square("own", "B4")) // held by its third square
	lies("D2-H2 B2-B5 - - -")
	b.awaits("document.querySelector(`"+square("own", "B2")+"`).ariaLabel.length > 2", "true").want(nothingScrolls, "true")
	b.tap("#ships > :nth-child(2)").tap("#turn").shows("overlap").want(textOf("turn"), "Point down")
	b.drag(square("own", "B5"), "#ready") // off the board, which does nothing
	at := b.middleOf(square("own", "J1"))
	b.tap("#ships > :nth-child(5)").touch("touchStart", &at) // a tap straight after a quick drag
	b.touch("touchEnd")
	lies("D2-H2 B2-B5 - - J1-J2")
	to := b.middleOf(square("own", "I6"))
	b.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, at.X, at.Y, chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, to.X, to.Y, chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, to.X, to.Y, chromedp.ButtonLeft))
	lies("D2-H2 B2-B5 - - I6-I7")
	b.tap("#random").awaits("document.getElementById('ready').ariaDisabled", "false").shows("Drag a ship")
}

func TestTheKeyboardKeepsItsPlaceAndTheEndIsNotSkipped(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	s := serve(t, newSQLite(t))
	first, second := signUp(t, s.url, "red"), signUp(t, s.url, "نجمة")
	made := first.create(`{"rules":"beginner touch=no firing=again","opponent":"friend"}`)
	red, star := first.in(made), second.in(second.try("POST", "/v1/invites/"+string(made.Invite), ""))
	b := browse(t, red.page()).shows("Place your fleet").press(kb.ArrowDown).shows("T turns")
	b.tabTo("Random").press(kb.Enter).shows("Drag a ship").tabTo("Ready").press(kb.Enter).shows("Waiting for \u2068نجمة\u2069")
	b.want("document.activeElement.matches('#enemy button')", "true").shows("F fires")
	star.place("A1-A2 D1-D3").ok()
	b.ask("window.shakes = 0, Element.prototype.animate = () => shakes++")
	b.shows("Your turn").press("\r\r").shows("A1 hit").press(kb.ArrowRight + "\rF").shows("A2 sunk").shows("A dash marks")
	b.press(kb.ArrowRight+kb.ArrowRight+"\r\r").shows("A4 miss").want("shakes", "2").press(kb.ArrowDown).looksRight("keys").onAPhone()

	b.tap("#say").tap("[data-phrase=hi]").tap("#say").tap("[data-phrase=gl]").shows("Wait a few seconds")
	for n := 1; star.look().Turn == 2; n++ {
		star.fire(n, []string{"A1", "B2", "C3", "D4", "A4"}[n-1]).ok()
	}
	b.shows("Your turn").want("document.querySelector('.problem')", "null")
	// The news of a shot may come before the answer to it, and the next can be aimed at once.
	b.ask(`fetch = ((real) => async (url, how) => {
		const answer = await real(url, how);
		if (how.method === "PUT") await new Promise((wake) => setTimeout(wake, 500));
		return answer;
	})(fetch)`)
	for _, name := range []string{"D1", "D2"} {
		b.tap(square("enemy", name)).tap("#fire").shows(name + " hit")
	}
	b.ask(`addEventListener("changed", () => document.querySelector(".over") && (window.wasInert ??= document.getElementById("actions").inert))`)
	b.tap(square("enemy", "D3")).tap("#fire").shows("You win!").shows("You fired 6 shots, with 5 hits").want("wasInert", "true")
	b.want("document.getElementById('victory').hidden", "false").tap("#replay").shows(" wins.")
}

func TestOnlyAGameInViewKeepsARequestWaiting(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	s := serve(t, newSQLite(t))
	way := gatewayTo(t, s.url)
	red, blue := friends(t, s.url)
	red.fire(1, "A1").ok()
	b := browse(t, way.carries(red).page()).shows("Waiting for blue")
	setHidden := func(isHidden string) {
		b.ask("Object.defineProperty(document, 'hidden', {value: " + isHidden + ", configurable: true}), " +
			"document.dispatchEvent(new Event('visibilitychange'))")
	}
	wantNoWaiter := func() {
		t.Helper()
		asked := way.requests.Load()
		eventually(t, "two more requests", func() bool { return way.requests.Load() >= asked+2 })
		idle := 0
		for range 10 {
			idle += strings.Count(red.try("GET", "/metrics", "").body, "\nbattleship_waiters 0\n")
			time.Sleep(100 * time.Millisecond)
		}
		if idle < 5 {
			t.Errorf("a request was waiting %d times out of 10", 10-idle)
		}
	}
	awaitWaiters(red.client, 1)
	setHidden("true")
	wantNoWaiter()
	blue.fire(1, "D4").ok()
	b.awaits("document.title", "● Your turn – Battleship")
	setHidden("false")
	awaitWaiters(red.client, 1)

	blue.post("resign", "").ok()
	b.shows("You win!")
	wantNoWaiter()
	wantEnd(t, blue.post("rematch", ""), "waiting 0 ")
	b.shows("blue offers a rematch")
	setHidden("true")
	eventually(t, "the page to stop asking", func() bool {
		asked := way.requests.Load()
		time.Sleep(3 * time.Second)
		return way.requests.Load() == asked
	})
}
