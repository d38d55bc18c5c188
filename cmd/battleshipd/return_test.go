//go:build linux

package main

import (
	"io"
	"net"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/battleship/battleship/rules/slowtest"
)

// network is a way to a server that can fail as Wi-Fi does: neither end is told.
type network struct {
	address string

	mu     sync.Mutex
	isDown bool
	drops  int // a connection carries nothing after the next one
}

func networkTo(t *testing.T, target string) *network {
	listener, _ := net.Listen("tcp", "127.0.0.1:0")
	t.Cleanup(func() { listener.Close() })
	n := &network{address: listener.Addr().String()}
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			far, err := net.Dial("tcp", target)
			if err != nil {
				near.Close()
				continue
			}
			drops, _ := n.state()
			go n.carry(t, near, far, drops)
			go n.carry(t, far, near, drops)
		}
	}()
	return n
}

func (n *network) state() (drops int, isDown bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.drops, n.isDown
}

func (n *network) setDown(isDown bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.isDown = isDown
	n.drops++
}

func (n *network) carry(t *testing.T, from, to net.Conn, drops int) {
	defer to.Close()
	for data := make([]byte, 1<<16); ; {
		size, err := from.Read(data)
		if now, isDown := n.state(); isDown || now != drops {
			<-t.Context().Done()
			return
		}
		if to.Write(data[:size]); err != nil {
			return
		}
	}
}

// fastGame is a real server, on which Bo has invited somebody to a game of 20 seconds a move.
type fastGame struct {
	bo              seat
	invite          string
	webPort         string
	sshPort         string
	kill, startOver func()
}

func newFastGame(t *testing.T) *fastGame {
	slowtest.Only(t)
	t.Parallel()
	pathOf(t, builtGame) // before any clock runs
	g, database := &fastGame{webPort: freePort(), sshPort: freePort()}, newSQLite(t)
	g.startOver = func() { g.kill = launch(t, database, g.webPort, "--ssh", g.sshPort).kill }
	g.startOver()
	g.bo, g.invite = inviteFrom(signUp(t, "http://127.0.0.1:"+g.webPort, "Bo"))
	return g
}

func (g *fastGame) boFires(n int, square string) {
	retry(g.bo.t, func() reply { return g.bo.fire(n, square) }).ok()
}

func (p typist) showsLike(pattern string) typist {
	p.t.Helper()
	eventually(p.t, pattern, func() bool { return regexp.MustCompile(pattern).MatchString(p.seen.screen()) })
	return p
}

const annsFleet = "a1 a2\rb1 b3\r"

func TestATerminalComesBackOnItsTurnInAFastGame(t *testing.T) {
	g := newFastGame(t)
	wifi, folder := networkTo(t, "127.0.0.1:"+g.webPort), "BATTLESHIP_HOME="+t.TempDir()
	url := "http://" + wifi.address
	ann := onTerminal(t, "env", folder, pathOf(t, builtGame)).shows("Menu>").types(url + "/join/" + g.invite + "\r")
	ann.shows("Your name").types("bo\r").shows("is taken").types("Ann\r").shows("Place Destroyer").types(annsFleet).shows("Waiting, ")

	wifi.setDown(true) // and the news of Bo's shot is lost with it
	g.boFires(1, "D4")
	time.Sleep(time.Second)
	wifi.setDown(false)
	ann.shows("Fire, 0:").types("c1\r").shows("You fire at C1")

	g.boFires(2, "D3")
	ann.shows("Bo fires at D3")
	g.kill()
	ann.shows("Lost the connection")
	g.startOver()
	ann.shows("Connected again").types("c2\r").shows("You fire at C2")

	ann.types("quit\r").shows("To come back")
	g.boFires(3, "D2")
	ann = onTerminal(t, "env", folder, pathOf(t, builtGame), "--server", url)
	ann.showsLike(`resume +Bo is waiting for you, 0:\d\d left`).types("\r").shows("Fire, 0:").types("d1\r").shows("You fire at D1")
	wantEnd(t, g.bo.look(), "battle 0 ")
}

func overSSH(t *testing.T, address string, key ssh.Signer) typist {
	_, session := newSession(t, address, 0, "ann", key)
	keys, seen := inWindow(t, session)
	typed, keyboard, _ := os.Pipe()
	go io.Copy(keys, typed)
	t.Cleanup(func() {
		if keyboard.Close(); t.Failed() {
			t.Log(seen.screen())
		}
	})
	return typist{t, keyboard, seen}
}

func TestAVisitorComesBackOnTheirTurnInAFastGame(t *testing.T) {
	g, key := newFastGame(t), newKey()
	wifi := networkTo(t, "127.0.0.1:"+g.sshPort)
	const waiting = `resume +Bo is waiting for you, 0:\d\d left`
	ann := overSSH(t, wifi.address, key).types("join " + g.invite + "\r" + annsFleet).shows("Waiting, ")
	ann.types("menu\rplay easy\r").shows("Place Battleship") // which is a newer game
	g.boFires(1, "D4")
	ann.shows("Bo is waiting for you").shows("Type menu, and then r")

	wifi.setDown(true)
	wifi.setDown(false)
	overSSH(t, wifi.address, key).showsLike(waiting).types("r\r").shows("Fire, 0:").types("c1\r").shows("You fire at C1")

	g.boFires(2, "D3")
	g.kill()
	g.startOver()
	overSSH(t, wifi.address, key).showsLike(waiting).types("\r").shows("Fire, 0:").types("c2\r").shows("You fire at C2")

	// The connection that has dropped is sent the end, but that does not count as telling it.
	wifi.setDown(true)
	wifi.setDown(false)
	g.bo.post("resign", "").ok()
	ann = overSSH(t, wifi.address, key).shows("Your game against Bo has ended. You won.")

	bo, invite := inviteFrom(g.bo.client)
	ann.types("join " + invite + "\r" + annsFleet).shows("Waiting, ").types("menu\r").shows("waiting for Bo").types("sta")
	bo.fire(1, "A1").ok()
	ann.showsLike(waiting)
	bo.post("resign", "").ok()
	ann.shows("Your game against Bo has ended.")
	if screen := ann.seen.screen(); !strings.Contains(screen, "Menu> sta") || strings.Contains(screen, "is waiting") {
		t.Errorf("the menu is:\n%s", screen)
	}
}
