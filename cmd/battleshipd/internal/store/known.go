package store

import (
	"context"
	"sync"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/online"
)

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

// NameOf returns "" for a player who has been removed.
func (s *Store) NameOf(ctx context.Context, id online.PlayerID) (player.Name, error) {
	p, err := s.known.find(lookUp{id: id}, func() (Player, error) { return s.player(ctx, "id", string(id)) })
	return p.Name, err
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

// countRemoval goes with each removal of a token, a player or a tournament.
func countRemoval() statement {
	return sqlOf("UPDATE clock SET withdrawn = withdrawn + 1")
}

// NoticeRemovals reports whether there have been any since it last said so. If there have, what
// the caller keeps in memory may be out of date.
func (s *Store) NoticeRemovals(ctx context.Context) (bool, error) {
	removals, err := single[int64](ctx, s, sqlOf("SELECT withdrawn FROM clock"))
	s.known.mu.Lock()
	defer s.known.mu.Unlock()
	if removals <= s.known.removals {
		return false, err
	}
	s.known.removals = removals
	s.known.players = nil
	return true, nil
}
