package service

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/secure/precis"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/rules/notation"
)

var goodName = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN _.'’・·-]{0,19}$`)

// readName refuses a name that could not be seen, or could pass for somebody else's.
func readName(text string) (player.Name, error) {
	name, err := precis.Nickname.String(strings.Join(strings.Fields(text), " "))
	// Some scripts need these joiners to be typed, but two names must not differ only by one.
	name = strings.NewReplacer("\u200c", "", "\u200d", "").Replace(name)
	switch {
	case err != nil || !goodName.MatchString(name):
		return "", wire.Refuse(wire.BadName, "a name is 1 to 20 letters, digits, spaces and _ . ' - "+
			"and begins with a letter or a digit. Nothing in it may be invisible")
	case mixesLookAlikes(name):
		return "", wire.Refuse(wire.BadName, "a name may not mix alphabets that look alike, such as Latin and Cyrillic")
	case slices.Contains(ai.Levels(), ai.Level(notation.Fold(name))):
		return "", nameTaken(player.Name(name))
	}
	return player.Name(name), nil
}

func mixesLookAlikes(name string) bool {
	scripts := 0
	for _, script := range []*unicode.RangeTable{
		unicode.Latin, unicode.Cyrillic, unicode.Greek, unicode.Armenian,
		unicode.Cherokee, unicode.Coptic, unicode.Lisu,
	} {
		if strings.ContainsFunc(name, func(r rune) bool { return unicode.Is(script, r) }) {
			scripts++
		}
	}
	return scripts > 1
}

func nameTaken(name player.Name) error {
	return wire.Refuse(wire.NameTaken, fmt.Sprintf("the name %s is taken on this server", name))
}
