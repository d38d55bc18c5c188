package store

import (
	"context"
	"crypto/sha256"
	"encoding/hex"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/rules/notation"
)

// hash is all that is kept of a token. A token is random and long, so a plain hash of
// it cannot be guessed back.
func hash(token wire.Token) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}

// AddPlayer returns ErrConflict if the name is taken, in any letter case.
func (s *Store) AddPlayer(name player.Name, token wire.Token) error {
	return s.submit(write{statement: sqlOf("INSERT INTO players VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
		notation.Fold(string(name)), name, hash(token))})
}

// Player returns whose a token is.
func (s *Store) Player(ctx context.Context, token wire.Token) (player.Name, error) {
	return single[player.Name](ctx, s, sqlOf("SELECT name FROM players WHERE token_hash = $1", hash(token)))
}
