package accept

import (
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/samber/lo"

	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// These are CPU time, so a busy machine makes no program seem to hang.
const (
	answerTime = time.Second
	// StartTime is allowed for a greeting, since a command such as go run has a build to do.
	StartTime = 30 * time.Second
)

// endOfInput stands for Ctrl-D, among the lines of a script.
const endOfInput = "Ctrl-D"

// exchange is a line that was typed, and what came of it.
type exchange struct {
	typed   string
	printed string // without colours
	prompt  prompt // the last in that
	told    string // what kata made of that, in a few words
}

// prompt tells apart the places at which a game waits. It is the last line with a word in it that
// the game printed there, without its figures.
type prompt string

var (
	hasWord = regexp.MustCompile(`\pL{3}`).MatchString
	figures = regexp.MustCompile(`\b[A-Z]?\d+\b`)
)

func withoutFigures(line string) prompt {
	return prompt(figures.ReplaceAllString(strings.TrimSpace(line), "#"))
}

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
		ref.send("Sam") // since such a question is most often for the player's name
	}
	ref.follow()
	return ref
}

func (ref *referee) note(typed string, a runner.Answer) string {
	const keptAtEachEnd = 8 << 10 // bytes, since every answer is kept until the judging is over
	if len(a.Text) > 2*keptAtEachEnd {
		a.Text = a.Text[:keptAtEachEnd] + "\n" + a.Text[len(a.Text)-keptAtEachEnd:]
	}
	printed := strings.ReplaceAll(ansi.Strip(strings.ToValidUTF8(a.Text, "?")), ref.dir, "")
	lastWithAWord, _, _ := lo.FindLastIndexOf(strings.Split(printed, "\n"), hasWord)
	ref.history = append(ref.history, exchange{typed: typed, printed: printed, prompt: withoutFigures(lastWithAWord)})
	ref.ended = a.Ended
	return printed + "\n"
}

// send types one line, unless the program has ended, and returns what it prints.
func (ref *referee) send(line string) string {
	switch {
	case ref.ended != nil:
		return ""
	case line == endOfInput:
		return ref.note(line, ref.talk.EndInput(answerTime))
	}
	return ref.note(line, ref.talk.Type(line, answerTime))
}

// say types some lines, and then answers any of the game's own questions that kata knows. It
// returns all that was printed.
func (ref *referee) say(lines ...string) (printed string) {
	for _, line := range lines {
		printed += ref.send(line)
	}
	const mostTimes = 2 // for one question, which may be asked for rows and again for columns
	for asked := map[prompt]int{}; lo.HasKey(ref.way.answers, ref.prompt()) && asked[ref.prompt()] < mostTimes; {
		asked[ref.prompt()]++
		printed += ref.send(ref.way.answers[ref.prompt()])
	}
	return printed
}

func (ref *referee) last() *exchange {
	return &ref.history[len(ref.history)-1]
}

func (ref *referee) prompt() prompt {
	return ref.last().prompt
}

func (ref *referee) greeting() exchange {
	return lo.NthOr(ref.history, ref.way.beforeMenu, *ref.last())
}

// reply is what the first line at the menu brought.
func (ref *referee) reply() string {
	return lo.NthOr(ref.history, ref.way.beforeMenu+1, *ref.last()).printed
}
