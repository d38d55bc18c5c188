package cli

import (
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/crypto/ssh"

	"github.com/battleship/battleship/repl/home"
)

// hostKeyFile is in the data folder, in OpenSSH's own format.
const hostKeyFile = "ssh_host_key"

// hostKey is made once, since every client warns of an attack if it changes.
func (w world) hostKey() (ssh.Signer, error) {
	folder := home.Folder(w.getenv)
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
