//go:build unix && !darwin && !(linux && (amd64 || arm64))

package sandbox

import (
	"fmt"
	"os/exec"
	"runtime"
)

func startConfined(*exec.Cmd, Policy, int) (guard, error) {
	return nil, fmt.Errorf("kata has none for %s on %s", runtime.GOOS, runtime.GOARCH)
}
