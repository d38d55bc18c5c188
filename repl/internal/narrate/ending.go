package narrate

import (
	"fmt"
	"slices"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/repl/internal/speak"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
)

// End prints, in a transcript, both fleets of a finished game, its last shots, who won, and how
// both sides shot.
func (n Narrator) End(state player.State, last []game.Shot) {
	c := n.console
	c.Boards(n.Revealed(state.View, state.Result.Enemy))
	c.Transcribe(n.Shots(state.View, last)...)
	c.Transcribe(c.Display().Banner(n.isWelcome(state.Result.Winner))...)
	c.Transcribe(n.verdict(state.Result))
	if c.IsWatched() {
		c.Transcribe(n.closeness(state)...)
	}
	first, _ := n.You()
	c.Transcribe(n.Actor(first).Name + ": " + accuracy(state.By(first)))
	if n.players.Two != DailyPlayer {
		c.Transcribe(n.Actor(first.Other()).Name + ": " + accuracy(state.By(first.Other())))
	}
	c.Transcribe("Time played: " + speak.Duration(state.Result.Played) + ".")
}

// EndScene is End, for fullscreen. The notes follow the result.
func (n Narrator) EndScene(state player.State, notes []string) scene.Scene {
	s := n.Revealed(state.View, state.Result.Enemy)
	s.Title = fmt.Sprintf("Game over, %s rules, %s", state.Rules.Name(), n.Matchup())
	shooter, hasYou := n.You()
	if !hasYou {
		shooter = state.Result.Winner
	}
	shots := state.By(shooter)
	figures := fmt.Sprintf("%s, %s, %s.",
		prose.Count(len(shots), "shot"), prose.Count(hitsIn(shots), "hit"), speak.Duration(state.Result.Played))
	lines := slices.Concat([]string{n.console.Heading(n.verdict(state.Result))}, n.closeness(state), []string{figures})
	s.Result = &scene.Result{IsWin: n.isWelcome(state.Result.Winner), Lines: lines, Notes: notes}
	return s
}

// closeness says how near the loser came, if the game was fought to its end.
func (n Narrator) closeness(state player.State) []string {
	const close = 3 // hits
	if state.Result.Concession.Side != 0 || n.players.Two == DailyPlayer {
		return nil
	}
	loser := state.Result.Winner.Other()
	hits := hitsIn(state.By(loser))
	needed := hitsIn(state.By(state.Result.Winner)) - hits
	name := n.Actor(loser).Name
	switch {
	case hits == 0:
		return []string{name + " never scored a hit."}
	case needed <= close:
		return []string{fmt.Sprintf("Close! %s needed only %s.", name, prose.Count(needed, "more hit"))}
	}
	return []string{fmt.Sprintf("%s still needed %s.", name, prose.Count(needed, "more hit"))}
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

func hitsIn(shots []game.Shot) int {
	hits := 0
	for _, shot := range shots {
		if shot.Outcome != game.Miss {
			hits++
		}
	}
	return hits
}

func accuracy(shots []game.Shot) string {
	hits := hitsIn(shots)
	percent := 100 * float64(hits) / float64(max(1, len(shots)))
	return fmt.Sprintf("%s, %s, %.0f%% accuracy.", prose.Count(len(shots), "shot"), prose.Count(hits, "hit"), percent)
}

// Missed tells how a game ended while the person was away from it.
func Missed(c *console.Console, r record.Record) string {
	n := New(c, r.Players)
	if !r.Game.Over() {
		return fmt.Sprintf("Your game %s has ended. Nobody wins, since no shot was fired.", n.Matchup())
	}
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
