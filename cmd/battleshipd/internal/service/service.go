// Package service is all that the server does, apart from how it is asked. It holds every rule
// about accounts, and its Games and Tournaments hold the rest. The API and the pages only call it.
//
// An error is a *wire.Problem if the request is at fault, and otherwise the database's.
package service

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/battleship/battleship/cmd/battleshipd/internal/service/games"
	"github.com/battleship/battleship/cmd/battleshipd/internal/service/tournaments"
	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/rules/game"
)

// Config is what New needs.
type Config struct {
	Store      *store.Store
	JoinCode   string     // that new players must give, if it is not empty
	AdminToken wire.Token // if it is empty, there is no admin
	Log        *slog.Logger
	Now        func() time.Time // for the games' clocks
}

// Service is one server's accounts, games and tournaments. It is safe for concurrent use.
type Service struct {
	Games       *games.Games
	Tournaments *tournaments.Tournaments

	config   Config
	visitors sync.Map    // from the wire.Token of each SSH visit that is going on, to its store.Player
	failing  atomic.Bool // the database could not be written to at the last Tick
}

// New opens a service. Something must then call Run.
func New(ctx context.Context, config Config) (*Service, error) {
	g, err := games.New(ctx, config.Store, config.Now)
	if err != nil {
		return nil, err
	}
	return &Service{Games: g, Tournaments: tournaments.New(config.Store, g, config.Now), config: config}, nil
}

// Run keeps the clocks, runs the tournaments, and hears of other servers' moves, until ctx ends.
func (s *Service) Run(ctx context.Context) {
	changed := func(id game.ID) {
		s.Games.Cache.Wake(id)
		s.Tournaments.Cache.Wake(wire.TournamentID(id))
	}
	var group sync.WaitGroup
	group.Go(func() { s.config.Store.Listen(ctx, changed) })
	group.Go(func() { s.pollForChanges(ctx) })
	group.Go(func() { s.Tournaments.Run(ctx, s.config.Log) })
	defer group.Wait()
	for waitASecond(ctx) {
		s.Tick(ctx)
	}
}

// waitASecond returns false if ctx ends first.
func waitASecond(ctx context.Context) bool {
	select {
	case <-time.After(time.Second):
		return true
	case <-ctx.Done():
		return false
	}
}

// pollForChanges stands in for the other servers' notices, which may not come.
func (s *Service) pollForChanges(ctx context.Context) {
	warned := false
	for s.config.Store.Shared() && waitASecond(ctx) {
		err := errors.Join(s.Games.Cache.WakeChanged(ctx), s.Tournaments.Cache.WakeChanged(ctx)) // Tick logs any outage
		if err == nil && !warned && s.config.Store.MissesNotices() {
			s.config.Log.Warn("no notifications arrive, so other servers' moves are heard up to a second late")
			warned = true
		}
	}
}

func (s *Service) noticeRemovals(ctx context.Context) error {
	found, err := s.config.Store.NoticeRemovals(ctx)
	if found {
		s.Tournaments.Cache.ForgetAll()
	}
	return err
}

// Tick is one second's work of Run. It logs when an outage begins and ends.
func (s *Service) Tick(ctx context.Context) {
	err := errors.Join(s.Games.Tick(ctx), s.noticeRemovals(ctx), s.Tournaments.Tick(ctx))
	if ctx.Err() != nil {
		return
	}
	wasFailing := s.failing.Swap(err != nil)
	if err != nil && !wasFailing {
		s.config.Log.Error("the database is failing", "error", err)
	}
	if err == nil && wasFailing {
		s.config.Log.Info("the database works again")
	}
}

// IsFailing reports whether the database could not be written to at the last Tick.
func (s *Service) IsFailing() bool {
	return s.failing.Load()
}

// OnCommit has note called after each commit. It must be called before Run.
func (s *Service) OnCommit(note func(took time.Duration, changed []game.ID)) {
	s.config.Store.OnCommit = note
}

// CountUnfinished counts the games on every server.
func (s *Service) CountUnfinished(ctx context.Context) (int64, error) {
	return s.config.Store.CountUnfinished(ctx)
}
