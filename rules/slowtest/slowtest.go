// Package slowtest keeps go test ./... quick, and in need of nothing but Go. A test that needs
// another program, kills one, waits for a real clock or takes many seconds runs only with:
//
//	go test -tags slow ./...
package slowtest

import (
	"os/exec"
	"testing"
)

// Only skips a test unless the slow ones were asked for. It never skips a benchmark.
func Only(t testing.TB) {
	t.Helper()
	if _, isBenchmark := t.(*testing.B); !Enabled && !isBenchmark {
		t.Skip("it runs with -tags slow")
	}
}

// Need is Only for a test that needs some program, whose path it returns.
func Need(t testing.TB, program string) string {
	t.Helper()
	Only(t)
	path, err := exec.LookPath(program)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// Pick returns how much to try: the first amount usually, and the second with the slow tests.
func Pick(quick, thorough int) int {
	if Enabled {
		return thorough
	}
	return quick
}
