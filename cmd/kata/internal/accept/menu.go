package accept

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/prose"
)

// nonsense is a word that no program knows.
const nonsense = "zqzq"

const likeNonsense = "just what it prints for a word that it does not know"

// judgeMenu has no phrase to go by, so it compares the replies to different words. A fault must be seen
// twice. It reports whether the program is fit to be played.
func (j *judge) judgeMenu() (canPlay bool) {
	if j.Brief.Wording.IsFree {
		j.converse(1, j.findMenu)
	}
	m := menu{judge: j, seed: 1}
	fault := m.check()
	ended := m.start.ended
	mayBeNoGame := j.IsGuess && ended != nil && ended.Success && strings.TrimSpace(m.start.greeting().printed) == ""
	if mayBeNoGame || ended != nil && ended.Stopped == runner.PauseLimit {
		for s := Menu; s <= End; s++ {
			j.verdict.giveUp(s, fault)
		}
		return false
	}
	if fault != nil {
		m = menu{judge: j, seed: 2}
		fault = m.check()
	}
	j.verdict.pass(Menu)
	j.verdict.charge(Menu, fault)
	return m.start.ended == nil
}

// findMenu counts the questions that come before the menu. A menu names the words that it takes.
func (j *judge) findMenu(c *conversation) {
	const most = 2
	isNoLetter := func(r rune) bool { return !unicode.IsLetter(r) }
	for asked := 0; asked <= most && c.ended == nil; asked++ {
		words := strings.FieldsFunc(strings.ToLower(c.last().printed), isNoLetter)
		if slices.Contains(words, j.Brief.Play[0]) && slices.Contains(words, j.Brief.Quit[0]) {
			j.way.beforeMenu = asked
			return
		}
		c.send(playersName)
	}
}

// menu is one look at a program's menu.
type menu struct {
	*judge
	seed    runner.Seed
	start   *conversation            // in which nothing is typed
	replies map[string]*conversation // by the word that was typed
}

// check returns the first fault, if there is one.
func (m *menu) check() *Fault {
	const rule = "the program greets the player, and waits for a line"
	m.start = m.converse(m.seed, func(*conversation) {})
	if m.start.ended != nil {
		if err := m.Folder.Lacks(m.start.greeting().printed); err != nil {
			m.abandon(err)
		}
		return faultIn(m.start, rule, "a menu", "").noteTrouble(*m.start.ended)
	}
	if strings.TrimSpace(m.start.greeting().printed) == "" {
		return faultIn(m.start, rule, "a greeting", "nothing at all")
	}
	b := m.Brief
	m.replies = map[string]*conversation{}
	for _, word := range slices.Concat(b.Play, b.Instructions, m.unknownWords()) {
		m.replies[word] = m.converse(m.seed, func(c *conversation) { c.send(word) })
	}
	faults := []*Fault{m.checkPlay(), m.checkInstructions(), m.checkUnknownWords()}
	for _, word := range b.Quit {
		m.converse(m.seed, func(c *conversation) { faults = append(faults, m.leave(c, word)) })
	}
	if b.ExitsAtEnd {
		m.converse(m.seed, func(c *conversation) { faults = append(faults, endOfInputFault(c)) })
	}
	return cmp.Or(faults...)
}

// unknownWords includes some that begin as the menu's own do, and one that is a part of one.
func (j *judge) unknownWords() []string {
	if !j.Brief.OtherWordsIgnored {
		return nil
	}
	b := j.Brief
	play, quit := b.Play[len(b.Play)-1], b.Quit[len(b.Quit)-1]
	words := []string{nonsense, "", play + " " + nonsense, quit + "zza"}
	for _, word := range slices.Concat(b.Play[:1], b.Instructions[:min(1, len(b.Instructions))], b.Quit[:1]) {
		words = append(words, word+"zza")
	}
	for _, word := range []string{play, quit} {
		if letters := []rune(word); len(letters) > 3 {
			words = append(words, string(letters[1:]))
		}
	}
	return words
}

// areAlike allows for a reply that repeats the word.
func (m *menu) areAlike(word, other string) bool {
	if m.replies[other] == nil {
		return false
	}
	reply, known := m.replies[word].last().printed, m.replies[other].last().printed
	return reply == known || reply == strings.ReplaceAll(known, other, word)
}

