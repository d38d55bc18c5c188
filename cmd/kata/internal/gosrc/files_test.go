package gosrc

import (
	"slices"
	"strings"
	"testing"
)

func TestAHelperIsNotTakenForAMethodOfATypeThatOnlyItKnows(t *testing.T) {
	user := Files{"user.go": "package p\ntype Ship struct{}\nfunc f(s Ship) { s.Aim(); s.Sink() }"}
	spare := Files{
		"stranger.go": "package p\ntype follower struct{}\nfunc (follower) Aim() {}",
		"method.go":   "package p\nfunc (Ship) Sink() {}",
	}
	if got := user.WithHelpers(spare).Names(); !slices.Equal(got, []string{"method.go", "user.go"}) {
		t.Errorf("it takes %v", got)
	}
}

func TestAHelperIsNotTakenForALocalOfTheSameName(t *testing.T) {
	spare := Files{"helper.go": "package p\nfunc fleet() int { return 1 }"}
	for code, isNeeded := range map[string]bool{
		"func f() int { fleet := 1; return fleet }":                    false,
		"func f(fleet int) int { return fleet }":                       false,
		"func f() int { const fleet = 1; return fleet }":               false,
		"func f() { for fleet := range 3 { print(fleet) } }":           false,
		"func f() int { fleet := fleet(); return fleet }":              true,
		"func f() int { if fleet := 1; fleet > 0 {}; return fleet() }": true,
		"var x = map[int]int{fleet(): 1}":                              true,
		"func f() int { return fleet( }":                               true,
	} {
		files := Files{"user.go": "package p\n" + code}.WithHelpers(spare)
		if _, isTaken := files["helper.go"]; isTaken != isNeeded {
			t.Errorf("%s: taken is %v", code, isTaken)
		}
	}
}

// An editor may save a file at any keystroke.
func TestAFileMayEndAnywhere(t *testing.T) {
	const whole = "package p\nimport (\"fmt\"; x \"os\")\ntype T struct{ a []int }\nvar v = []T{{a: f(1)}}\n" +
		"const (\n\tc = `a`\n)\nfunc (t *T) M(n int) { if n > 0 { fmt.Println(t.a[n]) } }\nfunc Example() {}\n"
	for end := range len(whole) {
		text := whole[:end]
		files := Files{"p.go": text}
		for quoted := range strings.SplitSeq(files.Quote(func(string) bool { return true }), "\n\n") {
			if !strings.Contains(text, quoted) {
				t.Errorf("%q is not in %q", quoted, text)
			}
		}
		if renamed := files.Renamed([]string{"T"}, "9")["p.go"]; strings.ReplaceAll(renamed, "9", "") != text {
			t.Errorf("%q is renamed as %q", text, renamed)
		}
		for _, s := range Statements(files) {
			if !strings.Contains(text, s.Text) {
				t.Errorf("%q is not in %q", s.Text, text)
			}
		}
	}
}
