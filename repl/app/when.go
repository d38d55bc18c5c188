package app

import (
	"errors"

	"github.com/battleship/battleship/repl/internal/match"
)

// Each function here says when some commands can be used. It returns nil if that is now. Its error
// finishes a sentence that begins "You can use the command only".

var (
	errNoGame        = errors.New("in a game: type play to start one")
	errNotPlaced     = errors.New("once your fleet is placed: type random to place the rest")
	errNotComputer   = errors.New("against the computer")
	errNoFriend      = errors.New("in a game with a friend")
	errFriendsFiring = errors.New("while you place your fleet")
)

// AnyTime is for a command that can always be used.
func AnyTime(*App) error {
	return nil
}

// BetweenGames is for a command that would interrupt a game.
func BetweenGames(a *App) error {
	if a.Match.InGame() {
		return errors.New("between games: finish this one, resign, or type menu")
	}
	return nil
}

// DuringGame is for a command that needs a game which is not over.
func DuringGame(a *App) error {
	if !a.Match.InGame() {
		return errNoGame
	}
	return nil
}

// AfterGame is for a command that needs a game which is over.
func AfterGame(a *App) error {
	if a.Match.Phase() != match.Finished {
		return errors.New("at the end of a game")
	}
	return nil
}

// WithBoards is for a command that needs a game, over or not.
func WithBoards(a *App) error {
	if a.Match.Phase() == match.NoGame {
		return errNoGame
	}
	return nil
}

// WhilePlacing is for a command that moves ships.
func WhilePlacing(a *App) error {
	switch {
	case a.Match.CanPlace():
		return nil
	case !a.Match.InGame():
		return errNoGame
	case a.Match.BetweenFriends():
		return errFriendsFiring
	}
	return errors.New("before the first shot")
}

// AfterPlacing is for a command that needs a whole fleet.
func AfterPlacing(a *App) error {
	switch a.Match.Phase() {
	case match.NoGame:
		return errNoGame
	case match.AwaitingDone:
		return errors.New("in battle: type done first")
	case match.Placing:
		if a.Match.BetweenFriends() {
			return errors.New("in battle, once you have both placed your fleets")
		}
		return errNotPlaced
	}
	return nil
}

// WhenUndoIsFair refuses to take back a shot that a friend has seen.
func WhenUndoIsFair(a *App) error {
	if a.Match.BetweenFriends() && a.Match.Phase() == match.Battle {
		return errNotComputer
	}
	return DuringGame(a)
}

// WhenHelpIsFair is for the coach, who does not take sides between people.
func WhenHelpIsFair(a *App) error {
	if a.isAgainstPersonOnline() || a.isWithFriend() {
		return errNotComputer
	}
	if !a.Match.InGame() {
		return errNoGame
	}
	return AfterPlacing(a)
}

// WhenFriendHasPlaced is for a friend who may pass the keyboard.
func WhenFriendHasPlaced(a *App) error {
	switch {
	case !a.isWithFriend():
		return errNoFriend
	case a.Match.Phase() == match.Placing:
		return errNotPlaced
	case a.Match.Phase() == match.Battle:
		return errFriendsFiring
	}
	return nil
}

// WhileFriendsFire is for a battle between two people at one keyboard.
func WhileFriendsFire(a *App) error {
	if !a.isWithFriend() {
		return errNoFriend
	}
	return AfterPlacing(a)
}

// WithPersonOnline is for a game with a person on another machine.
func WithPersonOnline(a *App) error {
	if !a.isAgainstPersonOnline() {
		return errors.New("in a game with a person online")
	}
	return nil
}

// WhileInviting is for the start of a game with a person on another machine.
func WhileInviting(a *App) error {
	if err := WithPersonOnline(a); err != nil {
		return err
	}
	return WhilePlacing(a)
}

func (a *App) isWithFriend() bool {
	return a.Match.InGame() && a.Match.BetweenFriends()
}
