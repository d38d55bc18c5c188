package draw

import (
	"strings"
	"sync"

	"github.com/fatih/color"
)

// Tone is what a piece of text means, which decides its colour.
type Tone int

// The tones.
const (
	Plain Tone = iota
	Quiet
	Heading
	Splash
	Danger
	Wrecked
	Friendly
	Warm
	Hot
	Good
	Bad
	Selected
	hull
	sunken
)

var toneColours = [...][]color.Attribute{
	Quiet:    {color.Faint},
	Heading:  {color.Bold},
	Splash:   {color.FgCyan},
	Danger:   {color.FgRed, color.Bold},
	Wrecked:  {color.FgMagenta},
	Friendly: {color.FgGreen, color.Bold},
	Warm:     {color.FgBlack, color.BgYellow},
	Hot:      {color.FgWhite, color.BgRed, color.Bold},
	Good:     {color.FgBlack, color.BgGreen},
	Bad:      {color.FgWhite, color.BgRed, color.Bold},
	Selected: {color.ReverseVideo, color.Bold},
	hull:     {color.FgBlack, color.BgGreen},
	sunken:   {color.FgWhite, color.BgMagenta, color.Bold},
}

// Palette colours text, or leaves it alone. The zero value leaves it alone.
type Palette struct {
	Colour bool
}

// Paint returns text in the colour of a tone. It uses only the eight basic
// colours, which every terminal has and tunes to its own background.
func (p Palette) Paint(tone Tone, text string) string {
	if !p.Colour || tone == Plain || text == "" {
		return text
	}
	code := toneCodes()[tone]
	return code.before + text + code.after
}

// toneCode is the escape sequences that go round some text.
type toneCode struct {
	before, after string
}

// toneCodes works them out once, since every square is painted again at each key.
var toneCodes = sync.OnceValue(func() (codes []toneCode) {
	for _, attributes := range toneColours {
		ink := color.New(attributes...)
		// Otherwise the package would decide for itself, by looking at os.Stdout.
		ink.EnableColor()
		before, after, _ := strings.Cut(ink.Sprint("text"), "text")
		codes = append(codes, toneCode{before, after})
	}
	return codes
})
