package stats

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/repl/internal/coach"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// result is the little that is kept of each game.
type result struct {
	Key
	counts  bool // one person played it to its end
	won     bool
	shots   int  // 0 unless the person sank the whole fleet
	isLong  bool // enough for a verdict on the person's shots
	size    board.Size
	squares string // two letters for each that a fleet placed by hand covers: its row, and its column

	winner, loser string // if it was finished between friends

	file file
	err  error
}

// file is a record on disk.
type file struct {
	path  string
	stamp string // a hash of its name, size and time
}

// reader replays records. It remembers the last rule set that it named, since
// most games share theirs.
type reader struct {
	set  rules.Set
	name string
}

func (rd *reader) read(path string) result {
	r, err := record.Load(path)
	if err != nil {
		return result{err: err}
	}
	you, played := r.Human()
	winner, over := r.Game.Winner()
	if !played || !over {
		return result{}
	}
	if r.BetweenFriends() {
		return result{winner: r.Player(winner).Name, loser: r.Player(winner.Other()).Name}
	}
	set := r.Game.Rules()
	if !set.Equal(rd.set) {
		rd.set = set
		rd.name = set.Brief()
	}
	key := Key{Level: levelOf(r.Player(you.Other())), Rules: rd.name, Helped: len(r.Help) > 0 || r.Chosen}
	res := result{Key: key, counts: true, won: winner == you, size: set.Size}
	res.isLong = coach.IsEnough(r.Game.Fired(you), set)
	if _, conceded := r.Game.Concession(); res.won && !conceded {
		res.shots = r.Game.Fired(you)
	}
	if r.Game.Placed(you) && !r.HasDealt(you) {
		res.squares = squaresOf(r.Game.Fleet(you))
	}
	return res
}

func levelOf(opponent record.Player) string {
	if opponent.Kind == record.Computer {
		return opponent.Name
	}
	return prose.Plain(string(opponent.Kind) + " " + opponent.Name)
}

func squaresOf(fleet []ship.Ship) string {
	var letters []byte
	for _, s := range fleet {
		for _, c := range s.Squares() {
			letters = append(letters, byte('A'+c.Row-1), byte('A'+c.Col-1))
		}
	}
	return string(letters)
}

// encode writes a result on one line. Its text is all plain, and so holds no tab.
func (r result) encode() string {
	return fmt.Sprintf("%s\t%s\t%t\t%t\t%t\t%d\t%d\t%d\t%s\t%s\t%s\t%t",
		r.Level, r.Rules, r.Helped, r.counts, r.won, r.shots, r.size.Rows, r.size.Cols, r.squares,
		r.winner, r.loser, r.isLong)
}

// decodeResult reads what encode wrote. The cache's checksum vouches for it.
func decodeResult(line string) result {
	f := strings.Split(line, "\t")
	number := func(digits string) int {
		n, _ := strconv.Atoi(digits)
		return n
	}
	return result{
		Key:     Key{Level: f[0], Rules: f[1], Helped: f[2] == "true"},
		counts:  f[3] == "true",
		won:     f[4] == "true",
		shots:   number(f[5]),
		size:    board.Size{Rows: number(f[6]), Cols: number(f[7])},
		squares: f[8],
		winner:  f[9],
		loser:   f[10],
		isLong:  f[11] == "true",
	}
}
