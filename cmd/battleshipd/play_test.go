//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/charmbracelet/x/vt"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/creack/pty"

	"github.com/battleship/battleship/cmd/internal/remote"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/slowtest"
)

// typist is a program on a terminal.
type typist struct {
	t    *testing.T
	keys *os.File
	seen *lockedText
}

type lockedText struct {
	sync.Mutex
	strings.Builder
	emulator *vt.Emulator
	drawn    int // how much of the text the emulator has been given
}

func (l *lockedText) Write(data []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	return l.Builder.Write(data)
}

func (l *lockedText) text() string {
	l.Lock()
	defer l.Unlock()
	return l.String()
}

// screen returns what a terminal of 80x24 would show.
func (l *lockedText) screen() string {
	l.Lock()
	defer l.Unlock()
	if l.emulator == nil {
		l.emulator = vt.NewEmulator(80, 24)
	}
	l.emulator.WriteString(l.String()[l.drawn:])
	l.drawn = l.Len()
	return l.emulator.String()
}

func onTerminal(t *testing.T, program string, args ...string) typist {
	cmd := exec.Command(program, args...)
	cmd.Env = []string{"TERM=xterm", "BATTLESHIP_HOME=" + t.TempDir()}
	keys, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 24, Cols: 80})
	if err != nil {
		t.Fatal(err)
	}
	p := typist{t, keys, new(lockedText)}
	go io.Copy(p.seen, keys)
	t.Cleanup(func() {
		cmd.Process.Kill()
		cmd.Wait()
		if keys.Close(); t.Failed() {
			t.Log(p.seen.screen())
		}
	})
	return p
}

func (p typist) shows(text string) typist {
	p.t.Helper()
	eventually(p.t, text, func() bool { return strings.Contains(p.seen.screen(), text) })
	return p
}

func (p typist) types(keys string) typist {
	p.keys.WriteString(keys)
	return p
}

func square(board, name string) string {
	return fmt.Sprintf("#%s [data-square=%s]", board, name)
}

const nothingScrolls = "document.documentElement.scrollHeight <= innerHeight && scrollY === 0"

// sinkByTouch plays the browser's side to a win over the blueFleet. The terminal fires first.
func sinkByTouch(b browser, p typist, between func()) {
	b.t.Helper()
	const place = "JSON.stringify(document.querySelector('#enemy .frame').getBoundingClientRect())"
	p.shows("Fire, ")
	b.shows("Waiting for")
	where := b.ask(place)
	for i, target := range strings.Fields("C1 C2 D1 D2 D3") {
		p.types(squares[i%4+i/4*10] + "\r")
		b.shows("Your turn").tap(square("enemy", "A4")).tap(square("enemy", target)).shows("Fire at " + target)
		b.want("document.title", "● Your turn – Battleship").want(place, where).want(nothingScrolls, "true")
		if i == 3 {
			between()
			b.tap(square("enemy", target))
		}
		b.tap("#fire").shows("You: " + target)
		if target != "D3" { // the end of the game soon takes that line's place
			p.shows("fires at " + target)
		}
	}
	b.shows("You win!").shows("Score: you 1")
	p.shows("You lose")
}

func TestAPhoneTakesATerminalsInviteAndLosesNothing(t *testing.T) {
	t.Parallel()
	database, port := newSQLite(t), freePort()
	server := launch(t, database, port, "--join-code", "ahoy")
	ann := onTerminal(t, pathOf(t, builtGame), "--server", server.url, "--name", "Ann", "--join-code", "ahoy")
	ann.shows("Menu>").types("play beginner friend\r").shows("To let others in").types("qr\r").shows("▀").types("c1 c2\rd1 d3\r").shows("Turn 1")
	link := regexp.MustCompile(`http://\S+/join/\w+`).FindString(ann.seen.screen())
	client{t: t, url: link}.try("GET", "", "").ok() // as a chat program would, for its preview

	b := browse(t, link+"?fbclid=1&after=x").shows("Ann invites you").looksRight("invite").onAPhone()
	b.tap("[name=name]").press("Bo").tap("button.main")
	ann.shows("Bo has joined")
	b.tap(square("own", "D4")).shows("Place your fleet").tap("#turn").tap(square("own", "C4")).shows("overlap")
	b.do(chromedp.Reload()).tap(square("own", "A1"))
	eventually(t, "both ships", func() bool { return b.ask("document.querySelectorAll('#own .ship').length") == "2" })
	b.want("document.querySelector(`"+square("own", "D3")+"`).ariaLabel", "D3, Destroyer").tap("#ready")
	sinkByTouch(b, ann, func() {
		server.kill()
		b.shows("Reconnecting")
		launch(t, database, port)
		b.do(chromedp.Navigate(link)).shows("Your turn") // the used invite leads back to the game
	})
	if rings := strings.Count(ann.seen.text(), "\a"); rings < 5 {
		t.Errorf("the bell rang %d times", rings)
	}
	b.awaits("getComputedStyle(document.getElementById('actions')).opacity", "1").looksRight("won").onAPhone().tap("#say").tap("[data-phrase=gg]")
	ann.shows("Bo says: Good game!").types("rematch\r")
	b.shows("Ann offers a rematch").tap("#rematch").shows("Place your fleet")
	browse(t, link).shows("This invite has been used")
}

