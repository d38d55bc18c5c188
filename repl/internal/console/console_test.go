package console_test

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/tty"
)

// terminal is a window of 40 columns and 24 rows, which sends whole lines.
type terminal struct{}

func (terminal) Size() (columns, rows int)                { return 40, 24 }
func (terminal) HasKeyboard() bool                        { return true }
func (terminal) DisableSuspend()                          {}
func (terminal) MakeRaw(context.Context) (tty.Raw, error) { return nil, errors.ErrUnsupported }

// open returns a console at which some text is typed. All that it prints goes to out.
func open(t *testing.T, options console.Options, typed string) (c *console.Console, out *strings.Builder) {
	out = &strings.Builder{}
	options.In, options.Out = strings.NewReader(typed), out
	c = console.New(t.Context(), options)
	t.Cleanup(func() { c.Close() })
	return c, out
}

var (
	piped        = console.Options{}
	onTerminal   = console.Options{Terminal: terminal{}}
	dumbTerminal = console.Options{Terminal: terminal{}, Dumb: true}
	screenReader = console.Options{Terminal: terminal{}, Spoken: true}
)

func wantOutput(t *testing.T, out *strings.Builder, want string) {
	t.Helper()
	if out.String() != want {
		t.Errorf("printed %q, want %q", out, want)
	}
}

func TestALongLineIsBrokenOnlyOnATerminal(t *testing.T) {
	const line = "Sink the enemy's fleet before it sinks yours."
	c, out := open(t, piped, "")
	c.Say(line)
	wantOutput(t, out, line+"\n")

	c, out = open(t, onTerminal, "")
	c.Say(line)
	wantOutput(t, out, "Sink the enemy's fleet before it sinks\n  yours.\n")
}

func TestARefusalIsASentence(t *testing.T) {
	c, out := open(t, piped, "")
	c.Refuse(errors.New("you already fired at A1"))
	wantOutput(t, out, "You already fired at A1.\n")
}

func TestAPipedLineIsShownAfterItsPrompt(t *testing.T) {
	c, out := open(t, piped, "b5\n")
	if line, err := c.Ask("Fire"); line != "b5" || err != nil {
		t.Errorf("got %q and %v, want b5", line, err)
	}
	wantOutput(t, out, "Fire> b5\n")
}

func TestAScreenReadersPromptEndsWithAColon(t *testing.T) {
	c, out := open(t, screenReader, "b5\n")
	c.Ask("Fire")
	wantOutput(t, out, "Fire: ")
}

func TestALineThatIsNotPlainTextIsRefusedAndTheNextIsRead(t *testing.T) {
	const controlCode = "That line holds a control code, so it was ignored."
	for bad, refusal := range map[string]string{
		"b5\x00":                         controlCode,
		"\x1b[31mb5":                     controlCode,
		"b5\u009b":                       controlCode,
		"b5\xff":                         "That line is not valid UTF-8 text, so it was ignored.",
		strings.Repeat(" ", 4095) + "b5": "That line is over 4 KB, so it was ignored.",
	} {
		c, out := open(t, piped, bad+"\nc6\n")
		if line, err := c.Ask("Fire"); line != "c6" || err != nil {
			t.Errorf("after %.30q: got %.30q and %v, want c6", bad, line, err)
		}
		wantOutput(t, out, "Fire> \n"+refusal+"\nFire> c6\n")
	}
}

func TestALineOfExactlyTheLimitIsRead(t *testing.T) {
	longest := strings.Repeat(" ", 4094) + "b5"
	c, _ := open(t, piped, longest+"\n")
	if line, err := c.Ask("Fire"); line != longest || err != nil {
		t.Errorf("got %d bytes and %v, want 4096 bytes", len(line), err)
	}
}

func TestAScriptReadsTheSameHoweverItWasSaved(t *testing.T) {
	for name, script := range map[string]string{
		"LF":              "p\nb5\n",
		"CRLF":            "p\r\nb5\r\n",
		"CR":              "p\rb5\r",
		"byte-order mark": "\ufeffp\nb5\n",
		"UTF-16":          "\xfe\xff\x00p\x00\n\x00b\x005\x00\n",
	} {
		t.Run(name, func(t *testing.T) {
			c, out := open(t, piped, script)
			for range 3 {
				c.Ask("Next")
			}
			wantOutput(t, out, "Next> p\nNext> b5\nNext> \n")
		})
	}
}

func TestNobodyIsThereAfterTheEndOfInput(t *testing.T) {
	c, _ := open(t, piped, "")
	if !c.Attended() {
		t.Error("it is unattended before anything has been asked")
	}
	if _, err := c.Ask("Fire"); err != io.EOF || c.Attended() {
		t.Errorf("got %v, and attended is %v; want EOF and false", err, c.Attended())
	}
}

func TestAFailureToWriteIsReturnedByClose(t *testing.T) {
	reader, writer := io.Pipe()
	reader.Close()
	c := console.New(t.Context(), console.Options{Out: writer})
	c.Say("Hello.")
	if err := c.Close(); err != io.ErrClosedPipe || c.Attended() {
		t.Errorf("got %v, and attended is %v; want a closed pipe and false", err, c.Attended())
	}
}

func TestOnlyYesConfirms(t *testing.T) {
	for typed, want := range map[string]bool{"y\n": true, "YES\n": true, "no\n": false, "\n": false, "": false} {
		c, _ := open(t, piped, typed)
		if got := c.Confirm("Give up?"); got != want {
			t.Errorf("%q: got %v, want %v", typed, got, want)
		}
	}
}

func TestTheBellRingsOnlyIfItIsOnAndAPersonIsThere(t *testing.T) {
	for _, test := range []struct {
		options console.Options
		isOn    bool
		want    string
	}{
		{onTerminal, true, "\a"},
		{onTerminal, false, ""},
		{piped, true, ""},
	} {
		c, out := open(t, test.options, "")
		c.Bell = test.isOn
		c.Ring()
		wantOutput(t, out, test.want)
	}
}

func TestATerminalThatCannotBeClearedSaysSoBeforeASecret(t *testing.T) {
	c, out := open(t, dumbTerminal, "")
	c.BeginPrivate()
	if !strings.HasPrefix(out.String(), "This terminal cannot be cleared") {
		t.Errorf("printed %q", out)
	}
}

func TestFullscreenNeedsSomeoneLookingAtACapableTerminal(t *testing.T) {
	for _, options := range []console.Options{piped, dumbTerminal, screenReader} {
		c, _ := open(t, options, "")
		if err := c.SetFullscreen(true); err != console.ErrNoFullscreen || c.Fullscreen() {
			t.Errorf("%+v: got %v, want %v", options, err, console.ErrNoFullscreen)
		}
	}
}

func TestLeavingFullscreenPrintsWhatWasSaidAndNotYetShown(t *testing.T) {
	c, out := open(t, onTerminal, "")
	if err := c.SetFullscreen(true); err != nil {
		t.Fatal(err)
	}
	c.Say("Your game is saved.")
	c.Transcribe("This is only for a transcript.")
	wantOutput(t, out, "")
	c.SetFullscreen(false)
	wantOutput(t, out, "Your game is saved.\n")
}

func TestAPictureTooBigForTheWindowIsRefused(t *testing.T) {
	c, _ := open(t, onTerminal, "")
	err := c.ShowPicture("Wide", []string{strings.Repeat("#", 36)})
	const want = "that needs a terminal of 41 columns and 6 rows, and no --screen-reader"
	if err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}
