package accept

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/samber/lo"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/rules/game"
)

// news is what a game has told in answer to one line.
type news struct {
	boards     []drawing
	hasPicture bool // which looks like a board, whether or not it can be read
	placings   []brief.Phrase
	shots      []brief.Phrase // of no Kind, where nothing says whose a shot is
	results    []brief.Phrase
	hasSinking bool // told apart from any square
	claims     []claim
	otherLines []prompt // that tell of no square, and are not the game's usual ones
}

// claim is a result that names no square, such as "You missed" or "Hit!".
type claim struct {
	isMiss, isYours bool
}

// lastWithShips returns the last board that shows a ship, or nil.
func (n news) lastWithShips() drawing {
	return lo.LastOrEmpty(only(n.boards, drawing.showsAShip))
}

// mayTellOfSinking reports whether a line of its own says that a ship has sunk, or a board may show it on some square.
func (n news) mayTellOfSinking(c space.Coord, board drawing) bool {
	return n.hasSinking || board[c] == brief.SunkMark || board == nil && n.hasPicture
}

// drawing is the marks on one board. Water has none.
type drawing map[space.Coord]brief.Mark

// squaresWith lists the squares that have any of some marks.
func (d drawing) squaresWith(marks ...brief.Mark) []space.Coord {
	return inOrder(lo.Keys(lo.PickByValues(d, marks)))
}

func (d drawing) ships() []space.Coord {
	return d.squaresWith(brief.ShipMark, brief.HitMark, brief.SunkMark)
}

func (d drawing) shots() []space.Coord {
	return d.squaresWith(brief.MissMark, brief.HitMark, brief.SunkMark)
}

func (d drawing) showsAShip() bool {
	return len(d.squaresWith(brief.ShipMark)) > 0
}

func inOrder(squares []space.Coord) []space.Coord {
	byRows := func(a, b space.Coord) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) }
	return slices.SortedFunc(slices.Values(squares), byRows)
}

var (
	anySquare   = regexp.MustCompile(`\b([A-Z])(\d{1,2})\b`)
	bareResult  = regexp.MustCompile(`^\W*(?:(your shot|you) (?:was a )?(hit|miss)|(hit|miss)\W*$)`)
	isLettering = regexp.MustCompile(`[_\\/#$@█]{2}`).MatchString // of a banner, in letters several lines high
)

// newsIn reads an answer. It passes over the game's usual lines, such as those of its menu, which may well
// say how "You win".
func (ref *referee) newsIn(printed string) (n news) {
	const maxLine = 1000 // bytes that are read, from its end
	if len(ref.Brief.Marks) > 0 && !ref.way.ignoresBoards {
		n.boards = ref.boardsIn(printed)
	}
	for line := range strings.Lines(printed) {
		line = strings.TrimSpace(line[max(0, len(line)-maxLine):])
		n.hasPicture = n.hasPicture || ref.isFree && strings.HasPrefix(line, "B") && !hasWord(line)
		if !hasWord(line) && !isLettering(line) || ref.usualLines[line] {
			continue
		}
		phrases := ref.phrasesIn(line)
		n.placings = append(n.placings, only(phrases, func(p brief.Phrase) bool { return p.Kind == brief.Placed })...)
		n.results = append(n.results, only(phrases, brief.Phrase.IsResult)...)
		n.hasSinking = n.hasSinking || slices.ContainsFunc(phrases, brief.Phrase.IsSinking)
		if shots := only(phrases, func(p brief.Phrase) bool { return p.Square != "" }); len(shots) > 0 {
			n.shots = append(n.shots, shots...)
			continue
		}
		n.otherLines = append(n.otherLines, withoutFigures(line))
		if match := bareResult.FindStringSubmatch(strings.ToLower(line)); match != nil {
			n.claims = append(n.claims, claim{isMiss: match[2]+match[3] == "miss", isYours: match[1] != ""})
		}
	}
	return n
}

func isYours(p brief.Phrase) bool { return p.Kind == brief.YourShot }
func isIts(p brief.Phrase) bool   { return p.Kind == brief.ComputerShot }

// tellsOf returns the way to know a phrase about some square.
func tellsOf(c space.Coord) func(brief.Phrase) bool {
	return func(p brief.Phrase) bool { return strings.EqualFold(p.Square, c.String()) }
}

func textOf(phrases []brief.Phrase) string {
	texts := lo.Map(phrases, func(p brief.Phrase, _ int) string { return p.Text })
	return cmp.Or(strings.Join(texts, "; "), "no such line")
}

// phrasesIn finds the brief's phrases in a line. If wording is free, so is any line that has one square
// and an answer, or that tells of a sinking. It remembers them, since most lines come many times.
func (j *judge) phrasesIn(line string) []brief.Phrase {
	if known, isKnown := j.knownLines.Load(line); isKnown {
		return known.([]brief.Phrase)
	}
	phrases := j.Brief.Wording.PhrasesIn(line)
	if j.isFree && !slices.ContainsFunc(phrases, brief.Phrase.IsShot) {
		answer, hasAnswer := j.Brief.Wording.StrongestAnswer(line)
		if squares := anySquare.FindAllString(line, -1); hasAnswer && len(squares) == 1 {
			phrases = slices.DeleteFunc(phrases, brief.Phrase.IsSinking)
			phrases = append(phrases, brief.Phrase{Text: line, Square: squares[0], Answer: answer})
		} else if answer == game.Sunk {
			phrases = append(phrases, brief.Phrase{Kind: brief.YourSinking, Text: line})
		}
	}
	j.knownLines.Store(strings.Clone(line), phrases)
	return phrases
}

// boardsIn finds the boards in an answer, whether they are one above another or side by side. A row
// is its letter, and then one character for each column.
func (j *judge) boardsIn(printed string) (boards []drawing) {
	size := j.Brief.Rules.Size
	rowsSeen := make([]int, size.Rows)
	isBorder := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("|[]:│║", r) }
	isNoMark := func(word string) bool { return utf8.RuneCountInString(word) > 1 || '1' <= word[0] && word[0] <= '9' }
	for line := range strings.Lines(printed) {
		for words := strings.FieldsFunc(line, isBorder); len(words) > size.Cols; words = words[1:] {
			row, marks := int(words[0][0]-'A'), words[1:1+size.Cols]
			if len(words[0]) > 1 || row >= size.Rows || slices.ContainsFunc(marks, isNoMark) {
				continue
			}
			if rowsSeen[row] == len(boards) {
				boards = append(boards, drawing{})
			}
			for col, word := range marks {
				boards[rowsSeen[row]][space.Coord{Row: row + 1, Col: col + 1}] = j.Brief.Marks[word]
			}
			rowsSeen[row]++
			words = words[size.Cols:]
		}
	}
	if slices.Min(rowsSeen) < len(boards) {
		return nil
	}
	return boards
}
