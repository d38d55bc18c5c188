package cli

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/remote"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/repl/home"
	"github.com/battleship/battleship/rules/prose"
)

// The admin's token is that of the environment. Without one, a server makes its own and
// keeps it in the data folder, where the admin's commands on the same machine find it.
const (
	tokenVariable = "BATTLESHIP_ADMIN_TOKEN"
	tokenFile     = "admin.token"
)

// givenToken returns "" if the environment has none.
func (w world) givenToken() (wire.Token, error) {
	text := w.getenv(tokenVariable)
	if text == "" {
		return "", nil
	}
	token, err := remote.ParseToken(text)
	if err != nil {
		return "", fmt.Errorf("%s: %w", tokenVariable, err)
	}
	return token, nil
}

func (w world) tokenPath() (string, error) {
	folder := home.Folder(w.getenv)
	if folder == "" {
		return "", errors.New("there is no home folder to keep one in")
	}
	return filepath.Join(folder, tokenFile), nil
}

func (w world) keptToken() (wire.Token, error) {
	path, err := w.tokenPath()
	if err != nil {
		return "", err
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := io.ReadAll(prose.Decode(file))
	if err != nil {
		return "", err
	}
	token, err := remote.ParseToken(string(text))
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return token, nil
}

func (w world) keptOrNewToken() (wire.Token, error) {
	path, err := w.tokenPath()
	if err == nil {
		err = keepSecret(path, []byte(rand.Text()+"\n"))
	}
	if err != nil {
		return "", err
	}
	return w.keptToken()
}

// keepSecret writes a file, unless it has something in it already.
func keepSecret(path string, secret []byte) error {
	if info, err := os.Stat(path); err == nil && info.Size() == 0 {
		os.Remove(path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	err := store.CreateWhole(path, func(file *os.File) error {
		_, err := file.Write(secret)
		return err
	})
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	return err
}
