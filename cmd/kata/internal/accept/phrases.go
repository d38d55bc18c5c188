package accept

import (
	"slices"
	"strings"
	"unicode"

	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/rules/game"
)

// phrase is something that a program has told.
type phrase struct {
	brief.Phrase
	end int // in the output, of its line
}

// maxLine is as much of a line as is looked at.
const maxLine = 1000

// phrasesIn passes over the lines of the menu, which may well say how "You win".
func (j *judge) phrasesIn(output string) (found []phrase) {
	end := 0
	for line := range strings.Lines(output) {
		end += len(line)
		text := line[max(0, len(line)-maxLine):]
		for _, menuLine := range j.menuLines {
			text = strings.ReplaceAll(text, menuLine, " ")
		}
		for _, p := range j.phrasesInLine(text) {
			found = append(found, phrase{p, end})
		}
	}
	return found
}

// maxKnownLines bounds the memory that is spent on a game whose lines all differ.
const maxKnownLines = 10_000

// phrasesInLine remembers what it finds, since most lines come many times, and in every run.
func (j *judge) phrasesInLine(line string) []brief.Phrase {
	j.knownLinesMutex.Lock()
	defer j.knownLinesMutex.Unlock()
	phrases, isKnown := j.knownLines[line]
	if !isKnown {
		if len(j.knownLines) == maxKnownLines {
			clear(j.knownLines)
		}
		line = strings.Clone(line) // or it would keep the whole of its run's output
		phrases = j.Brief.Wording.PhrasesIn(line)
		j.knownLines[line] = phrases
	}
	return phrases
}

// linesWithPhrases returns the lines that hold a phrase among words of their own.
func (j *judge) linesWithPhrases(output string) (lines []string) {
	for _, line := range distinctLines(output) {
		rest := line
		for _, p := range j.Brief.Wording.PhrasesIn(line[max(0, len(line)-maxLine):]) {
			rest = strings.ReplaceAll(rest, p.Text, "")
		}
		if rest != line && strings.ContainsFunc(rest, unicode.IsLetter) && !slices.Contains(j.menuLines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}

// distinctLines returns those at the start of some output, which may go on for a megabyte.
func distinctLines(output string) (lines []string) {
	for line := range strings.Lines(output[:min(len(output), 8*maxLine)]) {
		if line = strings.TrimSpace(line); line != "" && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}

// style is one way to take a line such as "You sank my ship".
type style int

const (
	afterShot     style = iota // it follows the line for the shot, which said only hit
	insteadOfShot              // there is no other line for that shot
	staysOnScreen              // as afterShot, and it is printed again in each later turn
	saysNothing                // the line for the shot has said it all
)

// reading is one way to understand a game, where the brief leaves a choice. A run is right if
// any reading makes it so.
type reading struct {
	yours, its  style
	repeatCosts bool
}

func (j *judge) readingsOf(r run) (all []reading) {
	styles := []style{afterShot}
	if slices.ContainsFunc(r.phrases, func(p phrase) bool { return p.IsSinking() }) {
		styles = []style{afterShot, insteadOfShot, staysOnScreen, saysNothing}
	}
	for _, yours := range styles {
		for _, its := range styles {
			all = append(all, reading{yours, its, false})
			if j.Brief.RepeatMayCost {
				all = append(all, reading{yours, its, true})
			}
		}
	}
	return all
}

// shotsIn makes each sinking a part of its shot. If wording is free, it also joins what is said twice.
func (rd reading) shotsIn(phrases []phrase, isFree bool) (joined []phrase) {
	seen := map[string]bool{} // in this game
	for _, p := range phrases {
		last := len(joined) - 1
		isSaidTwice := last >= 0 && joined[last].Kind == p.Kind && joined[last].Square == p.Square
		switch {
		case p.IsSinking():
			joined = rd.addSinking(joined, p, seen[p.Text])
			seen[p.Text] = true
		case isFree && isSaidTwice && p.Kind != brief.Placed:
			joined[last].Answer = max(joined[last].Answer, p.Answer)
		default:
			joined = append(joined, p)
		}
		if p.IsResult() {
			clear(seen)
		}
	}
	return joined
}

func (rd reading) addSinking(phrases []phrase, p phrase, isSeen bool) []phrase {
	how, kind := rd.yours, brief.YourShot
	if p.Kind == brief.ComputerSinking {
		how, kind = rd.its, brief.ComputerShot
	}
	if how == saysNothing || how == staysOnScreen && isSeen {
		return phrases
	}
	if how == insteadOfShot {
		if last := len(phrases) - 1; last >= 0 && phrases[last].Kind == kind && phrases[last].Answer == game.Sunk {
			return phrases // it is said twice
		}
		p.Kind, p.Answer = kind, game.Sunk
		return append(phrases, p)
	}
	for i := len(phrases) - 1; i >= 0; i-- {
		if phrases[i].Kind == kind {
			if phrases[i].Answer == game.Hit {
				phrases[i].Answer = game.Sunk
			}
			break
		}
	}
	return phrases
}
