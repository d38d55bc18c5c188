package cli_test

import (
	"context"
	"io"
	"os"
	"testing"

	"github.com/battleship/battleship/cmd/battleshipd/internal/cli"
)

func TestAnEmptyAdminTokenIsReplaced(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	os.WriteFile(folder+"/admin.token", nil, 0o600)
	ctx, stop := context.WithCancel(t.Context())
	output, input := io.Pipe()
	go func() {
		output.Read(make([]byte, 4096))
		stop()
	}()
	cli.Run(ctx, []string{"--listen", "0"}, input, io.Discard, func(name string) string {
		return map[string]string{"BATTLESHIP_HOME": folder}[name]
	})
	if token, _ := os.ReadFile(folder + "/admin.token"); len(token) < 20 {
		t.Errorf("the token is %q", token)
	}
}
