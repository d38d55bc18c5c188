package accept

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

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

// mayTellOfSinking reports whether a line of its own says that a ship has sunk, or a board may show it on some
// square. It is given the way to know the board that the square is on.
func (n news) mayTellOfSinking(c space.Coord, isItsBoard func(drawing) bool) bool {
	for _, d := range slices.Backward(n.boards) {
		if isItsBoard(d) {
			return n.hasSinking || d[c] == brief.SunkMark
		}
	}
	return n.hasSinking || n.hasPicture
}

// drawing is the marks on one board. Water has none.
type drawing map[space.Coord]brief.Mark

// squaresWith lists the squares that have any of some marks.
func (d drawing) squaresWith(marks ...brief.Mark) []space.Coord {
	isWanted := func(c space.Coord) bool { return slices.Contains(marks, d[c]) }
	return inOrder(only(slices.Collect(maps.Keys(d)), isWanted))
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
	return slices.SortedFunc(slices.Values(squares), func(a, b space.Coord) int {
		return cmp.Or(a.Row-b.Row, a.Col-b.Col)
	})
}

// maxLine is how many bytes of a line are read, from its end.
const maxLine = 1000

var (
	anySquare   = regexp.MustCompile(`\b[A-Z]\d{1,2}\b`)
	bareResult  = regexp.MustCompile(`^\W*(?:(your shot|you) (?:was a )?(hit|miss)|(hit|miss)\W*$)`)
	isLettering = regexp.MustCompile(`[_\\/#$@█]{2}`).MatchString // of a banner, in letters that are several lines high
)

// newsIn reads an answer. It passes over the game's usual lines, such as those of its menu, which may well
// say how "You win".
func (j *judge) newsIn(printed string, isUsual map[string]bool) (n news) {
	lines := strings.Split(printed, "\n")
	if len(j.Brief.Marks) > 0 && !j.way.ignoresBoards {
		n.boards = j.boardsIn(lines)
	}
	var phrases []brief.Phrase
	for _, line := range lines {
		line = strings.TrimSpace(line[max(0, len(line)-maxLine):])
		n.hasPicture = n.hasPicture || j.Brief.Wording.IsFree && strings.HasPrefix(line, "B") && !hasWord(line)
		if !hasWord(line) && !isLettering(line) || isUsual[line] {
			continue
		}
		inLine := j.phrasesIn(line)
		phrases = append(phrases, inLine...)
		if slices.ContainsFunc(inLine, hasSquare) {
			continue
		}
		n.otherLines = append(n.otherLines, withoutFigures(line))
		if match := bareResult.FindStringSubmatch(strings.ToLower(line)); match != nil {
			n.claims = append(n.claims, claim{isMiss: match[2]+match[3] == "miss", isYours: match[1] != ""})
		}
	}
	n.placings = only(phrases, func(p brief.Phrase) bool { return p.Kind == brief.Placed })
	n.shots, n.results = only(phrases, hasSquare), only(phrases, brief.Phrase.IsResult)
	n.hasSinking = slices.ContainsFunc(phrases, brief.Phrase.IsSinking)
	return n
}

func hasSquare(p brief.Phrase) bool { return p.Square != "" }
func isYours(p brief.Phrase) bool   { return p.Kind == brief.YourShot }
func isIts(p brief.Phrase) bool     { return p.Kind == brief.ComputerShot }

// phrasesIn finds the brief's phrases in a line. If wording is free, so is any line that has one square
// and an answer, or that tells of a sinking. It remembers them, since most lines come many times.
func (j *judge) phrasesIn(line string) []brief.Phrase {
	if known, isKnown := j.knownLines.Load(line); isKnown {
		return known.([]brief.Phrase)
	}
	wording := j.Brief.Wording
	phrases := wording.PhrasesIn(line)
	if wording.IsFree && !slices.ContainsFunc(phrases, brief.Phrase.IsShot) {
		answer, hasAnswer := wording.StrongestAnswer(line)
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

// boardsIn finds the boards among some lines, whether they are one above another or side by side. A row
// is its letter, and then one character for each column.
func (j *judge) boardsIn(lines []string) (boards []drawing) {
	size := j.Brief.Rules.Size
	rowsSeen := map[int]int{}
	isBorder := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("|[]:│║", r) }
	isNoMark := func(word string) bool { return utf8.RuneCountInString(word) > 1 || '1' <= word[0] && word[0] <= '9' }
	for _, line := range lines {
		for words := strings.FieldsFunc(line, isBorder); len(words) > size.Cols; {
			row, marks := int(words[0][0]-'A')+1, words[1:1+size.Cols]
			if len(words[0]) > 1 || row > size.Rows || slices.ContainsFunc(marks, isNoMark) {
				words = words[1:]
				continue
			}
			if rowsSeen[row] == len(boards) {
				boards = append(boards, drawing{})
			}
			for i, word := range marks {
				if mark, isMark := j.Brief.Marks[word]; isMark {
					boards[rowsSeen[row]][space.Coord{Row: row, Col: i + 1}] = mark
				}
			}
			rowsSeen[row]++
			words = words[1+size.Cols:]
		}
	}
	for row := 1; row <= size.Rows; row++ {
		if rowsSeen[row] != len(boards) {
			return nil
		}
	}
	return boards
}
