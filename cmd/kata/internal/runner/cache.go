package runner

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

// cacheDir is a folder that kata keeps from one run to the next. Losing it costs only time.
func (r *Runner) cacheDir() string {
	cache, err := os.UserCacheDir()
	dir := filepath.Join(cache, "battleship-kata")
	if err != nil || os.MkdirAll(dir, 0o700) != nil {
		return r.scratch
	}
	return dir
}

// answerPath depends on the options too, since a test may pass with some and fail with others.
func (r *Runner) answerPath(question string) string {
	terms := fmt.Sprint(r.Confines(), r.Lack(), r.options.Memory, r.options.Allow)
	return filepath.Join(r.cacheDir(), ".answers", gosrc.Files{question: terms}.Checksum())
}

// Recall returns the answer that was kept for a question. A question must change whenever its
// answer might.
func (r *Runner) Recall(question string) (answer string, found bool) {
	data, _ := os.ReadFile(r.answerPath(question))
	return strings.CutSuffix(string(data), question)
}

// Remember keeps an answer, if it can.
func (r *Runner) Remember(question, answer string) {
	path := r.answerPath(question)
	if os.MkdirAll(filepath.Dir(path), 0o700) == nil {
		os.WriteFile(path, []byte(answer+question), 0o600) // ending with the question shows that it is whole
	}
}
