package course

import (
	"fmt"
	"path"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

// A student's code is held to the game's own tests, and to a probe. The probe, in
// probes/NN-slug.go.txt, puts every small question to the code, or many seeded ones,
// and writes down the answers. They must be the same as the reference's. It asks
// only what the lesson's text settles.

// The tests that Checks adds to a lesson's package.
const (
	ReferencePrefix = "TestKataReference_" // begins each of the game's own
	ProbeTest       = "TestKataProbe"      // writes ProbeFile
	ProbeFile       = "kata-probe"         // each question and each answer, ended by a zero byte
)

// Checks returns the files that add the game's own tests and the probe to a
// lesson's package, and the names of those tests. They live in a package of their
// own, so that no name of a student's can clash with theirs.
func (l Lesson) Checks() (files gosrc.Files, tests []string) {
	dir := l.Dir + "/katacheck"
	harness, _ := texts.ReadFile("probes/harness.go.txt")
	files = gosrc.Files{dir + "/harness.go": string(harness), dir + "/probe.go": l.embedded("probes")}
	clause := "package " + path.Base(l.Dir) + "_test"
	for name, text := range l.ReferenceTests() {
		moved := dir + "/" + strings.TrimSuffix(path.Base(name), "_test.go") + "_reference.go"
		files[moved] = strings.Replace(text, clause, "package katacheck", 1)
	}
	calls := fmt.Sprintf("%s\nimport (katatesting \"testing\"; katacheck %q)\n", clause, Module+"/"+dir)
	calls += fmt.Sprintf("func %s(t *katatesting.T) { katacheck.Probe(t, %q) }\n", ProbeTest, ProbeFile)
	for _, name := range l.ReferenceTests().Only(l.Tests()).Functions() {
		if strings.HasPrefix(name, "Test") {
			calls += fmt.Sprintf("func %s%s(t *katatesting.T) { katacheck.%[2]s(t) }\n", ReferencePrefix, name)
			tests = append(tests, ReferencePrefix+name)
		}
	}
	files[l.Dir+"/kata_checks_test.go"] = calls
	return files, tests
}
