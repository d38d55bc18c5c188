package accept

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/samber/lo"

	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/prose"
)

// nonsense is a word that no program knows.
const nonsense = "zqzq"

// judgeMenu has no phrase to go by, so it compares the replies to different words. A fault must be seen
// twice. It reports whether the program is fit to be played.
func (j *judge) judgeMenu() (canPlay bool) {
	hasMenu := !j.isFree || j.findMenu()
	start := j.play(script{seed: 1})
	fault, isSilent := j.checkMenu(start), strings.TrimSpace(start.greeting().printed) == ""
	if r := start.ended; r != nil && (r.Stopped == runner.PauseLimit || j.IsGuess && r.Success && isSilent) {
		j.verdict.giveUp(Menu, fault) // it pauses for too long, or it may be no game at all
		j.noteWhatWasNotFollowed()
		return false
	}
	if fault != nil {
		start = j.play(script{seed: 2})
		fault = j.checkMenu(start)
	}
	if fault == nil {
		j.verdict.Outcome[Menu] = Passed
		return true
	}
	j.verdict.charge(Menu, fault)
	play := script{seed: 1, lines: plain(j.Brief.Play[0])}
	if !hasMenu && start.ended == nil && (slices.Equal(fault.script.lines, play.lines) || j.play(play).isAtMenu()) {
		j.noteWhatWasNotFollowed() // since some other word may start a game that works
		return false
	}
	return start.ended == nil
}

// findMenu counts the questions that come before the menu. A menu names the words that it takes.
func (j *judge) findMenu() (isFound bool) {
	asked := slices.IndexFunc(j.speaking(way{beforeMenu: 2}).play(script{seed: 1}).history, func(e exchange) bool {
		words := strings.FieldsFunc(strings.ToLower(e.printed), func(r rune) bool { return !unicode.IsLetter(r) })
		return slices.Contains(words, j.Brief.Play[0]) && slices.Contains(words, j.Brief.Quit[0])
	})
	j.way.beforeMenu = max(0, asked)
	return asked >= 0
}

// checkMenu returns the first fault, if there is one. It is given a run in which nothing was typed.
func (j *judge) checkMenu(start *referee) *Fault {
	if start.ended != nil || strings.TrimSpace(start.greeting().printed) == "" {
		const rule = "the program greets the player, and waits for a line"
		return start.fail(Menu, rule, "a menu", "nothing at all").noteTrouble(start.ended)
	}
	b := j.Brief
	try := func(words ...string) *referee { return j.play(script{seed: start.script.seed, lines: plain(words...)}) }
	words := slices.Concat(b.Play, b.Instructions, j.unknownWords())
	runs := lo.SliceToMap(words, func(word string) (string, *referee) { return word, try(word) })
	j.playWord = lo.FindOrElse(b.Play, j.playWord, func(word string) bool { return j.checkReply(word, runs) == nil })
	faults := lo.Map(words, func(word string, _ int) *Fault { return j.checkReply(word, runs) })
	for _, word := range b.Quit {
		faults = append(faults, try(word).faults...)
	}
	for _, word := range b.Instructions {
		faults = append(faults, try(word, b.Quit[0]).faults...)
	}
	if b.ExitsAtEnd {
		faults = append(faults, try(endOfInput).faults...)
	}
	return cmp.Or(faults...)
}

// unknownWords includes some that begin as the menu's own do, and one that is a part of one.
func (j *judge) unknownWords() []string {
	b := j.Brief
	if !b.OtherWordsIgnored {
		return nil
	}
	play, quit := b.Play[len(b.Play)-1], b.Quit[len(b.Quit)-1]
	words := []string{nonsense, "", play + " " + nonsense}
	for _, word := range slices.Concat([]string{quit, b.Play[0]}, lo.Take(b.Instructions, 1), b.Quit[:1]) {
		words = append(words, word+"zza")
	}
	for _, word := range only([]string{play, quit}, func(word string) bool { return lo.RuneLength(word) > 3 }) {
		words = append(words, string([]rune(word)[1:]))
	}
	return words
}

