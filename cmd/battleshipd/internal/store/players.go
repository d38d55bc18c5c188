package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"sync"
	"time"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules/game"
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

// AddPlayer stores a new player. It returns ErrConflict if the token is taken, or the name in any letter
// case.
func (s *Store) AddPlayer(p Player, token wire.Token) error {
	return s.submit(write{statement: sqlOf("INSERT INTO players VALUES ($1, $2, $3, $4, $5, 0) ON CONFLICT DO NOTHING",
		notation.Fold(string(p.Name)), p.Name, hash(token), p.ID, p.Key)})
}

// Rename changes a player's name. It returns ErrConflict if that is somebody else's, in any letter case.
func (s *Store) Rename(id online.PlayerID, name player.Name) error {
	rename := sqlOf(`UPDATE players SET name_key = $2, name = $3 WHERE id = $1
		AND NOT EXISTS (SELECT 1 FROM players WHERE name_key = $2 AND id <> $1)`, id, notation.Fold(string(name)), name)
	return s.submit(write{statement: rename, then: []statement{countRemoval()}})
}

// Named returns the player with a name, in any letter case.
func (s *Store) Named(ctx context.Context, name player.Name) (Player, error) {
	return s.player(ctx, "name_key", notation.Fold(string(name)))
}

func (s *Store) player(ctx context.Context, column, value string) (Player, error) {
	q := sqlOf("SELECT id, name, ssh_key FROM players WHERE "+column+" = $1", value)
	scan := func(rows *sql.Rows, p *Player) error { return rows.Scan(&p.ID, &p.Name, &p.Key) }
	return first(readRows(ctx, s, q, scan))
}

// ReplaceToken withdraws a player's token and any SSH key, and stores another token. It returns ErrConflict if
// there is no such player.
func (s *Store) ReplaceToken(id online.PlayerID, token wire.Token) error {
	return s.withdraw(id, sqlOf("UPDATE players SET token_hash = $2, ssh_key = '' WHERE id = $1", id, hash(token)))
}

// SetKey replaces a player's SSH key.
func (s *Store) SetKey(id online.PlayerID, key wire.Fingerprint) error {
	set := sqlOf("UPDATE players SET ssh_key = $2 WHERE id = $1", id, key)
	return s.submit(write{statement: set, then: []statement{countRemoval()}})
}

// RemovePlayer frees a name. It returns ErrConflict if there is no such player.
func (s *Store) RemovePlayer(id online.PlayerID) error {
	return s.withdraw(id, sqlOf("DELETE FROM players WHERE id = $1", id),
		sqlOf("DELETE FROM dailies WHERE player = $1", id))
}

func (s *Store) withdraw(id online.PlayerID, changes ...statement) error {
	keep := sqlOf(`INSERT INTO withdrawn_tokens SELECT token_hash FROM players WHERE id = $1
		ON CONFLICT (token_hash) DO UPDATE SET token_hash = excluded.token_hash`, id)
	return s.submit(write{statement: keep, then: append(changes, countRemoval())})
}

// WasWithdrawn reports whether a token used to be somebody's.
func (s *Store) WasWithdrawn(ctx context.Context, token wire.Token) (bool, error) {
	n, err := single[int64](ctx, s, sqlOf("SELECT count(*) FROM withdrawn_tokens WHERE token_hash = $1", hash(token)))
	return n > 0, err
}

// maxKnown bounds the memory that known players take.
const maxKnown = 200_000

// knownPlayers spares the database some queries for each request. All are forgotten whenever
// anything is removed, on any server.
type knownPlayers struct {
	mu       sync.Mutex
	players  map[lookUp]Player
	removals int64 // how many there have ever been
}

// lookUp has a token or an id.
type lookUp struct {
	token wire.Token
	id    online.PlayerID
}

// Identify returns whose a token is, or "" if it is nobody's.
func (s *Store) Identify(ctx context.Context, token wire.Token) (online.PlayerID, error) {
	p, err := s.known.find(lookUp{token: token}, func() (Player, error) {
		return s.player(ctx, "token_hash", hash(token))
	})
	return p.ID, err
}

// Player returns the player with an id, or the zero Player for one who has been removed.
func (s *Store) Player(ctx context.Context, id online.PlayerID) (Player, error) {
	return s.known.find(lookUp{id: id}, func() (Player, error) { return s.player(ctx, "id", string(id)) })
}

func (k *knownPlayers) find(key lookUp, read func() (Player, error)) (Player, error) {
	k.mu.Lock()
	p, found := k.players[key]
	removals := k.removals
	k.mu.Unlock()
	if found {
		return p, nil
	}
	p, err := read()
	if err == ErrNotFound {
		return Player{}, nil
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.players == nil || len(k.players) >= maxKnown {
		k.players = map[lookUp]Player{}
	}
	if err == nil && k.removals == removals { // or they may have been removed meanwhile
		k.players[key] = p
	}
	return p, err
}

// countRemoval goes with each removal of a token, a name, a player or a tournament.
func countRemoval() statement {
	return sqlOf("UPDATE clock SET withdrawn = withdrawn + 1")
}

// NoticeRemovals reports whether a token, a player or a tournament has been removed since it last said so. If
// one has, what the caller keeps in memory may be out of date.
func (s *Store) NoticeRemovals(ctx context.Context) (bool, error) {
	removals, err := single[int64](ctx, s, sqlOf("SELECT withdrawn FROM clock"))
	if err != nil {
		return false, err
	}
	s.known.mu.Lock()
	defer s.known.mu.Unlock()
	if removals <= s.known.removals {
		return false, nil
	}
	s.known.removals = removals
	s.known.players = nil
	return true, nil
}

// NoteSeen keeps when a player last pressed a key over SSH.
func (s *Store) NoteSeen(who online.PlayerID, when time.Time) error {
	note := sqlOf("UPDATE players SET seen = $2 WHERE id = $1 AND seen < $2", who, when.UnixMilli())
	return s.submitIfNeeded(write{statement: note})
}

// Unseen lists the games of a player's that have ended since the time that NoteSeen has kept.
func (s *Store) Unseen(ctx context.Context, who online.PlayerID) ([]game.ID, error) {
	const since = "SELECT id FROM games WHERE ended > (SELECT seen FROM players WHERE id = $1)"
	return column[game.ID](ctx, s, sqlOf(since+" AND first = $1 UNION ALL "+since+" AND second = $1", who))
}

// Dailies lists a player's first tries at the daily game.
func (s *Store) Dailies(ctx context.Context, who online.PlayerID) ([]online.Daily, error) {
	q := sqlOf("SELECT day, record, closed, sunk FROM dailies WHERE player = $1", who)
	return readRows(ctx, s, q, func(rows *sql.Rows, d *online.Daily) error {
		return rows.Scan(&d.Day, &d.Record, &d.IsClosed, &d.IsSunk)
	})
}

// SaveDaily stores a first try, unless that day's is closed.
func (s *Store) SaveDaily(who online.PlayerID, d online.Daily) error {
	return s.submitIfNeeded(write{statement: sqlOf(`INSERT INTO dailies VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (player, day) DO UPDATE SET record = $3, closed = $4, sunk = $5 WHERE NOT dailies.closed`,
		who, d.Day, d.Record, d.IsClosed, d.IsSunk)})
}
