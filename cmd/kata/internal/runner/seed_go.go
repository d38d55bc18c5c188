package runner

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

// Go loads nothing before a program, so a package is built into it, which reads the seed as it starts. Each
// file that needs the package imports it, with no change to the line or the column of any statement. The
// standard library is left as it is, and so are its timeouts and its place in the build cache.

const (
	seedPackage = "kataseed"
	seedName    = "tim_" // as wide as "time"
)

// secureSeeding is apart from the rest of that package, since crypto/rand is slow to link.
const secureSeeding = `package kataseed
import "crypto/rand"
func init() { if supplied != nil { rand.Reader = supplied } }
`

// The clock is replaced only where it is made into a number, as it is for a seed, and so not in a deadline.
const asNumber = `(\.UTC\(\))?\.(Unix|Nanosecond|Second)`

var (
	clockAsNumber   = regexp.MustCompile(`\btime(\.Now\(\)` + asNumber + `)`)
	clockInVariable = regexp.MustCompile(`(\w+) :?= time\.Now\(\)`)
)

// seedable returns a module's files, changed so that its programs obey a Seed.
func seedable(files gosrc.Files) gosrc.Files {
	changed := gosrc.Files{}
	for name, original := range files.Source() {
		text := withKatasClock(original, gosrc.IsTest(name))
		isRandom := slices.ContainsFunc(gosrc.Imports(text), func(path string) bool {
			return strings.HasPrefix(path, "math/rand") || path == "crypto/rand"
		})
		if text == original && !isRandom || !gosrc.Parses(text) {
			continue
		}
		importName := "_"
		if text != original {
			importName = seedName
			text += "\nvar _, _ = time.Now, " + seedName + ".Now\n" // or either import might be unused
		}
		_, end := gosrc.Span(gosrc.Parse(text).Name)
		changed[name] = fmt.Sprintf(`%s; import %s "%s/%s"%s`,
			text[:end], importName, files.ModulePath(), seedPackage, text[end:])
	}
	if len(changed) == 0 {
		return files
	}
	if slices.Contains(changed.Imports(), "crypto/rand") {
		changed[seedPackage+"/secure.go"] = secureSeeding
	}
	text, _ := preload.ReadFile("preload/kataseed.go.txt")
	changed[seedPackage+"/seed.go"] = string(text)
	return files.With(changed)
}

func withKatasClock(text string, isTest bool) string {
	if !slices.Contains(gosrc.Imports(text), "time") {
		return text
	}
	if !isTest {
		text = regexp.MustCompile(`\btime\.Sleep\(`).ReplaceAllString(text, seedName+".Sleep(")
	}
	for _, match := range clockInVariable.FindAllStringSubmatch(text, -1) {
		if regexp.MustCompile(`\b` + match[1] + asNumber).MatchString(text) {
			text = strings.ReplaceAll(text, match[0], strings.TrimSuffix(match[0], "time.Now()")+seedName+".Now()")
		}
	}
	return clockAsNumber.ReplaceAllString(text, seedName+"$1")
}
