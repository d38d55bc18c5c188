package accept

import (
	"slices"
	"strings"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/ship"
)

// script is the lines for one run of a program, as the brief has them typed. A game has a shot at every
// square, and the referee passes over those that are left when it ends.
type script struct {
	seed   runner.Seed
	lines  []string
	tricks []int // which of the lines are mistakes, or are there only to try the menu
	isFair bool  // its fleets are drawn by chance alone
	waits  bool  // before its second game, for a program that seeds each from a clock that kata cannot set
}

func (j *judge) newScript(lines ...string) script {
	return script{seed: runner.Seed(1 + j.rng.IntN(1_000_000)), lines: slices.Clone(lines)}
}

func (s *script) add(lines ...string) {
	s.lines = append(s.lines, lines...)
}

func (s *script) addTricks(lines ...string) {
	for _, line := range lines {
		s.tricks = append(s.tricks, len(s.lines))
		s.add(line)
	}
}

// without returns a script that leaves out some lines.
func (s script) without(lines ...int) script {
	shorter := script{seed: s.seed}
	for i, line := range s.lines {
		switch {
		case slices.Contains(lines, i):
		case slices.Contains(s.tricks, i):
			shorter.addTricks(line)
		default:
			shorter.add(line)
		}
	}
	return shorter
}

// upTo returns a script that ends with some line.
func (s script) upTo(last int) script {
	tricks := only(s.tricks, func(i int) bool { return i <= last })
	return script{seed: s.seed, lines: s.lines[:min(last+1, len(s.lines))], tricks: tricks}
}

// firstScript is two games in which every ship lies along a row, which is what students get right first.
func (j *judge) firstScript() script {
	isUpright := func(s ship.Ship) bool { return s.Bow.Row != s.Stern.Row }
	easy := max(0, slices.IndexFunc(j.pool, func(f fleet) bool { return !slices.ContainsFunc(f, isUpright) }))
	lines := j.opening(j.pool[easy])
	for _, c := range j.Brief.Rules.Size.Coords() {
		lines = append(lines, c.String())
	}
	return script{seed: 1, lines: slices.Concat(lines, lines[:len(j.pool[easy])+2])}
}

// plainScripts is runs of whole games, with no mistakes.
func (j *judge) plainScripts(runs, games int, fleets []fleet) (scripts []script) {
	for range runs {
		s := j.newScript()
		s.isFair = len(fleets) == len(j.pool)
		for range games {
			s.add(j.wholeGame(j.anyOf(fleets))...)
		}
		scripts = append(scripts, s)
	}
	return scripts
}

func (j *judge) anyOf(fleets []fleet) fleet {
	return fleets[j.rng.IntN(len(fleets))]
}

// opening starts a game, and places a fleet.
func (j *judge) opening(own fleet) []string {
	lines := []string{j.playWord}
	for _, s := range own {
		lines = append(lines, j.write(s.Squares()))
	}
	return lines
}

func (j *judge) wholeGame(own fleet) []string {
	return append(j.opening(own), j.shots()...)
}

// write puts some squares as the brief has a ship typed.
func (j *judge) write(squares []space.Coord) string {
	if !j.Brief.EverySquare && len(squares) > 2 {
		squares = []space.Coord{squares[0], squares[len(squares)-1]}
	}
	return space.Join(squares)
}

func (j *judge) shots() (lines []string) {
	squares := j.Brief.Rules.Size.Coords()
	for _, i := range j.rng.Perm(len(squares)) {
		lines = append(lines, squares[i].String())
	}
	return lines
}

