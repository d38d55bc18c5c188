// Package api is the server's HTTP: who is asking, how often, and in what JSON.
package api

import (
	"context"
	_ "embed"
	"log/slog"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/cmd/battleshipd/internal/hall"
	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
)

//go:embed openapi.json
var openAPI []byte

// Config is what a server is handed.
type Config struct {
	Store    *store.Store
	JoinCode string // that new players must give, if it is not empty
	Log      *slog.Logger
	Now      func() time.Time // for the games' clocks
}

// Server answers the API.
type Server struct {
	config  Config
	hall    *hall.Hall
	mux     *http.ServeMux
	callers callers
	metrics *metrics

	alive   context.Context // ends when the server is stopping, which releases the waiters
	waiters atomic.Int64
	timer   pollTimer
	failing atomic.Bool // the database is
}

// New returns a server that is stopping once ctx ends. Something must call Run.
func New(ctx context.Context, config Config) (*Server, error) {
	s := &Server{config: config, mux: http.NewServeMux(), alive: ctx}
	s.metrics = newMetrics(s)
	config.Store.OnCommit = s.noteCommit
	for _, route := range s.routes() {
		s.mux.Handle(route.pattern, s.metrics.measure(route.pattern, s.guard(route)))
	}
	s.mux.HandleFunc("/", s.refuseRoute)
	var err error
	s.hall, err = hall.New(ctx, config.Store, config.Now)
	return s, err
}

// route is one request that the API takes. Its handler returns an error or writes the answer.
type route struct {
	pattern string
	access  access
	handle  func(*call) error
}

// access says who may use a route.
type access int

const (
	operators access = iota // anyone, without limit
	public                  // anyone; a token is optional
	players                 // a token is needed
	movers                  // the same, and a move that is due is never throttled
)

func (s *Server) routes() []route {
	return []route{
		{"POST /v1/players", public, s.signUp},
		{"POST /v1/games", players, s.create},
		{"GET /v1/games", players, s.list},
		{"POST /v1/invites/{invite}", players, s.join},
		{"GET /v1/games/{id}", public, s.state},
		{"PUT /v1/games/{id}/fleet", movers, s.place},
		{"PUT /v1/games/{id}/moves/{number}", movers, s.fire},
		{"POST /v1/games/{id}/resign", players, s.resign},
		{"POST /v1/games/{id}/rematch", players, s.rematch},
		{"GET /v1/games/{id}/record", public, s.record},
		{"GET /join/{invite}", public, explainLink},
		{"GET /healthz", operators, func(c *call) error { return c.text([]byte("ok\n")) }},
		{"GET /readyz", operators, s.ready},
		{"GET /metrics", operators, s.metrics.serve},
		{"GET /openapi.json", operators, func(c *call) error { return c.send(http.StatusOK, jsonType, openAPI) }},
	}
}

// Patterns lists the routes, such as "GET /v1/games/{id}".
func (s *Server) Patterns() (patterns []string) {
	for _, route := range s.routes() {
		patterns = append(patterns, route.pattern)
	}
	return patterns
}

// ServeHTTP answers one request.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mux.ServeHTTP(w, r)
}

// refuseRoute stands in for the mux's own refusals, which are not JSON.
func (s *Server) refuseRoute(w http.ResponseWriter, r *http.Request) {
	c := &call{w: w, r: r}
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut} {
		if _, pattern := s.mux.Handler(&http.Request{Method: method, URL: r.URL}); pattern != "/" {
			w.Header().Add("Allow", method)
		}
	}
	if allowed := w.Header().Values("Allow"); len(allowed) > 0 {
		c.refuse(wire.Refuse(wire.WrongMethod, "this path takes "+strings.Join(allowed, " or ")))
		return
	}
	c.refuse(wire.Refuse(wire.NotFound, "there is no such path: /openapi.json lists them"))
}

// Run keeps the clocks, and hears of other servers' moves, until the server is stopping.
func (s *Server) Run() {
	var group errgroup.Group
	group.Go(func() error {
		s.hall.Listen(s.alive)
		return nil
	})
	defer group.Wait()
	for {
		select {
		case <-time.After(time.Second):
			s.Tick()
		case <-s.alive.Done():
			return
		}
	}
}

// Tick is one second's work of Run. It logs when an outage begins and ends.
func (s *Server) Tick() {
	s.callers.forgetIdle()
	err := s.hall.Tick(s.alive)
	if s.alive.Err() != nil {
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

var errUnavailable = wire.Refuse(wire.Unavailable, "the server cannot reach its database: send the same request again")

func (s *Server) ready(c *call) error {
	if s.failing.Load() || s.alive.Err() != nil {
		return errUnavailable
	}
	return c.text([]byte("ready\n"))
}
