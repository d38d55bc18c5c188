package host_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/series"
	"github.com/battleship/battleship/repl/internal/archive"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/host"
	"github.com/battleship/battleship/repl/internal/lobby"
	"github.com/battleship/battleship/repl/internal/match"
	"github.com/battleship/battleship/repl/internal/store"
	"github.com/battleship/battleship/repl/internal/texttest"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
)

// run is one run of the program, with no loop: a host, and the game in hand.
type run struct {
	host.Local
	t     *testing.T
	out   *strings.Builder
	game  host.Game
	match *match.Match
}

// start begins a run late on a day of March, in a place where it is the next day in UTC.
func start(t *testing.T, home string, day int) *run {
	now := func() time.Time { return time.Date(2026, 3, day, 23, 0, 0, 0, time.FixedZone("", -8*60*60)) }
	out := &strings.Builder{}
	c := console.New(t.Context(), console.Options{Out: out})
	return &run{t: t, out: out, Local: host.Local{
		Console: c,
		Lobby:   &lobby.Lobby{Rules: rules.Classic(), Level: ai.Expert},
		Archive: archive.New(c, store.Home(home), archive.Disk{}, false, now),
		Memory:  archive.NewMemory(c, store.Home(home), false),
		Now:     now,
		Limit:   func(ctx context.Context, work func(context.Context) error) error { return work(ctx) },
	}}
}

// begin takes a game in hand.
func (r *run) begin(g host.Game, err error) {
	r.t.Helper()
	r.check(err)
	r.game = g
	r.match, err = g.Begin(r.t.Context())
	r.check(err)
}

// play makes a move for each line.
func (r *run) play(lines ...string) {
	r.t.Helper()
	for _, line := range lines {
		move, err := r.match.Read(line)
		r.check(err)
		r.check(r.game.Play(move))
	}
}

func (r *run) resign() {
	r.t.Helper()
	r.check(r.match.Resign())
}

// newGame begins a game, and places the same fleet as always.
func (r *run) newGame() {
	r.t.Helper()
	r.begin(r.New(r.t.Context()))
	r.play("a1 a5", "j7 j10", "c10 e10", "f1 h1", "e5 e6")
}

// replies lists the computer's shots in the game in hand.
func (r *run) replies() []game.Shot {
	return r.match.State().By(game.Two)
}

func (r *run) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatalf("%v, after:\n%s", err, r.out)
	}
}

func TestAResumedGameLetsTheComputerMoveIfItIsItsTurn(t *testing.T) {
	path := filepath.Join(t.TempDir(), "by hand.txt")
	text := "battleship record 1\nrules size=4 fleet=Tug:3\nplayer 1 human\nplayer 2 computer easy\n" +
		"1 place Tug A1-A3\n2 place Tug C1-C3\n1 fire A1\n"
	os.WriteFile(path, []byte(text), 0o644)
	r := start(t, t.TempDir(), 14)
	r.begin(r.FromFile(path))
	r.play("c1")
	if after, _ := os.ReadFile(path); len(r.replies()) != 2 || string(after) != text {
		t.Errorf("want two replies, and the file unchanged:\n%s", r.out)
	}
}

func TestAGameThatIsLeftCanBeResumedEvenIfItCannotBeSaved(t *testing.T) {
	for home, want := range map[string]string{t.TempDir(): "is saved", "": "is kept until you quit"} {
		r := start(t, home, 14)
		r.newGame()
		r.play("b2")
		notice, err := r.game.Leave()
		r.check(err)
		texttest.WantIn(t, strings.Join(notice, " "), want)
		if !r.Menu().CanResume {
			t.Error("the menu does not offer to resume")
		}
		r.begin(r.Latest(t.Context()))
		texttest.WantIn(t, r.out.String(), "after 1 shot of yours")
		if isPromised := r.game.Quit() != nil; isPromised != (home != "") {
			t.Errorf("with the data folder %q, quitting says %q", home, r.game.Quit())
		}
	}
}

func TestAGameOfThisMachineDoesNotSayThatAServerWillResumeIt(t *testing.T) {
	r := start(t, t.TempDir(), 14)
	r.newGame()
	r.Lobby.Online = true
	notice, err := r.game.Leave()
	r.check(err)
	for _, said := range [][]string{notice, r.game.Quit()} {
		texttest.WantIn(t, strings.Join(said, " "), "is saved. To continue it, run battleship resume with no server.")
	}
	r = start(t, "", 14)
	r.newGame()
	r.Lobby.Online = true
	if notice, err := r.game.Leave(); err == nil {
		t.Errorf("with no data folder, leaving says %q", notice)
	}
}

