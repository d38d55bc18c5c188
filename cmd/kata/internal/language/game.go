package language

import (
	"path"
	"regexp"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

var interpreters = map[string]string{".rb": "ruby", ".py": "python3", ".js": "node", ".mjs": "node", ".cjs": "node"}

var (
	runnerName = regexp.MustCompile(`(?i)(^|[/_-])(run|runner|main|play)([_-]\w+)?\.\w+$`)
	startsHere = regexp.MustCompile(`__main__|require\.main|__FILE__ *==|== *__FILE__`)
)

// usualGames returns the commands that may start a project with no RUN file, the likeliest first. It narrows the
// scripts down by each sign that any of them has. The first sign is that it runs much of the project, which an
// abandoned file seldom does.
func usualGames(files gosrc.Files) [][]string {
	if words := npmScript(files, "start"); words != nil {
		return [][]string{words}
	}
	scripts := Code(files).Where(isScript)
	withTests := files.Where(isScript) // since a runner may load the game by way of the tests' helper
	loads, sizes, largest := map[string]gosrc.Files{}, map[string]int{}, 0
	for name, text := range scripts {
		loads[name] = withLoaded(gosrc.Files{name: text}, withTests)
		for loaded := range loads[name] {
			sizes[name] += len(scripts[loaded])
		}
		largest = max(largest, sizes[name])
	}
	isLoaded := map[string]bool{}
	for name, text := range scripts {
		for loaded := range loadedBy(text, scripts) {
			_, isMutual := loads[loaded][name] // as when a game loads its runner, to play again
			isLoaded[loaded] = isLoaded[loaded] || !isMutual && !searching.MatchString(text)
		}
	}
	isLarge := func(name string) bool { return 2*sizes[name] >= largest }
	isEntrance := func(name string) bool { return !isLoaded[name] || startsHere.MatchString(scripts[name]) }
	isLikely := func(name string) bool { return isLarge(name) || runnerName.MatchString(name) }
	entrances := scripts.Where(isLikely).Where(isEntrance)
	for _, hasSign := range []func(name string) bool{
		isLarge,
		isEntrance,
		runnerName.MatchString,
		func(name string) bool { return path.Dir(name) == "." },
		func(name string) bool { return startsHere.MatchString(scripts[name]) },
		func(name string) bool { return sizes[name] == largest },
	} {
		if fewer := scripts.Where(hasSign); len(fewer) > 0 {
			scripts = fewer
		}
	}
	if len(scripts) != 1 {
		return nil
	}
	var commands [][]string
	for _, name := range append(scripts.Names(), entrances.Without(scripts).Names()...) {
		commands = append(commands, []string{interpreters[path.Ext(name)], "./" + name})
		if dir := path.Dir(name); dir != "." && path.Ext(name) == ".rb" { // which requires from the working folder
			commands = append(commands, []string{"ruby", "-C", dir, "./" + path.Base(name)})
		}
	}
	const mostGuesses = 6
	return commands[:min(len(commands), mostGuesses)]
}
