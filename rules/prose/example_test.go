package prose_test

import (
	"fmt"

	"github.com/battleship/battleship/rules/prose"
)

func ExamplePlain() {
	fmt.Println(prose.Plain(" two\nlines \x1b[2J\xff"))
	// Output: two lines ?[2J?
}

func ExampleCount() {
	fmt.Println(prose.Count(1, "miss"), "/", prose.Count(2, "miss"), "/", prose.Count(0, "shot"))
	// Output: 1 miss / 2 misses / 0 shots
}

func ExampleSentence() {
	fmt.Println(prose.Sentence("éclair is sunk"), prose.Sentence("did you mean help?"))
	// Output: Éclair is sunk. Did you mean help?
}

func ExampleTable() {
	fmt.Println(prose.Table([][]string{{"SHIP", "HITS"}, {"Tug", "2"}, {"Ark", ""}}))
	// Output: [Ship Tug, hits 2. Ship Ark.]
}
