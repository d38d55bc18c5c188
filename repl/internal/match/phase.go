package match

import "github.com/battleship/battleship/player"

// Phase is a stage of a run of the program, as the prompt and the commands see it. It is
// finer than the referee's player.Phase. Phases are bits, so a value can be several.
type Phase int

// The phases. Each of those in a game has a twin for a game between friends.
const (
	NoGame  Phase = 1 << iota
	Placing       // some ships are still to place
	Ready         // the fleet is complete, and nobody has fired
	Battle
	FriendPlacing // in private
	FriendReady   // in private, until the friend types done
	FriendBattle
	Finished
)

// Groups of phases.
const (
	Between    = NoGame | Finished
	Incomplete = Placing | FriendPlacing
	Arranging  = Incomplete | Ready | FriendReady
	Aiming     = Ready | Battle // against the computer
	Firing     = Aiming | FriendBattle
	Friends    = FriendPlacing | FriendReady | FriendBattle
	InGame     = Arranging | Firing
	Anywhere   = Between | InGame
)

// In reports whether the match is in any of some phases.
func (m *Match) In(phases Phase) bool {
	return m.Phase()&phases != 0
}

// Phase returns the stage that the match has reached. A nil match is at NoGame.
func (m *Match) Phase() Phase {
	if m == nil {
		return NoGame
	}
	complete := len(m.unplaced()) == 0
	switch {
	case m.state.Phase == player.Over:
		return Finished
	case m.friends != nil:
		return m.friends.phase(complete)
	case len(m.state.Shots) > 0 || m.state.IsSolo:
		return Battle
	case complete:
		return Ready
	}
	return Placing
}