// added returns the lines that a word brings, which the greeting does not have.
func (m *menu) added(word string) (text string) {
	c := m.replies[word]
	for line := range strings.Lines(c.last().printed) {
		if !strings.Contains(c.greeting().printed, strings.TrimSpace(line)) {
			text += line
		}
	}
	return strings.TrimSpace(text)
}

func (m *menu) checkPlay() (fault *Fault) {
	b := m.Brief
	rule := "the menu starts a game for " + prose.List(b.Play, "or")
	for _, word := range slices.Backward(b.Play) {
		c := m.replies[word]
		isLike := func(other string) bool { return m.areAlike(word, other) }
		switch {
		case m.added(word) == "" && (c.ended == nil || c.ended.Success): // a crash in a game is not the menu's
			fault = faultIn(c, rule, "a reply to that word", "nothing new")
		case isLike(nonsense) && c.ended != nil:
			fault = faultIn(c, rule, "a reply of its own", "").noteTrouble(*c.ended)
		case isLike(nonsense):
			fault = faultIn(c, rule, "a reply of its own", likeNonsense)
		case slices.ContainsFunc(b.Instructions, isLike):
			fault = faultIn(c, rule, "a new game", "just what it prints for the instructions")
		default:
			m.playWord = word
		}
	}
	return fault
}

func (m *menu) checkInstructions() *Fault {
	b := m.Brief
	rule := "the menu explains the game for " + prose.List(b.Instructions, "or") + ", and waits again"
	for _, word := range b.Instructions {
		switch c := m.replies[word]; {
		case c.ended != nil:
			return faultIn(c, rule, "the menu again", "").noteTrouble(*c.ended)
		case m.added(word) == "":
			return faultIn(c, rule, "the instructions", "nothing new")
		case m.areAlike(word, nonsense) && !b.Wording.Explains(m.added(word)):
			return faultIn(c, rule, "the instructions", likeNonsense)
		}
	}
	return nil
}

func (m *menu) checkUnknownWords() *Fault {
	b := m.Brief
	for _, word := range m.unknownWords() {
		switch c := m.replies[word]; {
		case c.last().printed == m.replies[m.playWord].last().printed:
			rule := "the menu starts a game only for " + prose.List(b.Play, "or")
			return faultIn(c, rule, "no game", "just what it prints for "+m.playWord)
		case c.ended != nil:
			rule := "the menu leaves only for " + prose.List(b.Quit, "or")
			return faultIn(c, rule, "the menu again", "").noteTrouble(*c.ended)
		}
	}
	return nil
}

// crashReport is how a language begins to tell of a crash: with a place in the code, or a word of its own.
var crashReport = regexp.MustCompile(`(?m)^\s*(\S+\.\w+:\d+|Traceback|panic:|Exception)`)

// leave types a word that must end the program. Where wording is free, the game may first ask if that
// is meant, or whether to play again.
func (j *judge) leave(c *conversation, word string) *Fault {
	rule := "the menu leaves for " + prose.List(j.Brief.Quit, "or")
	c.send(word)
	if question := c.prompt(); j.Brief.Wording.IsFree && question != c.greeting().prompt {
		if asksForEnter(question) {
			c.send("")
		} else if strings.Contains(strings.ToLower(string(question)), "again") {
			c.send("n")
		} else if strings.Contains(string(question), "?") {
			c.send("y")
		}
	}
	switch {
	case c.ended == nil:
		return faultIn(c, rule, "the program to end", "it is still waiting for a line")
	case c.ended.Trouble() != "" || !c.ended.Success && crashReport.MatchString(c.last().printed):
		return faultIn(c, rule, "the program to end", "").noteTrouble(*c.ended)
	case j.Brief.ExitsAtEnd && !c.ended.Success:
		return faultIn(c, rule+", with exit status 0", "exit status 0", "").noteTrouble(*c.ended)
	}
	return nil
}

func endOfInputFault(c *conversation) *Fault {
	const rule = "when its input ends (Ctrl-D), the program must exit with status 0"
	if !c.endInput() {
		return faultIn(c, rule, "the program to end", "it goes on asking")
	}
	if !c.ended.Success {
		return faultIn(c, rule, "exit status 0", "").noteTrouble(*c.ended)
	}
	return nil
}