func TestAGameWithNoShipPlacedIsNotKept(t *testing.T) {
	r := start(t, t.TempDir(), 14)
	r.begin(r.New(t.Context()))
	if notice, err := r.game.Leave(); notice != nil || err != nil || r.Menu().CanResume {
		t.Errorf("leaving says %q, %v", notice, err)
	}
}

func TestAGameAgainstABotCannotBeLeftForLater(t *testing.T) {
	r := start(t, t.TempDir(), 14)
	r.Bot = series.Computer(ai.Easy, ai.Habits{})
	r.Lobby.Bot = "mine"
	r.newGame()
	r.play("b2")
	if _, err := r.game.Leave(); err == nil || r.game.Quit() != nil || len(r.replies()) != 1 {
		t.Errorf("leaving gives %v, after:\n%s", err, r.out)
	}
}

func TestExpertUsesItsMemoryUnlessTheSeedWasChosen(t *testing.T) {
	home := t.TempDir()
	withSeed := func() []game.Shot {
		r := start(t, home, 14)
		seed := game.Seed(1)
		r.Lobby.Seed = &seed
		r.newGame()
		r.play("a1", "a2", "a3")
		return r.replies()
	}
	before := withSeed()
	for range 5 {
		r := start(t, home, 14)
		r.newGame()
		r.resign()
		texttest.WantIn(t, r.out.String(), "Expert will remember your fleet")
	}
	r := start(t, home, 14)
	r.newGame()
	r.play("a1", "a2", "a3", "a4", "a5", "a6", "a7", "a8")
	texttest.WantIn(t, r.out.String(), "Expert remembers 5 fleets")
	if slices.ContainsFunc(r.replies(), func(s game.Shot) bool { return s.Outcome == game.Miss }) {
		t.Errorf("expert misses a fleet that it has seen five times: %v", r.replies())
	}
	if !slices.Equal(withSeed(), before) {
		t.Error("memory changed a game with a seed")
	}
}

func TestExpertRemembersHowYouSearchUntilItForgets(t *testing.T) {
	home := t.TempDir()
	r := start(t, home, 14)
	r.newGame()
	r.play("a1", "c3")
	r.resign()
	remembered := func() []ai.Sighting {
		played, _ := r.game.Record()
		return start(t, home, 14).Memory.Recall(played).Seen
	}
	if seen := remembered(); len(seen) != 1 || fmt.Sprint(seen[0].Search) != "[A1 C3]" {
		t.Errorf("it remembers %v", seen)
	}
	r.check(r.Memory.Forget())
	if seen := remembered(); len(seen) != 0 {
		t.Errorf("it still remembers %v", seen)
	}
}

func TestAChosenSeedDealsExpertTheRussianFleetThatItAlwaysHas(t *testing.T) {
	r := start(t, t.TempDir(), 14)
	r.Lobby.Seed = new(game.Seed(1))
	r.Lobby.Rules, _ = rules.Named("russian")
	r.begin(r.New(t.Context()))
	played, _ := r.game.Record()
	if got := fmt.Sprint(played.Game.Fleet(game.Two)); got != "[I3-I6 H10-J10 A3-A5 F9-F10 D3-E3 G6-G7 F1 A1 A10 D9]" {
		t.Errorf("got %s", got)
	}
}

func TestRandomPlacesTheSameShipsAfterAResume(t *testing.T) {
	for _, lines := range [][]string{{"a1 a5"}, {"a1 a5", "j7 j10", "c10 e10"}, {"random"}, {"a1 a5", "random"}} {
		fleet := func(isResumed bool) string {
			home := t.TempDir()
			r := start(t, home, 14)
			r.Lobby.Seed = new(game.Seed(1))
			r.begin(r.New(t.Context()))
			for _, line := range lines {
				if line == "random" {
					r.check(r.match.Random())
				} else {
					r.play(line)
				}
			}
			if isResumed {
				r = start(t, home, 14)
				r.begin(r.Latest(t.Context()))
			}
			r.check(r.match.Random())
			return fmt.Sprint(r.match.State().Fleet)
		}
		if straight, resumed := fleet(false), fleet(true); straight != resumed {
			t.Errorf("after %q, random gives %s, or %s after a resume", lines, straight, resumed)
		}
	}
}
