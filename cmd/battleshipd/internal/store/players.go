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

// Named returns a player's name as they wrote it, from that name in any letter case.
func (s *Store) Named(ctx context.Context, name player.Name) (player.Name, error) {
	q := sqlOf("SELECT name FROM players WHERE name_key = $1", notation.Fold(string(name)))
	return single[player.Name](ctx, s, q)
}

// ReplaceToken returns ErrConflict if there is no such player.
func (s *Store) ReplaceToken(name player.Name, token wire.Token) error {
	return s.withdraw(sqlOf("UPDATE players SET token_hash = $2 WHERE name_key = $1",
		notation.Fold(string(name)), hash(token)))
}

// RemovePlayer frees a name. It returns ErrConflict if there is no such player.
func (s *Store) RemovePlayer(name player.Name) error {
	return s.withdraw(sqlOf("DELETE FROM players WHERE name_key = $1", notation.Fold(string(name))))
}

func (s *Store) withdraw(q statement) error {
	return s.submit(write{statement: q, then: []statement{sqlOf("UPDATE clock SET withdrawn = withdrawn + 1")}})
}

// Withdrawn counts the tokens that have ever been replaced or removed.
func (s *Store) Withdrawn(ctx context.Context) (int64, error) {
	return single[int64](ctx, s, sqlOf("SELECT withdrawn FROM clock"))
}
