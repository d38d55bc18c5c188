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
	Patterns []string // of its routes, such as "GET /v1/games/{id}"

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
	s.addRoutes()
	return s
}

// handler writes the answer to a request, or returns an error.
type handler func(*call) error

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

func (s *Server) addRoutes() {
	s.route("POST /v1/players", public, withBody(s.signUp, `{"name":"red"}`))
	s.route("GET /v1/account", players, s.account)
	s.route("PUT /v1/account", players, withBody(s.rename, `{"name":"red"}`))
	s.route("POST /v1/games", players, withBody(s.create, `{"rules":"classic","opponent":"easy"}`))
	s.route("GET /v1/games", players, s.list)
	s.route("POST /v1/invites/{invite}", players, s.join)
	s.route("GET /v1/invites/{invite}", public, s.invitation)
	s.route("GET /v1/games/{id}", public, s.state)
	s.route("PUT /v1/games/{id}/fleet", movers, withBody(s.place, `{"auto":true}`))
	s.route("PUT /v1/games/{id}/draft", players, withBody(s.draft, `{"ships":["A1-A5","-","-","-","-"]}`))
	s.route("POST /v1/games/{id}/say", players, withBody(s.say, `{"phrase":"gg"}`))
	s.route("POST /v1/games/{id}/leave", players, s.leave)
	s.route("PUT /v1/games/{id}/moves/{number}", movers, withBody(s.fire, `{"squares":["B5"]}`))
	s.route("POST /v1/games/{id}/resign", players, withOptionalBody(s.resign, `{"forfeit":"it crashed"}`))
	s.route("POST /v1/games/{id}/rematch", players, s.rematch)
	s.route("GET /v1/games/{id}/record", public, s.record)
	s.route("GET /v1/tournaments", public, s.tournaments)
	s.route("GET /v1/tournaments/{id}", public, s.standings)
	s.route("POST /v1/tournaments/{id}/players", players, withOptionalBody(s.enter, `{"at_once":4}`))
	s.route("GET /v1/tournaments/{id}/games", players, s.fixtures)
	s.route("POST /v1/tournaments", admins,
		withBody(s.openTournament, `{"name":"Spring cup","rules":"classic","games":10}`))
	s.route("POST /v1/tournaments/{id}/start", admins, s.startTournament)
	s.route("POST /v1/tournaments/{id}/cancel", admins, s.cancelTournament)
	s.route("POST /v1/tournaments/{id}/replay", admins, s.replayForfeits)
	s.route("DELETE /v1/tournaments/{id}", admins, s.deleteTournament)
	s.route("DELETE /v1/games", admins, s.prune)
	s.route("POST /v1/players/{name}/token", admins, s.newToken)
	s.route("DELETE /v1/players/{name}", admins, s.removePlayer)
	s.route("GET /{$}", visitors, s.frontPage)
	s.route("GET /tournaments/{id}", visitors, s.tournamentPage)
	s.route("GET /tournaments/{id}/games", visitors, s.resultsPage)
	s.route("GET /games/{id}", visitors, s.gamePage)
	s.route("GET /play/{id}", visitors, s.playPage)
	s.route("GET /static/{file}", public, files(web.Static))
	s.route("GET /clients/{file}", public, files(clients.Files.ReadFile))
	s.route("GET /join/{invite}", visitors, s.invitePage)
	s.route("GET /healthz", operators, healthy)
	s.route("GET /readyz", operators, s.ready)
	s.route("GET /metrics", operators, s.metrics.serve)
	s.route("GET /openapi.json", operators, describeAPI)
	s.mux.HandleFunc("/", s.refuseRoute)
}

// route adds one request that the API takes, and has it guarded and timed.
func (s *Server) route(pattern string, a access, handle handler) {
	s.Patterns = append(s.Patterns, strings.TrimSuffix(pattern, "{$}"))
	timer := s.metrics.requests.MustCurryWith(prometheus.Labels{"route": pattern})
	s.mux.Handle(pattern, promhttp.InstrumentHandlerDuration(timer, s.guard(a, handle)))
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
