package record

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/rules/prose"
)

// This file takes a record out of the mail or chat that it came in. Whatever it
// leaves out is checked first, so that no move is dropped in silence.

// unwrap returns the lines that belong to the record whose first line is
// lines[first]. They are quoted as deeply as that one, and come before any closing
// code fence or signature.
func unwrap(lines []Line, first int, kind string) ([]Line, error) {
	fenced := false
	for _, line := range lines[:first+1] {
		if err := checkOutsider(line); err != nil {
			return nil, err
		}
		fenced = fenced || strings.Contains(line.Text, "```")
	}
	_, depth := unquote(lines[first].Text)
	inside := lines[:0]
	ended := false
	for _, line := range lines[first+1:] {
		text, quotes := unquote(line.Text)
		if text == "" || text[0] == '#' {
			continue
		}
		if !isMove(text) {
			if _, found := versionIn(text, kind); found {
				return nil, line.Blame(fmt.Errorf("a second %s begins here: keep only one in a file", kind))
			}
		}
		if quotes == depth && isClosing(text) {
			ended = true
		}
		if ended || quotes != depth {
			if err := checkOutsider(line); err != nil {
				return nil, err
			}
			continue
		}
		if fenced {
			text, ended = strings.CutSuffix(text, "```")
		}
		inside = append(inside, Line{line.Number, text})
	}
	return inside, nil
}

// unquote removes the marks that a reply puts before a line, and counts them.
func unquote(line string) (text string, depth int) {
	for strings.HasPrefix(line, ">") {
		line = strings.TrimSpace(line[1:])
		depth++
	}
	return line, depth
}

// isClosing reports whether a line is a code fence, or the start of a signature.
func isClosing(text string) bool {
	return text == "--" || strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~")
}

func checkOutsider(line Line) error {
	text, _ := unquote(line.Text)
	_, rest := cutWord(text)
	if word, _ := cutWord(rest); isMove(text) && slices.Contains(verbs(), word) {
		return line.Blame(errors.New("this move stands outside the record: put it with the others, or delete it"))
	}
	return nil
}

// withoutGoodbye drops the last lines of a message, such as "Thanks, Sam". They
// stand apart from the last move, and hold nothing that a record might.
func withoutGoodbye(lines []Line) []Line {
	end := len(lines)
	for end > 0 && isChat(lines[end-1].Text) {
		end--
	}
	if end == 0 || end == len(lines) || lines[end].Number == lines[end-1].Number+1 {
		return lines
	}
	return lines[:end]
}

func isChat(text string) bool {
	first, _ := cutWord(text)
	if first == "1" || first == "2" || isLikeHeader(text) {
		return false
	}
	if strings.HasPrefix(text, "Sent from ") { // the name of a phone may look like a square
		return true
	}
	for _, word := range notation.Words(text) {
		if _, err := space.Parse(word); err == nil || slices.Contains(verbs(), word) {
			return false
		}
	}
	return true
}

// isLikeHeader tells "frist 1" and "help hint odds" from "See you on Friday".
func isLikeHeader(text string) bool {
	first, _ := cutWord(text)
	if _, nearKey := prose.Nearest(first, keys()); !nearKey {
		return false
	}
	var trial header
	return len(strings.Fields(text)) <= 2 || strings.ContainsAny(text, "0123456789=") || trial.read(text) == nil
}
