//go:build linux

package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/battleship/battleship/rules/slowtest"
)

var pictures = flag.String("pictures", "", "a folder for screenshots of the pages")

// browser is a tab of headless Chromium, which can reach nothing but this machine.
type browser struct {
	t   *testing.T
	ctx context.Context
}

func browse(t *testing.T, url string) browser {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(slowtest.Need(t, "chromium")), chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(allocator)
	t.Cleanup(closeTab)
	return browser{t, ctx}.mocks("performance.setResourceTimingBufferSize(1e6)").opens(url)
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) browser {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
	return b
}

// ask returns the value of some JavaScript, as text. It is empty while a page is loading.
func (b browser) ask(expression string) string {
	answer, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	return answer
}

func (b browser) want(expression, want string) browser {
	b.t.Helper()
	if got := b.ask(expression); got != want {
		b.t.Errorf("%s is %q, want %q", expression, got, want)
	}
	return b
}

func (b browser) shows(text string) browser {
	b.t.Helper()
	eventually(b.t, text, func() bool { return strings.Contains(b.ask("document.body.innerText"), text) })
	return b
}

func (b browser) awaits(expression, want string) browser {
	b.t.Helper()
	eventually(b.t, expression+" to be "+want, func() bool { return b.ask(expression) == want })
	return b
}

func (b browser) opens(url string) browser {
	b.t.Helper()
	return b.do(chromedp.Navigate(url))
}

// mocks runs a script before each page's own.
func (b browser) mocks(script string) browser {
	chromedp.Call(b.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	return b
}

func (b browser) press(keys string) browser {
	b.t.Helper()
	return b.do(chromedp.KeyEvent(keys))
}

// onAPhone has taps be touches.
func (b browser) onAPhone() browser {
	b.t.Helper()
	return b.do(chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile, chromedp.EmulateTouch))
}

// middleOf waits until something can be touched, and returns where.
func (b browser) middleOf(selector string) (at input.TouchPoint) {
	b.t.Helper()
	eventually(b.t, selector, func() bool {
		n, _ := fmt.Sscan(b.ask(`((it) => {
			it.scrollIntoView({block: "nearest"});
			const box = it.getBoundingClientRect(), x = box.x + box.width / 2, y = box.y + box.height / 2;
			return it.contains(document.elementFromPoint(x, y)) && x + " " + y;
		})(document.querySelector(`+strconv.Quote(selector)+`))`), &at.X, &at.Y)
		return n == 2
	})
	return at
}

func (b browser) tap(selector string) browser {
	b.t.Helper()
	at := b.middleOf(selector)
	return b.do(chromedp.MouseClickXY(at.X, at.Y))
}

// touch puts a finger down, moves it or lifts it.
func (b browser) touch(how input.DispatchTouchEventType, at ...*input.TouchPoint) {
	b.t.Helper()
	event := input.DispatchTouchEventParams{Type: how, TouchPoints: append([]*input.TouchPoint{}, at...)}
	if _, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, event); err != nil {
		b.t.Fatal(err)
	}
}

// drag draws a finger from one thing to another.
func (b browser) drag(from, to string) browser {
	b.t.Helper()
	start, end := b.middleOf(from), b.middleOf(to)
	b.touch("touchStart", &start)
	for _, part := range []float64{0.25, 0.5, 0.75, 1} {
		b.touch("touchMove", &input.TouchPoint{X: start.X + part*(end.X-start.X), Y: start.Y + part*(end.Y-start.Y)})
	}
	b.touch("touchEnd")
	return b
}

// tabTo moves the focus to a link, by keyboard.
func (b browser) tabTo(text string) browser {
	b.t.Helper()
	eventually(b.t, "the focus to reach "+text, func() bool {
		return b.press("\t").ask("document.activeElement.innerText") == text
	})
	return b
}

// looksRight checks the page on a phone held both ways and on a projector, in light and dark.
func (b browser) looksRight(name string) browser {
	b.t.Helper()
	for _, screen := range []struct {
		name          string
		width, height int64
	}{{"phone", 390, 664}, {"sideways", 750, 342}, {"wall", 1920, 1080}} {
		b.do(chromedp.EmulateViewport(screen.width, screen.height))
		for scheme, paper := range map[string]string{"dark": "rgb(13, 22, 32)", "light": "rgb(251, 252, 254)"} {
			features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
			chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
			b.want("getComputedStyle(document.body).backgroundColor", paper)
			if *pictures != "" {
				picture, _ := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
				os.WriteFile(filepath.Join(*pictures, name+"-"+screen.name+"-"+scheme+".png"), picture, 0o644)
			}
		}
		b.want("document.documentElement.scrollWidth <= innerWidth", "true")
		if strings.HasPrefix(b.ask("location.pathname"), "/play/") {
			b.want(nothingScrolls, "true").want("document.getElementById('actions').getBoundingClientRect().bottom <= innerHeight", "true")
			b.want("document.querySelector('.placing #own button, .battle #enemy button, .over #enemy button').offsetWidth >= 24", "true")
		}
	}
	return b.isSmall(name)
}

// isSmall adds up all that the page has loaded, decoded. Of what it asks for again and again, as it does for
// itself or its game, the largest answer counts.
func (b browser) isSmall(name string) browser {
	b.t.Helper()
	b.want("performance.getEntriesByType('resource').every((r) => r.name.startsWith(location.origin))", "true")
	size, _ := strconv.Atoi(b.ask(`((largest) => {
		for (const {name, decodedBodySize} of performance.getEntries().filter((entry) => entry.decodedBodySize)) {
			const what = new URL(name).pathname.split("/", 4) + name.includes("phase=over");
			largest[what] = Math.max(largest[what] ?? 0, decodedBodySize);
		}
		return Object.values(largest).reduce((sum, size) => sum + size, 0);
	})({})`))
	if b.t.Logf("%s is %d bytes", name, size); size == 0 || size >= 60_000 {
		b.t.Errorf("%s is too large", name)
	}
	return b
}
