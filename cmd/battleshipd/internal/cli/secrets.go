package cli

import (
	"crypto/ed25519"
	"crypto/rand"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/crypto/ssh"

	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/remote"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/repl/home"
	"github.com/battleship/battleship/rules/prose/utf"
)

// The admin's token is that of the environment. Without one, a server makes its own and
// keeps it in the data folder, where the admin's commands on the same machine find it.
const (
	tokenVariable = "BATTLESHIP_ADMIN_TOKEN"
	tokenFile     = "admin.token"
)

// givenToken returns the admin's token from the environment, or "" if that has none.
func (env environment) givenToken() (wire.Token, error) {
	text := env.getenv(tokenVariable)
	if text == "" {
		return "", nil
	}
	token, err := remote.ParseToken(text)
	if err != nil {
		return "", fmt.Errorf("%s: %w", tokenVariable, err)
	}
	return token, nil
}

func (env environment) tokenPath() (string, error) {
	folder := home.Folder(env.getenv)
	if folder == "" {
		return "", errors.New("there is no home folder to keep one in")
	}
	return filepath.Join(folder, tokenFile), nil
}

func (env environment) keptToken() (wire.Token, error) {
	path, err := env.tokenPath()
	if err != nil {
		return "", err
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := io.ReadAll(utf.Decode(file))
	if err != nil {
		return "", err
	}
	token, err := remote.ParseToken(string(text))
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return token, nil
}

func (env environment) keptOrNewToken() (wire.Token, error) {
	path, err := env.tokenPath()
	if err != nil {
		return "", err
	}
	if err := keepSecret(path, []byte(rand.Text()+"\n")); err != nil {
		return "", err
	}
	return env.keptToken()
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

// hostKeyFile is in the data folder, in OpenSSH's own format.
const hostKeyFile = "ssh_host_key"

// hostKey returns the server's SSH key. That is made once,
// since every client warns of an attack if it changes.
func (env environment) hostKey() (ssh.Signer, error) {
	folder := home.Folder(env.getenv)
	if folder == "" {
		return nil, errors.New("there is no home folder for the SSH host key: set BATTLESHIP_HOME")
	}
	path := filepath.Join(folder, hostKeyFile)
	_, fresh, _ := ed25519.GenerateKey(nil)
	block, _ := ssh.MarshalPrivateKey(fresh, "battleshipd")
	if err := keepSecret(path, pem.EncodeToMemory(block)); err != nil {
		return nil, err
	}
	kept, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	key, err := ssh.ParsePrivateKey(kept)
	if err != nil {
		return nil, fmt.Errorf("%s is not a private key without a passphrase: %w", path, err)
	}
	return key, nil
}
