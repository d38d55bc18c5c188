package player

// Phrase is one of the few things that can be said to a person online. There is no free text,
// since a class has nobody to moderate it.
type Phrase string

// Phrases lists them.
func Phrases() []Phrase {
	return []Phrase{"hi", "gl", "nice", "ouch", "thanks", "gg"}
}

// Text is what the other player reads. It is empty for a phrase that is not one of those.
func (p Phrase) Text() string {
	return map[Phrase]string{
		"hi": "Hello!", "gl": "Good luck!", "nice": "Nice shot!", "ouch": "Ouch!",
		"thanks": "Thanks!", "gg": "Good game!",
	}[p]
}

// Company is what is known of an opponent on another machine, besides their moves.
type Company struct {
	IsAway        bool
	OffersRematch bool
	Said          []Phrase // by them, in this game
	Won, Lost     int      // by this side, in all its games against them. Both are 0 until this one is over
}
