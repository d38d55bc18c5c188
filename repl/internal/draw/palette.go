package draw

import (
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
	ink := color.New(toneColours[tone]...)
	ink.EnableColor() // or the package would decide for itself, by looking at os.Stdout
	return ink.Sprint(text)
}