// trialsOf has a stage deal with all that the brief allows it, and all that it must refuse.
func (j *judge) trialsOf(stage Stage) (scripts []script) {
	b := j.Brief
	opening := j.opening(j.anyOf(j.pool))
	switch stage {
	case Menu:
		s := j.newScript()
		s.addTricks(slices.Concat(b.Instructions, j.unknownWords(), b.Instructions)...)
		if len(s.lines) > 0 && j.hasWorked(Placing) {
			s.add(opening...)
			scripts = append(scripts, s)
		}
		// The input may end at any prompt, and that is one rule wherever it is broken.
		for last := 1; last <= len(opening) && b.ExitsAtEnd && j.hasWorked(Firing); last++ {
			for _, tricks := range [][]string{{endOfInput}, {nonsense, endOfInput}} {
				s := j.newScript(opening[:last]...)
				s.addTricks(tricks...)
				if len(tricks) == 1 || j.verdict.Passes(Placing) && j.verdict.Passes(Firing) { // which refuse nonsense
					scripts = append(scripts, s)
				}
			}
		}
	case Placing:
		s := j.newScript(j.playWord)
		s.addTricks(j.offTheEdge())
		scripts = append(j.placingTrials(), s)
	case Firing:
		// A clever computer may win before a ship is hit twice. So some trials aim where their seed hid it before.
		runs := only(j.runs, func(run *referee) bool { return len(run.games) > 0 })
		slices.SortStableFunc(runs, func(a, b *referee) int {
			return countHits(b.games[0].yours) - countHits(a.games[0].yours)
		})
		for _, run := range runs[:min(len(runs), 2)] {
			scripts = append(scripts, j.firingTrial(run.script.seed, run.games[0].enemy, 0))
		}
		for i, mistakes := range []int{0, 0, 1, 4, 6, 6} {
			scripts = append(scripts, j.firingTrial(runner.Seed(1+i), nil, mistakes))
		}
		s := j.newScript(opening...)
		s.addTricks(j.badShots()...)
		s.add(j.shots()...)
		scripts = append(scripts, s)
	case End:
		for _, words := range [][]string{b.Quit[:1], b.Quit[:1], slices.Concat(b.Instructions, b.Quit[:1])} {
			s := j.newScript(j.wholeGame(j.anyOf(j.pool))...)
			s.addTricks(words...)
			if j.verdict.Passes(Menu) { // or the same slip would be counted twice
				scripts = append(scripts, s)
			}
		}
	}
	return scripts
}

// placingTrials shares out the near misses for each ship among some games.
func (j *judge) placingTrials() (scripts []script) {
	const trials = 8
	shares := make([][][]string, trials)
	for _, class := range j.Brief.Rules.Fleet {
		lines := append([]string{"A1"}, j.nearMisses(class.Length)...) // after another, it could be a second end
		for i := range trials {
			// The first have few, since one mistake can hide what another has left behind.
			from, to := len(lines)*i*i/(trials*trials), len(lines)*(i+1)*(i+1)/(trials*trials)
			shares[i] = append(shares[i], lines[from:to])
		}
	}
	for _, share := range shares {
		scripts = append(scripts, j.placingTrial(share))
	}
	return scripts
}

// placingTrial makes some mistakes before each ship, and spells it any way that is allowed. It plays
// the game out, since the answers show where the ships really are.
func (j *judge) placingTrial(mistakes [][]string) script {
	own := j.anyOf(j.pool)
	s := j.newScript(j.playWord)
	for i, next := range own {
		s.addTricks(j.badPlacings(own[:i], mistakes[i])...)
		squares := next.Squares()
		if j.Brief.EitherOrder && j.rng.IntN(2) == 0 {
			slices.Reverse(squares)
		}
		words := strings.Fields(j.write(squares))
		for i := range words {
			if j.Brief.EitherCase && j.rng.IntN(2) == 0 {
				words[i] = strings.ToLower(words[i])
			}
		}
		s.add(strings.Join(words, " "))
	}
	s.add(j.shots()...)
	return s
}

// firingTrial makes up to some number of mistakes before each shot. With none of those, it fires each shot twice.
// It begins with the squares of some ships.
func (j *judge) firingTrial(seed runner.Seed, aim fleet, mistakes int) script {
	s := script{seed: seed, lines: j.opening(j.anyOf(j.pool))}
	var shots []string
	for _, target := range aim {
		shots = append(shots, strings.Fields(space.Join(target.Squares()))...)
	}
	shots = append(shots, only(j.shots(), func(shot string) bool { return !slices.Contains(shots, shot) })...)
	for i, shot := range shots {
		for range j.rng.IntN(mistakes + 1) {
			lines := j.badShots()
			if i > 0 && j.rng.IntN(2) == 0 {
				lines = []string{shots[i-1], shots[i-1], strings.ToLower(shots[i-1]), shots[j.rng.IntN(i)]}
			}
			s.addTricks(lines[j.rng.IntN(len(lines))])
		}
		s.add(shot)
		if mistakes == 0 {
			s.addTricks(shot)
		}
	}
	if j.verdict.Passes(Menu) && j.verdict.Passes(End) {
		s.add(j.Brief.Quit[0]) // a game that starts its turn again for each mistake may have old turns left
	}
	return s
}
