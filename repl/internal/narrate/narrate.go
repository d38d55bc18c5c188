// Package narrate tells what happens in a game: who fired where, and who won.
//
// Scripts rely on how its lines begin: "Placed", "You fire at", "Computer fires
// at", "You win", "You lose", and between friends "Red fires at" and "Red wins".
// So those beginnings are never coloured, and no other line may begin like them.
package narrate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/draw"
	"github.com/battleship/battleship/repl/internal/speak"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// StaysHidden closes whatever is told of a game that is not over.
const StaysHidden = "The game is unfinished, so the enemy fleet stays hidden."

// DailyPlayer holds the other side of a daily game.
var DailyPlayer = record.Player{Kind: record.Computer, Name: "daily"}

// Narrator tells of one game.
type Narrator struct {
	console *console.Console
	players record.Players
}

// New returns the narrator of a game between two players.
func New(c *console.Console, players record.Players) Narrator {
	return Narrator{console: c, players: players}
}

// BetweenFriends reports whether two people share the screen, so that neither
// fleet may be shown on it.
func (n Narrator) BetweenFriends() bool {
	return n.players.BetweenFriends()
}

// Matchup says who plays: "against medium", or "Red against Blue".
func (n Narrator) Matchup() string {
	if n.BetweenFriends() {
		return n.Actor(game.One).Name + " against " + n.Actor(game.Two).Name
	}
	you, _ := n.You()
	if n.players.Of(you.Other()) == DailyPlayer {
		return "against the daily fleet"
	}
	return "against " + cmp.Or(n.players.Of(you.Other()).Name, "nobody yet")
}

// Placed reports ships that have been put on the board.
func Placed(ships []ship.Ship) console.Message {
	var reports []string
	for _, s := range ships {
		reports = append(reports, fmt.Sprintf("Placed %s on %v", s.Name, s))
	}
	if len(ships) < 2 {
		return console.Message{reports}
	}
	return console.Message{reports, {fmt.Sprintf("You have placed %d ships.", len(ships))}}
}

// Shots reports shots, with as much as the viewer may be told: a line for each, or more
// briefly a line for each side's run of them, or only how many hit.
func (n Narrator) Shots(viewer game.View, shots []game.Shot) console.Message {
	var each, runs, counts []string
	for _, run := range runsOf(shots) {
		who := n.Actor(run[0].By)
		if n.console.IsListenedTo() {
			run = hitsFirst(run)
		}
		var answers []string
		badges := ""
		for _, shot := range run {
			answer, end := n.answer(viewer, shot), "."
			if shot.Outcome == game.Sunk {
				end = "!"
			}
			each = append(each, who.Does("fire")+" at "+answer+end+n.badge(shot))
			answers = append(answers, answer)
			if shot.Outcome != game.Miss {
				badges += n.badge(shot)
			}
		}
		runs = append(runs, who.Does("fire")+" at "+strings.Join(answers, ", ")+"."+badges)
		counts = append(counts, n.count(run))
	}
	return console.Message{each, runs, counts[max(0, len(counts)-2):]}
}

// hitsFirst spares a listener the wait for what matters.
func hitsFirst(shots []game.Shot) []game.Shot {
	isMiss := func(s game.Shot) bool { return s.Outcome == game.Miss }
	isHit := func(s game.Shot) bool { return !isMiss(s) }
	return append(slices.DeleteFunc(slices.Clone(shots), isMiss), slices.DeleteFunc(slices.Clone(shots), isHit)...)
}

// runsOf cuts shots wherever the other side takes over.
func runsOf(shots []game.Shot) (runs [][]game.Shot) {
	for i, shot := range shots {
		if i == 0 || shot.By != shots[i-1].By {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], shot)
	}
	return runs
}

// count is "Computer: 5 shots, 2 hits, 1 sunk."
func (n Narrator) count(run []game.Shot) string {
	outcomes := map[game.Outcome]int{}
	for _, shot := range run {
		outcomes[shot.Outcome]++
	}
	return fmt.Sprintf("%s: %s, %s, %d sunk.", n.Actor(run[0].By).Name,
		prose.Count(len(run), "shot"), prose.Count(len(run)-outcomes[game.Miss], "hit"), outcomes[game.Sunk])
}

