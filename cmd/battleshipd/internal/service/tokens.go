package service

import (
	"context"
	"sync"

	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
)

// maxKnownTokens bounds the memory that they take.
const maxKnownTokens = 100_000

// knownTokens spares the database a query for each request. All are forgotten whenever any
// token is withdrawn, on any server.
type knownTokens struct {
	mu        sync.Mutex
	names     map[wire.Token]player.Name
	withdrawn int64 // how many ever have been
}

// Identify returns whose a token is, or no name if it is nobody's.
func (s *Service) Identify(ctx context.Context, token wire.Token) (player.Name, error) {
	known := &s.tokens
	known.mu.Lock()
	name, withdrawn := known.names[token], known.withdrawn
	known.mu.Unlock()
	if name != "" {
		return name, nil
	}
	name, err := s.config.Store.Player(ctx, token)
	if err == store.ErrNotFound {
		return "", nil
	}
	known.mu.Lock()
	defer known.mu.Unlock()
	if known.names == nil || len(known.names) >= maxKnownTokens {
		known.names = map[wire.Token]player.Name{}
	}
	if err == nil && known.withdrawn == withdrawn { // or it may have been withdrawn meanwhile
		known.names[token] = name
	}
	return name, err
}

func (s *Service) forgetWithdrawn(ctx context.Context) error {
	withdrawn, err := s.config.Store.Withdrawn(ctx)
	known := &s.tokens
	known.mu.Lock()
	defer known.mu.Unlock()
	if withdrawn > known.withdrawn {
		known.withdrawn = withdrawn
		known.names = nil
	}
	return err
}
