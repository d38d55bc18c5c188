package runner_test

import (
	"testing"

	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

func TestMemoryMayBeWrittenInTheUsualWays(t *testing.T) {
	for text, want := range map[string]string{
		"2G": "2 GiB", "2gb": "2 GiB", " 1.5 GiB": "1.5 GiB", "512m": "512 MiB", "0.25G": "256 MiB",
		"2":   `"2" is not a size such as 512M or 2G`,
		"-1G": `"-1G" is not a size such as 512M or 2G`,
		"1M":  `"1M" is not from 64M to 1024G`,
	} {
		size, err := runner.ParseMemory(text)
		got := size.String()
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q gives %s", text, got)
		}
	}
}