// checkReply compares the run in which one word was typed with those for the others.
func (j *judge) checkReply(word string, runs map[string]*referee) *Fault {
	b, run := j.Brief, runs[word]
	isLike := func(other string) bool { // it may repeat the word
		return runs[other] != nil && slices.Contains(
			[]string{runs[other].reply(), strings.ReplaceAll(runs[other].reply(), other, word)}, run.reply())
	}
	added := strings.Join(only(strings.Split(run.reply(), "\n"), func(line string) bool {
		return !strings.Contains(run.greeting().printed, strings.TrimSpace(line))
	}), "\n")
	starts, explains := slices.Contains(b.Play, word), slices.Contains(b.Instructions, word)
	rule, expected, got := "the menu asks again for any word that is not one of its own", "the menu again", ""
	if starts {
		rule, expected = "the menu starts a game for "+prose.List(b.Play, "or"), "a new game"
	} else if explains {
		rule = "the menu explains the game for " + prose.List(b.Instructions, "or") + ", and waits again"
		expected = "the instructions"
	}
	switch {
	case !starts && !explains && run.reply() == runs[j.playWord].reply():
		got = "just what it prints for " + j.playWord
	case run.ended != nil && (!starts || isLike(nonsense)): // a crash in a game is not the menu's
	case !starts && !explains:
		return nil
	case added == "" && !run.hasBrokenDown():
		got = "nothing new"
	case isLike(nonsense) && (starts || !b.Wording.Explains(added)):
		got = "just what it prints for a word that it does not know"
	case starts && slices.ContainsFunc(b.Instructions, isLike):
		got = "just what it prints for the instructions"
	default:
		return nil
	}
	return run.fail(Menu, rule, expected, got).noteTrouble(run.ended)
}

// leave types a word that must end the program. Where wording is free, the game may first ask if that
// is meant, or whether to play again.
func (ref *referee) leave(word string) {
	s, rule := ref.stageInHand(), "the menu leaves for "+prose.List(ref.Brief.Quit, "or")
	if s == End {
		rule = "after a game, " + rule
	}
	first, hasToldMenu := ref.prompt(), ref.isAtMenu()
	ref.done = true
	ref.send(word)
	const mostQuestions = 3
	var asked []prompt // each once, or a game that must be told twice would be excused
	for ref.isFree && len(asked) < mostQuestions && !slices.Contains(asked, ref.prompt()) {
		question, isMenu := ref.prompt(), ref.isAtMenu()
		asked = append(asked, question)
		switch {
		case ref.hasBegunAgain() && ref.last().typed != word:
			return // since kata's own answer has asked for another game
		case !isMenu && asksForEnter(question):
			ref.send("")
		case !isMenu && strings.Contains(strings.ToLower(string(question)), "again"):
			ref.send("n")
		case lo.HasKey(ref.way.answers, question):
			ref.send(ref.way.answers[question])
		case !isMenu && strings.Contains(string(question), "?"):
			ref.send("y")
		case !hasToldMenu && question != first:
			hasToldMenu = isMenu
			ref.send(word)
		}
	}
	switch r := ref.ended; {
	case r == nil || r.Trouble() != "" || !r.Success && crashReport.MatchString(ref.last().printed):
		ref.fail(s, rule, "the program to end", "it is still waiting for a line").noteTrouble(r)
	case ref.Brief.ExitsAtEnd && !r.Success:
		ref.fail(s, rule+", with exit status 0", "exit status 0", "").noteTrouble(r)
	}
}

// endInput ends it several times. A terminal's ends for only one read, and a right program may well try
// another on its way out.
func (ref *referee) endInput() {
	ref.done, ref.trickRule = true, ""
	for range 5 {
		ref.send(endOfInput)
	}
	if ref.ended == nil || !ref.ended.Success {
		const rule = "when its input ends (Ctrl-D), the program must exit with status 0"
		ref.fail(ref.stageInHand(), rule, "exit status 0", "it goes on asking").noteTrouble(ref.ended)
	}
}
