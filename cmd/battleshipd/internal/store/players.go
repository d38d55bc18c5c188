package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules/notation"
)

// Player is an account.
type Player struct {
	ID   online.PlayerID
	Name player.Name
	Key  wire.Fingerprint // if they signed up over SSH
}

// hash is all that is kept of a token. A token is random and long, so a plain hash of
// it cannot be guessed back.
func hash(token wire.Token) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}

// AddPlayer returns ErrConflict if the token is taken, or the name in any letter case.
func (s *Store) AddPlayer(p Player, token wire.Token) error {
	return s.submit(write{statement: sqlOf("INSERT INTO players VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING",
		notation.Fold(string(p.Name)), p.Name, hash(token), p.ID, p.Key)})
}

// Named returns the player with a name, in any letter case.
func (s *Store) Named(ctx context.Context, name player.Name) (Player, error) {
	return s.player(ctx, "name_key", notation.Fold(string(name)))
}

func (s *Store) player(ctx context.Context, column, value string) (Player, error) {
	var found []Player
	q := sqlOf("SELECT id, name, ssh_key FROM players WHERE "+column+" = $1", value)
	err := s.query(ctx, q, func(rows *sql.Rows) error {
		found = []Player{{}}
		return rows.Scan(&found[0].ID, &found[0].Name, &found[0].Key)
	})
	return first(found, err)
}

// ReplaceToken returns ErrConflict if there is no such player.
func (s *Store) ReplaceToken(id online.PlayerID, token wire.Token) error {
	return s.withdraw(id, sqlOf("UPDATE players SET token_hash = $2 WHERE id = $1", id, hash(token)))
}

// RemovePlayer frees a name. It returns ErrConflict if there is no such player.
func (s *Store) RemovePlayer(id online.PlayerID) error {
	return s.withdraw(id, sqlOf("DELETE FROM players WHERE id = $1", id))
}

func (s *Store) withdraw(id online.PlayerID, change statement) error {
	keep := sqlOf(`INSERT INTO withdrawn_tokens SELECT token_hash FROM players WHERE id = $1
		ON CONFLICT (token_hash) DO UPDATE SET token_hash = excluded.token_hash`, id)
	return s.submit(write{statement: keep, then: []statement{change, countRemoval()}})
}

// WasWithdrawn reports whether a token used to be somebody's.
func (s *Store) WasWithdrawn(ctx context.Context, token wire.Token) (bool, error) {
	n, err := single[int64](ctx, s, sqlOf("SELECT count(*) FROM withdrawn_tokens WHERE token_hash = $1", hash(token)))
	return n > 0, err
}
