package remote

import (
	"fmt"
	"net/url"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// readState turns a server's state into a seat's. It fails on anything that could not be
// drawn, and no text gets through but names that have been made plain.
func readState(w wire.State) (online.State, error) {
	hasSides := isSide(w.You) && isSide(w.Turn) && len(w.Players) == 2
	if !hasSides || w.Version < 1 || w.Due < 0 || w.Due > rules.MaxVolley {
		return online.State{}, errNonsense
	}
	set, err := readRules(w.Rules)
	if err != nil {
		return online.State{}, err
	}
	s := online.State{ID: w.ID, Version: w.Version}
	s.State = player.State{Phase: player.Placing, Turn: w.Turn, Players: readPlayers(w)}
	s.View = game.View{Rules: set, Side: w.You, Due: w.Due}
	if s.Fleet, err = readFleet(set, w.Fleet); err != nil {
		return s, err
	}
	if s.Shots, err = readShots(set, w.Shots); err != nil {
		return s, err
	}
	switch w.Phase {
	case player.Battle:
		s.Phase = player.Battle
		s.MustMove = w.Turn == w.You
		if s.MustMove && !canFire(s.View) {
			return s, errNonsense
		}
	case player.Over:
		s.Phase = player.Over
		if s.Result, err = readResult(set, w); err != nil {
			return s, err
		}
	default:
		s.MustMove = len(s.Fleet) == 0
	}
	if len(s.Fleet) == 0 && (len(s.Shots) > 0 || s.Phase == player.Battle) {
		return s, errNonsense
	}
	s.Opponent = readOpponent(w)
	if w.Draft == nil || len(s.Shots) > 0 || s.Phase == player.Over {
		return s, nil
	}
	return withDraft(s, w.Draft)
}

// canFire reports whether a view has a volley to be fired, and a ship to fire at. A hint counts on both.
func canFire(v game.View) bool {
	return 1 <= v.Due && v.Due <= len(v.Untried()) && len(v.Afloat()) > 0
}

func isSide(side game.Side) bool {
	return side == game.One || side == game.Two
}

func isSameGame(one, other wire.State) bool {
	return one.ID == other.ID && one.You == other.You && reflect.DeepEqual(one.Rules, other.Rules)
}

// withDraft shows the ships that are being placed, in place of any fleet that the server has.
func withDraft(s online.State, placements []string) (online.State, error) {
	draft, err := wire.ReadDraft(s.Rules, placements)
	if err != nil {
		return s, err
	}
	// A browser keeps even a whole fleet as a draft, where here the last ship sends it.
	s.Fleet = draft[:min(len(draft), len(s.Rules.Fleet)-1)]
	s.Phase = player.Placing
	s.MustMove = true
	return s, game.New("", s.Rules, game.One).Arrange(s.Side, s.Fleet)
}

func readOpponent(w wire.State) online.Opponent {
	other := w.You.Other()
	opponent := online.Opponent{IsAway: wire.PerSide(w.Away[:]).Of(other), OffersRematch: w.Rematch == other}
	for _, said := range w.Said {
		if said.By == other && said.Phrase.Text() != "" {
			opponent.Said = append(opponent.Said, said.Phrase)
		}
	}
	if len(w.Score) == 2 {
		wins := wire.PerSide(w.Score)
		opponent.Won, opponent.Lost = wins.Of(w.You), wins.Of(other)
	}
	return opponent
}

// sshCommand is compiled where it is used. Compiling it here would make the game start a tenth slower.
const sshCommand = `^ssh -t( -p \d{1,5})? NAME@[\w.:-]{1,100} join \w{1,32}$`

// maxQRSize is more than the rows of the largest QR code.
const maxQRSize = 200

// readInvitation takes the server's word for its address only if ours would be of no use to a friend.
func readInvitation(w wire.Invitation, own Address, invite wire.Invite) (i online.Invitation) {
	if outside, _, err := ParseLink(w.Link); err == nil && own.IsLoopback() {
		own = plain(outside)
	}
	i.Link = fmt.Sprintf("%s%s%.64s", own, joinPath, url.PathEscape(string(invite)))
	i.IsLocal = own.IsLoopback()
	i.SSH = regexp.MustCompile(sshCommand).FindString(w.SSH)
	for _, row := range w.QR {
		if len(row) != len(w.QR) || len(row) > maxQRSize {
			return online.Invitation{Link: i.Link, IsLocal: i.IsLocal}
		}
		dark := make([]bool, len(row))
		for x := range dark {
			dark[x] = row[x] == '1'
		}
		i.QR = append(i.QR, dark)
	}
	return i
}

func readRules(w wire.Rules) (rules.Set, error) {
	set := rules.Set{Touch: w.Touch, Firing: w.Firing, Announce: w.Announce}
	set.Size = board.Size{Rows: w.Rows, Cols: w.Cols}
	for _, class := range w.Fleet {
		set.Fleet = append(set.Fleet, ship.Class{Name: class.Name, Length: class.Length})
	}
	// Going through text holds it to the same limits as rules that a person types.
	parsed, err := rules.Parse(set.String())
	if err != nil || !parsed.Equal(set) {
		return rules.Set{}, errNonsense
	}
	return parsed, nil
}

func readPlayers(w wire.State) (players record.Players) {
	name := w.PlayerOn(w.You.Other())
	other := record.Player{Kind: record.Human, Name: fmt.Sprintf("%.20s", prose.Plain(string(name)))}
	if w.Level != "" {
		other.Kind = record.Computer
	}
	players.Set(w.You, record.Player{Kind: record.Human})
	players.Set(w.You.Other(), other)
	return players
}

func readFleet(set rules.Set, placements []string) ([]ship.Ship, error) {
	if len(placements) == 0 {
		return nil, nil
	}
	fleet, err := wire.ReadPlacements(set, strings.Join(placements, " "))
	if err != nil {
		return nil, errNonsense
	}
	return fleet, set.CheckFleet(fleet)
}

func readShots(set rules.Set, list []wire.Shot) (shots []game.Shot, err error) {
	outcomes := map[string]game.Outcome{"miss": game.Miss, "hit": game.Hit, "sunk": game.Sunk}
	fired := map[game.Shot]bool{}
	for _, w := range list {
		at, err := space.Parse(w.Square)
		if err != nil {
			return nil, errNonsense
		}
		outcome, known := outcomes[w.Result]
		named := slices.ContainsFunc(set.Fleet, func(class ship.Class) bool { return class.Name == w.Ship })
		aim := game.Shot{By: w.By, At: at}
		if !known || !isSide(w.By) || !set.Size.Contains(at) || fired[aim] {
			return nil, errNonsense
		}
		if !named && (w.Ship != "" || outcome == game.Sunk) {
			return nil, errNonsense
		}
		fired[aim] = true
		shots = append(shots, game.Shot{By: w.By, At: at, Outcome: outcome, Ship: w.Ship})
	}
	return shots, nil
}

func readResult(set rules.Set, w wire.State) (r player.Result, err error) {
	if !isSide(w.Winner) {
		return r, nil
	}
	r.Winner = w.Winner
	switch w.Reason {
	case wire.Resigned:
		r.Concession = game.Concession{Side: w.Winner.Other(), Forfeit: plain(w.Forfeit)}
	case wire.TimedOut:
		r.Concession = game.Concession{Side: w.Winner.Other(), Forfeit: wire.OutOfTime}
	}
	r.Played = time.Duration(max(0, w.Played)) * time.Second
	r.Enemy, err = readFleet(set, w.EnemyFleet)
	return r, err
}
