package accept

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// These are CPU time, so a busy machine makes no program seem to hang.
const (
	answerTime = time.Second
	// StartTime is allowed for a greeting, since a command such as go run has a build to do.
	StartTime = 30 * time.Second
)

// conversation is one run of a program, and all that has been said in it.
type conversation struct {
	talk    *runner.Talk
	dir     string     // of its copy, which means nothing to a student in the report of a crash
	history []exchange // the first is its greeting
	ended   *runner.Result
}

// exchange is a line that was typed, and what came of it.
type exchange struct {
	typed   string
	printed string // without colours
	prompt  prompt // the last in that
	told    string // what kata made of that, in a few words
}

// endOfInput stands for Ctrl-D, among the lines of a script.
const endOfInput = "Ctrl-D"

// playersName answers any question that comes before the menu.
const playersName = "Sam"

// play starts the program, waits for its greeting, and has a referee follow a script. Each run has a fresh
// copy of the folder, since a game may keep a file.
func (j *judge) play(s script) *referee {
	ref := &referee{judge: j, script: s, usualLines: map[string]bool{}}
	command := j.Command
	command.Seed = s.seed
	folder, err := j.Folder.Clone()
	if err == nil {
		defer folder.Close()
		ref.dir = folder.Dir + string(filepath.Separator)
		ref.talk, err = folder.Talk(j.ctx, command, j.manner)
	}
	if err == nil {
		defer ref.talk.Close()
		ref.note("", ref.talk.Listen(StartTime))
	} else {
		j.abandon(err)
		ref.note("", runner.Answer{Ended: &runner.Result{}})
	}
	for range j.way.beforeMenu {
		ref.send(playersName)
	}
	ref.follow()
	return ref
}

func (c *conversation) note(typed string, a runner.Answer) string {
	const keptAtEachEnd = 8 << 10 // bytes, since every answer is kept until the judging is over
	if len(a.Text) > 2*keptAtEachEnd {
		a.Text = a.Text[:keptAtEachEnd] + "\n" + a.Text[len(a.Text)-keptAtEachEnd:]
	}
	printed := strings.ReplaceAll(ansi.Strip(strings.ToValidUTF8(a.Text, "?")), c.dir, "")
	c.history = append(c.history, exchange{typed: typed, printed: printed, prompt: promptIn(printed)})
	c.ended = a.Ended
	return printed + "\n"
}

// send types one line, unless the program has ended, and returns what it prints.
func (c *conversation) send(line string) string {
	switch {
	case c.ended != nil:
		return ""
	case line == endOfInput:
		return c.note(line, c.talk.EndInput(answerTime))
	}
	return c.note(line, c.talk.Type(line, answerTime))
}

// say types some lines, and then answers any of the game's own questions that kata knows. It
// returns all that was printed.
func (ref *referee) say(lines ...string) (printed string) {
	for _, line := range lines {
		printed += ref.send(line)
	}
	const mostTimes = 2 // for one question, which may be asked for rows and again for columns
	for asked := map[prompt]int{}; ref.ended == nil; {
		question := ref.prompt()
		answer, isKnown := ref.way.answers[question]
		if !isKnown || asked[question] == mostTimes {
			break
		}
		asked[question]++
		printed += ref.send(answer)
	}
	return printed
}

// prompt tells apart the places at which a game waits. It is the last line with a word in it that
// the game printed there, without its figures.
type prompt string

var (
	hasWord = regexp.MustCompile(`\pL{3}`).MatchString
	figures = regexp.MustCompile(`\b[A-Z]?\d+\b`)
)

func (c *conversation) prompt() prompt {
	return c.last().prompt
}

func promptIn(printed string) prompt {
	for _, line := range slices.Backward(strings.Split(printed, "\n")) {
		if hasWord(line) {
			return withoutFigures(line)
		}
	}
	return ""
}

func withoutFigures(line string) prompt {
	return prompt(figures.ReplaceAllString(strings.TrimSpace(line), "#"))
}

func (c *conversation) last() *exchange {
	return &c.history[len(c.history)-1]
}

func (ref *referee) greeting() exchange {
	return ref.history[min(ref.way.beforeMenu, len(ref.history)-1)]
}

// reply is what the first line at the menu brought.
func (ref *referee) reply() string {
	return ref.history[min(ref.way.beforeMenu+1, len(ref.history)-1)].printed
}