func TestChromiumInvitesOpenSSH(t *testing.T) {
	t.Parallel()
	folder, port := t.TempDir(), freePort()
	server := launch(t, newSQLite(t), freePort(), "--ssh", port)
	begin(t, folder, slowtest.Need(t, "ssh-keygen"), "-q", "-N", "", "-t", "ed25519", "-f", "key").ends(0)
	ssh := func(args ...string) typist {
		return onTerminal(t, slowtest.Need(t, "ssh"), append([]string{
			"-F", "none", "-i", folder + "/key", "-o", "IdentitiesOnly=yes", "-o", "StrictHostKeyChecking=accept-new",
			"-o", "UserKnownHostsFile=" + folder + "/hosts",
		}, args...)...)
	}
	ann := ssh("-p", port, "ann@127.0.0.1").shows("Playing as Ann").types("play beginner friend\r").shows("NAME@127.0.0.1 join")
	link := regexp.MustCompile(`http://\S+/join/\w+`).FindString(ann.seen.screen())
	ann.types("c1 c2\rd1 d3\r")

	// From the invite to the first shot is five taps: Play, Random, Ready, a square and Fire.
	b := browse(t, link).onAPhone().tap("[name=name]").press("Bo").tap("button.main").tap("#random")
	b.shows("Place your fleet").tap("#ready")
	b.tap("#move").tap("#ready").shows("Waiting for Ann")
	// Ann's first four shots are the top row, and her fifth is B1, so she cannot sink both ships.
	sinkByTouch(b, ann, func() {})
	ann.types("quit\r").shows("closed")
	ssh("-p", port, "ann@127.0.0.1").shows("Menu>").types("stats\r").shows("Between friends: 1 game").types("review\r").shows("Review of your")

	b.do(chromedp.Navigate(server.url)).shows("You are playing as Bo")
	b.ask("document.querySelector('[name=opponent]').value = 'friend'")
	b.tap("button.main").shows("Send your friend this link").looksRight("share")
	command := strings.Fields(strings.Split(b.ask("document.getElementById('commands').textContent"), "\n")[1])
	command[4] = strings.Replace(command[4], "NAME", "ann", 1)
	ssh(command[1:]...).shows("This game is against Bo")
	b.awaits("document.getElementById('share').open", "false")
}

func TestEveryRuleSetIsPlayedInTheBrowserByKeyboard(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	s := serve(t, newSQLite(t))
	b := browse(t, s.url).onAPhone()
	b.tap("[name=name]").press("A rather long name 1")
	for _, name := range rules.Names() {
		b.shows("Play against").ask("document.querySelector('[name=rules]').value = '" + string(name) + "'")
		b.ask("document.querySelector('[name=opponent]').value = 'easy'") // which will not win in the meantime
		b.tap("button.main").tap("#random").shows("Place your fleet")
		eventually(t, "a fleet", func() bool { return b.ask("document.getElementById('ready').ariaDisabled") == "false" })
		if b.want(nothingScrolls, "true"); name == "russian" || name == "classic" {
			b.looksRight("placing-" + string(name)).onAPhone()
		}
		b.tap("#ready").shows("Your turn")
		game := seat{client{t: t, url: s.url, token: wire.Token(b.ask("localStorage.token"))}, "/v1/games/" + path.Base(b.ask("location.pathname"))}
		due := game.look().Due
		b.press(strings.Repeat(kb.ArrowRight+kb.Enter, due)).shows("Fire at").press("f").shows("You: ")
		for state := game.look(); name == "classic" && state.Move < 45; {
			state = game.fire(state.Move, squares[(state.Move*37+1)%100]).ok()
		}
		if b.want(nothingScrolls, "true"); name == "classic" || name == "salvo" {
			b.shows("Your turn").tap(square("enemy", "J10")).looksRight("battle-" + string(name)).onAPhone()
		}
		want(t, game.look().Shots[0].Square, "A2")
		b.do(chromedp.Navigate(s.url))
	}
}

func TestThePageForPlayingCannotBeFramed(t *testing.T) {
	t.Parallel()
	red, _ := friends(t, serve(t, newSQLite(t)).url)
	page := red.try("GET", "/play/"+path.Base(red.path), "").ok()
	wantIn(t, page.header.Get("Content-Security-Policy"), "frame-ancestors 'none'")
}

func TestTheLinkOfAServerOnEveryAddressWorksFromOutside(t *testing.T) {
	t.Parallel()
	port := freePort()
	begin(t, t.TempDir(), pathOf(t, built), "--listen", ":"+port).says("is served at")
	red := signUp(t, "http://127.0.0.1:"+port, "red")
	var i wire.Invitation
	json.Unmarshal([]byte(red.try("GET", "/v1/invites/"+string(red.create(beginners).Invite), "").ok().body), &i)
	addresses, _ := net.InterfaceAddrs()
	hasNetwork := slices.ContainsFunc(addresses, func(a net.Addr) bool {
		ip := a.(*net.IPNet).IP
		return ip.To4() != nil && ip.IsGlobalUnicast()
	})
	address, _, _ := remote.ParseLink(i.Link)
	if page := (client{t: t, url: i.Link}).try("GET", "", ""); address.IsLoopback() == hasNetwork || page.status != 200 {
		t.Errorf("%s gives %d", i.Link, page.status)
	}
}
