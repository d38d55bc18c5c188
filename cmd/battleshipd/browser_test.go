//go:build linux

package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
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
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(allocator)
	t.Cleanup(closeTab)
	return browser{t, ctx}.do(chromedp.Navigate(url))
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

func (b browser) press(keys string) browser {
	b.t.Helper()
	return b.do(chromedp.KeyEvent(keys))
}

// onAPhone has taps be touches.
func (b browser) onAPhone() browser {
	b.t.Helper()
	return b.do(chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile, chromedp.EmulateTouch))
}

// tap touches the middle of something, once it is there.
func (b browser) tap(selector string) browser {
	b.t.Helper()
	var x, y float64
	eventually(b.t, selector, func() bool {
		box := b.ask("(({x, y, width, height}) => width && `${x + width / 2} ${y + height / 2}`)" +
			"(document.querySelector(`" + selector + "`).getBoundingClientRect())")
		n, _ := fmt.Sscan(box, &x, &y)
		return n == 2
	})
	return b.do(chromedp.MouseClickXY(x, y))
}

// tabTo moves the focus to a link, by keyboard.
func (b browser) tabTo(text string) browser {
	b.t.Helper()
	eventually(b.t, "the focus to reach "+text, func() bool {
		return b.press("\t").ask("document.activeElement.innerText") == text
	})
	return b
}

// looksRight checks the page on a phone and on a projector, in light and dark.
func (b browser) looksRight(name string) browser {
	b.t.Helper()
	for _, screen := range []struct {
		name, scheme, paper string
		width, height       int64
	}{
		{"phone", "dark", "rgb(13, 22, 32)", 390, 844}, {"phone", "light", "rgb(251, 252, 254)", 390, 844},
		{"wall", "dark", "rgb(13, 22, 32)", 1920, 1080}, {"wall", "light", "rgb(251, 252, 254)", 1920, 1080},
	} {
		b.do(chromedp.EmulateViewport(screen.width, screen.height))
		scheme := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: screen.scheme}}
		chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: scheme})
		b.want("getComputedStyle(document.body).backgroundColor", screen.paper)
		b.want("document.documentElement.scrollWidth <= innerWidth", "true")
		if *pictures != "" {
			picture, _ := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
			os.WriteFile(filepath.Join(*pictures, name+"-"+screen.name+"-"+screen.scheme+".png"), picture, 0o644)
		}
	}
	return b.want("performance.getEntriesByType('resource').every((r) => r.name.startsWith(location.origin))", "true")
}
