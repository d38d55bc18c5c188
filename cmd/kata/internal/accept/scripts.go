package accept

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/ship"
)

// script is the lines for one run of a program, as the brief has them typed. A game has a shot at every
// square, and the referee passes over those that are left when it ends.
type script struct {
	seed   runner.Seed
	lines  []line
	isFair bool // its fleets are drawn by chance alone
	waits  bool // before its second game, for a program that seeds each from a clock that kata cannot set
}

type line struct {
	text    string
	isTrick bool // a mistake, or there only to try the menu
}

func plain(texts ...string) []line {
	return lo.Map(texts, func(text string, _ int) line { return line{text, false} })
}

func tricks(texts ...string) []line {
	return lo.Map(texts, func(text string, _ int) line { return line{text, true} })
}

func (j *judge) newScript(parts ...[]line) script {
	return script{seed: runner.Seed(1 + j.rng.IntN(1_000_000)), lines: slices.Concat(parts...)}
}

// tricks returns the numbers of the lines that are tricks.
func (s script) tricks() []int {
	return lo.FilterMap(s.lines, func(l line, i int) (int, bool) { return i, l.isTrick })
}

func (s script) without(lines ...int) script {
	return script{seed: s.seed, lines: lo.DropByIndex(s.lines, lines...)}
}

// firstScript is two games in which every ship lies along a row, which is what students get right first.
func (j *judge) firstScript() script {
	own := lo.FindOrElse(j.pool, j.pool[0], func(f fleet) bool { return !slices.ContainsFunc(f, isUpright) })
	lines := append(j.opening(own), shotsAt(j.Brief.Rules.Size.Coords())...)
	return script{seed: 1, lines: slices.Concat(lines, lines[:len(own)+2])}
}

// plainScripts is runs of whole games, with no mistakes.
func (j *judge) plainScripts(runs, games int, fleets []fleet) []script {
	return lo.Times(runs, func(int) script {
		s := j.newScript()
		s.isFair = len(fleets) == len(j.pool)
		for range games {
			s.lines = slices.Concat(s.lines, j.opening(anyOf(j.rng, fleets)), j.shots())
		}
		return s
	})
}

func anyOf[T any](rng *rand.Rand, list []T) T {
	return list[rng.IntN(len(list))]
}

func shuffled[T any](rng *rand.Rand, list []T) []T {
	return lo.Map(rng.Perm(len(list)), func(i, _ int) T { return list[i] })
}

// opening starts a game, and places a fleet.
func (j *judge) opening(own fleet) []line {
	ships := lo.Map(own, func(s ship.Ship, _ int) string { return j.write(s.Squares()) })
	return plain(slices.Insert(ships, 0, j.playWord)...)
}

// write puts some squares as the brief has a ship typed.
func (j *judge) write(squares []space.Coord) string {
	if !j.Brief.EverySquare && len(squares) > 2 {
		squares = []space.Coord{squares[0], squares[len(squares)-1]}
	}
	return space.Join(squares)
}

// writeAnyWay may begin at either end, if the brief allows that.
func (j *judge) writeAnyWay(squares []space.Coord) string {
	if j.Brief.EitherOrder && j.rng.IntN(2) == 0 {
		squares = reversed(squares)
	}
	return j.write(squares)
}

func shotsAt(squares []space.Coord) []line {
	return plain(strings.Fields(space.Join(squares))...)
}

func (j *judge) shots() []line {
	return shotsAt(shuffled(j.rng, j.Brief.Rules.Size.Coords()))
}

// menuTrials goes through the prompts of the other stages, so it needs those to work.
func (j *judge) menuTrials() (scripts []script) {
	b, opening := j.Brief, j.opening(anyOf(j.rng, j.pool))
	words := slices.Concat(b.Instructions, j.unknownWords(), b.Instructions)
	if len(words) > 0 && j.hasWorked(Placing) {
		scripts = append(scripts, j.newScript(tricks(words...), opening))
	}
	// The input may end at any prompt, and that is one rule wherever it is broken.
	for last := 1; last <= len(opening) && b.ExitsAtEnd && j.hasWorked(Firing); last++ {
		scripts = append(scripts, j.newScript(opening[:last], tricks(endOfInput)))
		if j.verdict.Passes(Placing) && j.verdict.Passes(Firing) { // which refuse nonsense
			scripts = append(scripts, j.newScript(opening[:last], tricks(nonsense, endOfInput)))
		}
	}
	return scripts
}