// answer is "B5: miss" or "C2: hit on your Cruiser".
func (n Narrator) answer(viewer game.View, shot game.Shot) string {
	answer := fmt.Sprintf("%v: %v", shot.At, shot.Outcome)
	struck := n.struckShip(viewer, shot)
	switch {
	case shot.Outcome == game.Sunk:
		return answer + " " + struck
	case struck != "":
		return answer + " on " + struck
	}
	return answer
}

func (n Narrator) badge(shot game.Shot) string {
	return n.console.Display().Badge(shot.Outcome, n.isWelcome(shot.By))
}

// isWelcome reports whether a side's success is good news. With no "you", anyone's is.
func (n Narrator) isWelcome(side game.Side) bool {
	you, found := n.You()
	return !found || side == you
}

// struckShip is "your Cruiser" or the like, or empty if the ship is not known.
func (n Narrator) struckShip(viewer game.View, shot game.Shot) string {
	whose := n.Actor(shot.By.Other()).Whose
	if shot.By != viewer.Side && !n.BetweenFriends() {
		for _, own := range viewer.Fleet {
			if own.Covers(shot.At) {
				return whose + " " + n.console.Paint(draw.Danger, string(own.Name))
			}
		}
	}
	if shot.Ship == "" {
		return ""
	}
	return whose + " " + n.console.Paint(draw.Friendly, string(shot.Ship))
}

// Recap recalls the last two volleys among some shots.
func (n Narrator) Recap(set rules.Set, shots []game.Shot) (lines []string) {
	volleys := game.View{Rules: set, Shots: shots}.Volleys()
	for _, shot := range slices.Concat(volleys[max(0, len(volleys)-2):]...) {
		lines = append(lines, fmt.Sprintf("Earlier, %s shot: %v.", n.Actor(shot.By).Whose, shot))
	}
	return lines
}

// End shows both fleets of a finished game, its last shots, who won, and how
// both sides shot.
func (n Narrator) End(state player.State, last []game.Shot) {
	c := n.console
	c.Boards(n.Revealed(state.View, state.Result.Enemy))
	c.Tell(append(n.Shots(state.View, last), nil))
	banner := c.Display().Banner(n.isWelcome(state.Result.Winner))
	c.Tell(console.Message{banner, banner, banner, nil})
	c.Say(n.verdict(state.Result))
	var figures []string
	first, _ := n.You()
	for _, side := range []game.Side{first, first.Other()} {
		if side == first || n.players.Two != DailyPlayer {
			figures = append(figures, n.Actor(side).Name+": "+accuracy(state.By(side)))
		}
	}
	figures = append(figures, "Time played: "+speak.Duration(state.Result.Played)+".")
	c.Tell(console.Message{figures, figures[:1], nil})
}

func (n Narrator) verdict(r player.Result) string {
	outcome := n.Actor(r.Winner).Does("win")
	if you, found := n.You(); found && r.Winner != you {
		outcome = "You lose"
	}
	loser := n.Actor(r.Winner.Other())
	switch {
	case r.Concession.Forfeit != "":
		return outcome + ". " + prose.Sentence(loser.Does("forfeit")+": "+prose.Plain(r.Concession.Forfeit))
	case r.Concession.Side != 0:
		return fmt.Sprintf("%s. %s resigned.", outcome, loser.Name)
	}
	return fmt.Sprintf("%s! All of %s fleet is sunk.", outcome, loser.Whose)
}

func accuracy(shots []game.Shot) string {
	hits := 0
	for _, shot := range shots {
		if shot.Outcome != game.Miss {
			hits++
		}
	}
	percent := 100 * float64(hits) / float64(max(1, len(shots)))
	return fmt.Sprintf("%s, %s, %.0f%% accuracy.", prose.Count(len(shots), "shot"), prose.Count(hits, "hit"), percent)
}

// Missed tells how a game ended while the person was away from it.
func Missed(c *console.Console, r record.Record) string {
	n := New(c, r.Players)
	you, _ := n.You()
	result := player.StateOf(r, you).Result
	outcome := "You lost"
	if result.Winner == you {
		outcome = "You won"
	}
	cause := ""
	if loser := n.Actor(result.Winner.Other()); result.Concession.Forfeit != "" {
		cause = " " + prose.Sentence(loser.Name+" forfeited: "+prose.Plain(result.Concession.Forfeit))
	} else if result.Concession.Side != 0 {
		cause = " " + loser.Name + " resigned."
	}
	return fmt.Sprintf("Your game %s has ended. %s.%s", n.Matchup(), outcome, cause)
}
