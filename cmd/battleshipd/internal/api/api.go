// Package api is the server's HTTP: who is asking, how often, and in what JSON. Every
// rule about accounts, games and tournaments is the service's.
package api

import (
	"context"
	_ "embed"
	"log/slog"
	"math"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/battleship/battleship/cmd/battleshipd/internal/clients"
	"github.com/battleship/battleship/cmd/battleshipd/internal/service"
	"github.com/battleship/battleship/cmd/battleshipd/internal/web"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/rules/game"
)

//go:embed openapi.json
var openAPI []byte

// Config is what New needs.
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
	s.callers.known = map[string]*caller{}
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
		{pattern: "POST /v1/players", access: public, handle: s.signUp},
		{pattern: "GET /v1/account", access: players, handle: s.account},
		{pattern: "PUT /v1/account", access: players, handle: s.rename},
		{pattern: "POST /v1/games", access: players, handle: s.create},
		{pattern: "GET /v1/games", access: players, handle: s.list},
		{pattern: "POST /v1/invites/{invite}", access: players, handle: s.join},
		{pattern: "GET /v1/invites/{invite}", access: public, handle: s.invitation},
		{pattern: "GET /v1/games/{id}", access: public, handle: s.state},
		{pattern: "PUT /v1/games/{id}/fleet", access: movers, handle: s.place},
		{pattern: "PUT /v1/games/{id}/draft", access: players, handle: s.draft},
		{pattern: "POST /v1/games/{id}/say", access: players, handle: s.say},
		{pattern: "POST /v1/games/{id}/leave", access: players, handle: s.leave},
		{pattern: "PUT /v1/games/{id}/moves/{number}", access: movers, handle: s.fire},
		{pattern: "POST /v1/games/{id}/resign", access: players, handle: s.resign},
		{pattern: "POST /v1/games/{id}/rematch", access: players, handle: s.rematch},
		{pattern: "GET /v1/games/{id}/record", access: public, handle: s.record},
		{pattern: "GET /v1/tournaments", access: public, handle: s.tournaments},
		{pattern: "GET /v1/tournaments/{id}", access: public, handle: s.standings},
		{pattern: "POST /v1/tournaments/{id}/players", access: players, handle: s.enter},
		{pattern: "GET /v1/tournaments/{id}/games", access: players, handle: s.fixtures},
		{pattern: "POST /v1/tournaments", access: admins, handle: s.openTournament},
		{pattern: "POST /v1/tournaments/{id}/start", access: admins, handle: s.startTournament},
		{pattern: "POST /v1/tournaments/{id}/cancel", access: admins, handle: s.cancelTournament},
		{pattern: "POST /v1/tournaments/{id}/replay", access: admins, handle: s.replayForfeits},
		{pattern: "DELETE /v1/tournaments/{id}", access: admins, handle: s.deleteTournament},
		{pattern: "DELETE /v1/games", access: admins, handle: s.prune},
		{pattern: "POST /v1/players/{name}/token", access: admins, handle: s.newToken},
		{pattern: "DELETE /v1/players/{name}", access: admins, handle: s.removePlayer},
		{pattern: "GET /{$}", access: visitors, handle: s.frontPage},
		{pattern: "GET /tournaments/{id}", access: visitors, handle: s.tournamentPage},
		{pattern: "GET /tournaments/{id}/games", access: visitors, handle: s.resultsPage},
		{pattern: "GET /games/{id}", access: visitors, handle: s.gamePage},
		{pattern: "GET /play/{id}", access: visitors, handle: s.playPage},
		{pattern: "GET /static/{file}", access: public, handle: files(web.Static)},
		{pattern: "GET /clients/{file}", access: public, handle: files(clients.Files.ReadFile)},
		{pattern: "GET /join/{invite}", access: visitors, handle: s.invitePage},
		{pattern: "GET /healthz", access: operators, handle: healthy},
		{pattern: "GET /readyz", access: operators, handle: s.ready},
		{pattern: "GET /metrics", access: operators, handle: s.metrics.serve},
		{pattern: "GET /openapi.json", access: operators, handle: describeAPI},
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
		target := url.URL{Path: tidy, RawQuery: r.URL.RawQuery}
		http.Redirect(w, r, target.String(), http.StatusFound)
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

func healthy(c *call) error {
	return c.text([]byte("ok\n"))
}

func describeAPI(c *call) error {
	return c.send(http.StatusOK, jsonType, openAPI)
}

// metrics is what a server tells Prometheus.
type metrics struct {
	handler  http.Handler
	requests *prometheus.HistogramVec
	commits  prometheus.Histogram
}

func newMetrics(s *Server) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector())
	registry.MustRegister(collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "battleship_waiters", Help: "Long polls on this server."},
		func() float64 { return float64(s.waiters.Load()) })
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "battleship_games", Help: "Unfinished games in the database."},
		func() float64 {
			count, err := s.service.CountUnfinished(s.alive)
			if err != nil {
				return math.NaN()
			}
			return float64(count)
		})
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "battleship_ready", Help: "1 while the database can be written to."},
		func() float64 {
			if s.service.IsFailing() {
				return 0
			}
			return 1
		})
	buckets := prometheus.ExponentialBuckets(0.001, 4, 9)
	return &metrics{
		handler: promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
		requests: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "battleship_request_seconds", Help: "Requests, and how long they took.", Buckets: buckets,
		}, []string{"route", "code"}),
		commits: add.NewHistogram(prometheus.HistogramOpts{
			Name: "battleship_commit_seconds", Help: "Commits, and how long they took.", Buckets: buckets,
		}),
	}
}

func (m *metrics) measure(route string, next http.Handler) http.Handler {
	return promhttp.InstrumentHandlerDuration(m.requests.MustCurryWith(prometheus.Labels{"route": route}), next)
}

func (s *Server) noteCommit(took time.Duration, changed []game.ID) {
	s.metrics.commits.Observe(took.Seconds())
	if len(changed) > 0 {
		s.config.Log.Debug("commit", "took", took, "games", changed)
	}
}

func (m *metrics) serve(c *call) error {
	m.handler.ServeHTTP(c.w, c.r)
	return nil
}
