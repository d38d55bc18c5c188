package accept

import (
	"context"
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
func (j *judge) judgeMenu(ctx context.Context) (canPlay bool, err error) {
	var fault *Fault
	for seed := runner.Seed(1); seed <= 2 && (seed == 1 || fault != nil); seed++ {
		m := &menu{judge: j, ctx: ctx, seed: seed, replies: map[string]*conversation{}}
		fault, canPlay = m.check()
		if m.err != nil {
			return false, m.err
		}
		if first := m.replies[""]; first.ended != nil && first.ended.Stopped == runner.PauseLimit {
			for s := Menu; s <= End; s++ {
				j.verdict.giveUp(s, fault)
			}
			return false, nil
		}
	}
	j.verdict.pass(Menu)
	j.verdict.charge(Menu, fault)
	return canPlay, ctx.Err()
}

// menu is one look at a program's menu.
type menu struct {
	*judge
	ctx     context.Context
	seed    runner.Seed
	replies map[string]*conversation // by the word that was typed, after a line break. The greeting has none
	err     error                    // the first, in starting the program
}

// try starts the program, and does something at its menu.
func (m *menu) try(do func(c *conversation) *Fault) *Fault {
	c, err := m.begin(m.ctx, m.folders[0], m.seed)
	if err != nil {
		m.err = err
		return &Fault{}
	}
	defer c.talk.Close()
	return do(c)
}

// findMenu counts the questions that come before the menu, where wording is free. A menu names the words that it takes.
func (m *menu) findMenu(c *conversation) *Fault {
	const most = 2
	isMenu := func(printed string) bool {
		words := strings.FieldsFunc(strings.ToLower(printed), func(r rune) bool { return !unicode.IsLetter(r) })
		return slices.Contains(words, m.Brief.Play[0]) && slices.Contains(words, m.Brief.Quit[0])
	}
	for asked := 0; asked <= most && c.ended == nil; asked++ {
		if isMenu(c.last().printed) {
			m.way.beforeMenu += asked
			break
		}
		c.send(playersName)
	}
	return nil
}

func (m *menu) check() (fault *Fault, canPlay bool) {
	if m.Brief.Wording.IsFree {
		m.try(m.findMenu)
	}
	if fault = m.try(m.checkGreeting); fault != nil {
		return fault, m.err == nil && m.replies[""].ended == nil
	}
	b := m.Brief
	for _, word := range slices.Concat(b.Play, b.Instructions, m.unknownWords()) {
		m.try(func(c *conversation) *Fault {
			c.send(word)
			m.replies["\n"+word] = c
			return nil
		})
	}
	if m.err != nil {
		return nil, false
	}
	faults := []*Fault{m.checkPlay(), m.checkInstructions(), m.checkUnknownWords()}
	for _, word := range b.Quit {
		faults = append(faults, m.try(func(c *conversation) *Fault { return m.leave(c, word) }))
	}
	if b.ExitsAtEnd {
		faults = append(faults, m.try(endOfInputFault))
	}
	for _, f := range faults {
		if f != nil {
			return f, true
		}
	}
	return nil, true
}

func (m *menu) checkGreeting(c *conversation) *Fault {
	const rule = "the program greets the player, and waits for a line"
	m.replies[""] = c
	if c.ended != nil {
		m.err = m.Folder.Lacks(c.greeting())
		return faultIn(c, rule, "a menu", "").noteTrouble(*c.ended)
	}
	if strings.TrimSpace(c.greeting()) == "" {
		return faultIn(c, rule, "a greeting", "nothing at all")
	}
	return nil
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

func (m *menu) replyTo(word string) *conversation {
	return m.replies["\n"+word]
}

// areAlike allows for a reply that repeats the word.
func (m *menu) areAlike(word, other string) bool {
	if m.replyTo(other) == nil {
		return false
	}
	reply, known := m.replyTo(word).last().printed, m.replyTo(other).last().printed
	return reply == known || reply == strings.ReplaceAll(known, other, word)
}

// added returns the lines that a word brings, which the greeting does not have.
func (m *menu) added(word string) (text string) {
	c := m.replyTo(word)
	for line := range strings.Lines(c.last().printed) {
		if !strings.Contains(c.greeting(), strings.TrimSpace(line)) {
			text += line
		}
	}
	return strings.TrimSpace(text)
}

func (m *menu) checkPlay() (fault *Fault) {
	b := m.Brief
	rule := "the menu starts a game for " + prose.List(b.Play, "or")
	for _, word := range slices.Backward(b.Play) {
		c := m.replyTo(word)
		isLike := func(other string) bool { return m.areAlike(word, other) }
		switch {
		case m.added(word) == "" && (c.ended == nil || c.ended.Success): // a crash in a game is not the menu's
			fault = faultIn(c, rule, "a reply to that word", "nothing new")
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
		switch c := m.replyTo(word); {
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
		switch c := m.replyTo(word); {
		case c.last().printed == m.replyTo(m.playWord).last().printed:
			rule := "the menu starts a game only for " + prose.List(b.Play, "or")
			return faultIn(c, rule, "no game", "just what it prints for "+m.playWord)
		case c.ended != nil:
			rule := "the menu leaves only for " + prose.List(b.Quit, "or")
			return faultIn(c, rule, "the menu again", "").noteTrouble(*c.ended)
		}
	}
	return nil
}

// leave types a word that must end the program. Where wording is free, the game may first ask if that
// is meant, or whether to play again.
func (j *judge) leave(c *conversation, word string) *Fault {
	rule := "the menu leaves for " + prose.List(j.Brief.Quit, "or")
	c.send(word)
	if question := c.prompt(); j.Brief.Wording.IsFree && question != promptIn(c.greeting()) {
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
	case c.ended.Trouble() != "":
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
