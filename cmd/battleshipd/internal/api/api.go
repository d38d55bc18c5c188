// Package api is the server's HTTP: who is asking, how often, and in what JSON. Every
// rule about accounts, games and tournaments is the service's.
package api

import (
	"context"
	_ "embed"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"

	"github.com/battleship/battleship/cmd/battleshipd/internal/clients"
	"github.com/battleship/battleship/cmd/battleshipd/internal/service"
	"github.com/battleship/battleship/cmd/battleshipd/internal/web"
	"github.com/battleship/battleship/cmd/internal/wire"
)

//go:embed openapi.json
var openAPI []byte

// Config is what a server is handed.
type Config struct {
	Service      *service.Service
	BehindProxy  bool   // so X-Forwarded-For and X-Forwarded-Proto can be trusted
	URL          string // what other machines call this server, as far as it can tell
	URLIsCertain bool   // since the admin has given it
	SSHPort      int    // or 0
	Log          *slog.Logger
}

// Server answers the API.
type Server struct {
	config  Config
	service *service.Service
	pages   *web.Pages
	mux     *http.ServeMux
	callers callers
	metrics *metrics

	alive   context.Context // ends when the server is stopping, which releases the waiters
	waiters atomic.Int64
}

// New returns a server that is stopping once ctx ends.
func New(ctx context.Context, config Config) *Server {
	s := &Server{config: config, service: config.Service, mux: http.NewServeMux(), alive: ctx}
	s.pages = &web.Pages{Service: s.service}
	s.metrics = newMetrics(s)
	s.service.OnCommit(s.noteCommit)
	for _, route := range s.routes() {
		s.mux.Handle(route.pattern, s.metrics.measure(route.pattern, s.guard(route)))
	}
	s.mux.HandleFunc("/", s.refuseRoute)
	return s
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
	visitors                // the same, and a refusal is a page
	players                 // a token is needed
	movers                  // the same, and a move that is due is never throttled
	admins                  // the admin's token is needed
)

func (s *Server) routes() []route {
	return []route{
		{"POST /v1/players", public, s.signUp},
		{"POST /v1/games", players, s.create},
		{"GET /v1/games", players, s.list},
		{"POST /v1/invites/{invite}", players, s.join},
		{"GET /v1/invites/{invite}", public, s.invitation},
		{"GET /v1/games/{id}", public, s.state},
		{"PUT /v1/games/{id}/fleet", movers, s.place},
		{"PUT /v1/games/{id}/draft", players, s.draft},
		{"POST /v1/games/{id}/say", players, s.say},
		{"POST /v1/games/{id}/leave", players, s.leave},
		{"PUT /v1/games/{id}/moves/{number}", movers, s.fire},
		{"POST /v1/games/{id}/resign", players, s.resign},
		{"POST /v1/games/{id}/rematch", players, s.rematch},
		{"GET /v1/games/{id}/record", public, s.record},
		{"GET /v1/tournaments", public, s.tournaments},
		{"GET /v1/tournaments/{id}", public, s.standings},
		{"POST /v1/tournaments/{id}/players", players, s.enter},
		{"GET /v1/tournaments/{id}/games", players, s.fixtures},
		{"POST /v1/tournaments", admins, s.openTournament},
		{"POST /v1/tournaments/{id}/start", admins, s.startTournament},
		{"POST /v1/tournaments/{id}/cancel", admins, s.cancelTournament},
		{"POST /v1/tournaments/{id}/replay", admins, s.replayForfeits},
		{"DELETE /v1/tournaments/{id}", admins, s.deleteTournament},
		{"DELETE /v1/games", admins, s.prune},
		{"POST /v1/players/{name}/token", admins, s.newToken},
		{"DELETE /v1/players/{name}", admins, s.removePlayer},
		{"GET /{$}", visitors, s.frontPage},
		{"GET /tournaments/{id}", visitors, s.tournamentPage},
		{"GET /tournaments/{id}/games", visitors, s.resultsPage},
		{"GET /games/{id}", visitors, s.gamePage},
		{"GET /play/{id}", visitors, s.playPage},
		{"GET /static/{file}", public, files(web.Static, "static")},
		{"GET /clients/{file}", public, files(clients.Files, ".")},
		{"GET /join/{invite}", visitors, s.invitePage},
		{"GET /healthz", operators, func(c *call) error { return c.text([]byte("ok\n")) }},
		{"GET /readyz", operators, s.ready},
		{"GET /metrics", operators, s.metrics.serve},
		{"GET /openapi.json", operators, func(c *call) error { return c.send(http.StatusOK, jsonType, openAPI) }},
	}
}

// Patterns lists the routes, such as "GET /v1/games/{id}".
func (s *Server) Patterns() (patterns []string) {
	for _, route := range s.routes() {
		patterns = append(patterns, strings.TrimSuffix(route.pattern, "{$}"))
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
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodDelete} {
		if _, pattern := s.mux.Handler(&http.Request{Method: method, URL: r.URL}); pattern != "/" {
			w.Header().Add("Allow", method)
		}
	}
	if allowed := w.Header().Values("Allow"); len(allowed) > 0 {
		c.refuse(wire.Refuse(wire.WrongMethod, "this path takes "+strings.Join(allowed, " or ")))
		return
	}
	tidy := strings.TrimRight(r.URL.Path, "/")
	_, pattern := s.mux.Handler(&http.Request{Method: http.MethodGet, URL: &url.URL{Path: tidy}})
	switch {
	case r.Method != http.MethodGet || strings.HasPrefix(r.URL.Path, "/v"): // any version of the API
		c.refuse(wire.Refuse(wire.NotFound, "there is no such path: /openapi.json lists them"))
	case tidy == "/tournaments" || tidy == "/games":
		http.Redirect(w, r, "/", http.StatusFound)
	case tidy != r.URL.Path && pattern != "/":
		http.Redirect(w, r, (&url.URL{Path: tidy, RawQuery: r.URL.RawQuery}).String(), http.StatusFound)
	default:
		c.sendPage(http.StatusNotFound, web.Problem(wire.Refuse(wire.NotFound, "there is no such page")))
	}
}

var errUnavailable = wire.Refuse(wire.Unavailable, "the server cannot reach its database: send the same request again")

func (s *Server) ready(c *call) error {
	if s.service.IsFailing() || s.alive.Err() != nil {
		return errUnavailable
	}
	return c.text([]byte("ready\n"))
}
