package bot

import (
	"fmt"
	"slices"
	"strings"

	"github.com/battleship/battleship/rules/prose"
)

// Each language reports a crash in its own way, and few end with the error: Node,
// Go, Ruby, Java and C# all put frames of the stack after it.

// logLines returns the lines of a log that are not blank, made safe to show.
func logLines(log string) (lines []string) {
	for line := range strings.Lines(log) {
		// The indent stays, since a line of ^^^ points at the code above it.
		indent := line[:len(line)-len(strings.TrimLeft(line, " "))]
		if plain := prose.Plain(line); plain != "" {
			lines = append(lines, fmt.Sprintf("%.200s", indent+plain))
		}
	}
	return lines
}

func lastLines(log string, n int) []string {
	lines := logLines(log)
	return lines[max(0, len(lines)-n):]
}

// crashReason returns the line of a log that best says why its program stopped.
func crashReason(log string) string {
	lines := logLines(log)
	if len(lines) == 0 {
		return ""
	}
	return strings.TrimSpace(lines[errorLine(lines)])
}

// crashExcerpt returns the lines of a log around its error.
func crashExcerpt(log string) []string {
	const before, after = 9, 6
	lines := logLines(log)
	if len(lines) == 0 {
		return nil
	}
	at := errorLine(lines)
	return lines[max(0, at-before):min(len(lines), at+after+1)]
}

// errorLine finds the last line that states an error, or else the last line.
func errorLine(lines []string) int {
	const farthest = 20 // lines from the end, frames apart; anything earlier is old news
	passed := 0
	for i, line := range slices.Backward(lines) {
		if isFrame(strings.TrimSpace(line)) {
			continue
		}
		if statesError(line) {
			return i
		}
		passed++
		if passed == farthest {
			break
		}
	}
	return len(lines) - 1
}

// isFrame reports whether a line is part of a stack trace.
func isFrame(line string) bool {
	for _, start := range []string{"at ", "from ", `File "`, "goroutine ", "created by ", "... "} {
		if strings.HasPrefix(line, start) {
			return true
		}
	}
	// Go gives a call on one line, and its file on the next.
	isCall := !strings.Contains(strings.ReplaceAll(line, ", ", ""), " ") && strings.HasSuffix(line, ")")
	isGoFile := strings.Contains(line, ".go:") && !strings.Contains(line, ": ")
	return isCall || isGoFile
}

func statesError(line string) bool {
	signs := []string{"Error:", "Error)", "Error [", "Exception", "panic: ", "error: ", ": error ", ".go:"}
	for _, sign := range signs {
		if strings.Contains(line, sign) && line != "error: compilation failed" {
			return true
		}
	}
	return false
}