// placingTrials shares out the near misses for each ship among some games, and then spells the ship any way that is
// allowed. It plays each game out, since the answers show where the ships really are.
func (j *judge) placingTrials() (scripts []script) {
	const trials = 8
	nearMisses := lo.Map(j.Brief.Rules.Fleet, func(c ship.Class, _ int) []string { return j.nearMisses(c.Length) })
	for t := range trials {
		own, lines := anyOf(j.rng, j.pool), plain(j.playWord)
		for i, all := range nearMisses {
			// The first trials have few, since one mistake can hide what another has left behind.
			share := all[len(all)*t*t/(trials*trials) : len(all)*(t+1)*(t+1)/(trials*trials)]
			text := j.writeAnyWay(own[i].Squares())
			if j.Brief.EitherCase {
				small := j.rng.IntN(len(text))
				text = strings.ToLower(text[:small]) + text[small:]
			}
			lines = slices.Concat(lines, tricks(j.badPlacings(own[:i], share)...), plain(text))
		}
		scripts = append(scripts, j.newScript(lines, j.shots()))
	}
	return append(scripts, j.newScript(plain(j.playWord), tricks(j.offTheEdge())))
}

func (j *judge) firingTrials() (scripts []script) {
	// A clever computer may win before a ship is hit twice. So some trials aim where their seed hid it before.
	runs := only(j.runs, func(run *referee) bool { return len(run.games) > 0 })
	hits := func(run *referee) int { return countHits(run.games[0].yours) }
	slices.SortStableFunc(runs, func(a, b *referee) int { return hits(b) - hits(a) })
	for _, run := range lo.Take(runs, 2) {
		scripts = append(scripts, j.firingTrial(run.script.seed, run.games[0].enemy, 0))
	}
	for i, mistakes := range []int{0, 0, 1, 4, 6, 6} {
		scripts = append(scripts, j.firingTrial(runner.Seed(1+i), nil, mistakes))
	}
	return append(scripts, j.newScript(j.opening(anyOf(j.rng, j.pool)), tricks(j.badShots()...), j.shots()))
}

// firingTrial makes up to some number of mistakes before each shot. With none of those, it fires each shot twice.
// It begins with the squares of some ships.
func (j *judge) firingTrial(seed runner.Seed, aim fleet, mistakes int) script {
	lines := j.opening(anyOf(j.rng, j.pool))
	shots := lo.Union(shotsAt(aim.squares()), j.shots())
	for i, shot := range shots {
		for range j.rng.IntN(mistakes + 1) {
			texts := j.badShots()
			if i > 0 && j.rng.IntN(2) == 0 {
				last := shots[i-1].text
				texts = []string{last, last, strings.ToLower(last), anyOf(j.rng, shots[:i]).text}
			}
			lines = append(lines, tricks(anyOf(j.rng, texts))...)
		}
		lines = append(lines, shot)
		if mistakes == 0 {
			lines = append(lines, tricks(shot.text)...)
		}
	}
	if j.verdict.Passes(Menu) && j.verdict.Passes(End) { // a game may have an old turn left for each mistake
		lines = append(lines, plain(j.Brief.Quit[0])...)
	}
	return script{seed: seed, lines: lines}
}

// endTrials leaves after a game, in each way that works before one. Any other would count one slip twice.
func (j *judge) endTrials() (scripts []script) {
	quit := j.Brief.Quit[:1]
	for _, words := range [][]string{quit, quit, slices.Concat(j.Brief.Instructions, quit)} {
		if j.verdict.Passes(Menu) || len(j.play(j.newScript(plain(words...))).faults) == 0 {
			scripts = append(scripts, j.newScript(j.opening(anyOf(j.rng, j.pool)), j.shots(), tricks(words...)))
		}
	}
	return scripts
}
