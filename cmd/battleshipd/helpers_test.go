//go:build linux

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/getkin/kin-openapi/routers/legacy"

	"github.com/battleship/battleship/cmd/battleshipd/internal/api"
	"github.com/battleship/battleship/cmd/battleshipd/internal/service"
	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
)

// clock is a wall clock that moves only when it is told to.
type clock struct{ passed atomic.Int64 }

func (c *clock) now() time.Time {
	return time.Date(2026, 3, 14, 9, 30, 0, 0, time.UTC).Add(time.Duration(c.passed.Load()))
}

const (
	adminToken = "the-admins-own-token"
	outsideURL = "http://192.0.2.5:8080" // which pages show, and nothing connects to
)

// server runs in the test's own process.
type server struct {
	*api.Server
	backend *service.Service
	url     string
	clock   *clock
	stop    func()
}

func serve(t testing.TB, database string) *server {
	return serveWith(t, database, new(clock), "")
}

func serveWith(t testing.TB, database string, c *clock, joinCode string) *server {
	t.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	t.Cleanup(cancel)
	opened, err := store.Open(ctx, database)
	if err != nil {
		t.Fatal(err)
	}
	log := slog.New(slog.DiscardHandler)
	backend, err := service.New(ctx, service.Config{Store: opened, JoinCode: joinCode, AdminToken: adminToken, Log: log, Now: c.now})
	if err != nil {
		t.Fatal(err)
	}
	var running sync.WaitGroup
	handler := api.New(ctx, api.Config{Service: backend, URL: outsideURL, Log: log})
	running.Go(func() { backend.Run(ctx) })
	listening := httptest.NewServer(handler)
	s := &server{handler, backend, listening.URL, c, sync.OnceFunc(func() {
		cancel()
		listening.Close()
		running.Wait()
		opened.Close()
	})}
	t.Cleanup(s.stop)
	return s
}

// pass lets time go by with the server up.
func (s *server) pass(seconds int) {
	for range seconds {
		s.clock.passed.Add(int64(time.Second))
		s.backend.Tick(context.Background())
	}
}

var document = sync.OnceValues(func() (*openapi3.T, routers.Router) {
	doc, err := openapi3.NewLoader().LoadFromFile("internal/api/openapi.json")
	if err != nil {
		panic(err)
	}
	// Clients must allow for new fields, but here one that is not described is a fault.
	for _, schema := range doc.Components.Schemas {
		schema.Value.WithoutAdditionalProperties()
	}
	router, err := legacy.NewRouter(doc) // which validates it
	if err != nil {
		panic(err)
	}
	return doc, router
})

var transport = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 300}, Timeout: time.Minute}

// client is a player, or with no token a stranger.
type client struct {
	t      testing.TB
	url    string
	token  wire.Token
	header http.Header
}

type reply struct {
	wire.State
	t      testing.TB
	status int // 0 if there was no answer
	header http.Header
	body   string
}

// try makes a request, and holds whatever comes back to the OpenAPI document.
func (c client) try(method, path, body string) reply {
	c.t.Helper()
	request, _ := http.NewRequest(method, c.url+path, strings.NewReader(body))
	maps.Copy(request.Header, c.header)
	request.Header.Set("Content-Type", "application/json")
	if c.token != "" {
		request.Header.Set("Authorization", "Bearer "+string(c.token))
	}
	response, err := transport.Do(request)
	if err != nil {
		return reply{t: c.t, body: err.Error()}
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		return reply{t: c.t, body: err.Error()}
	}
	r := reply{t: c.t, status: response.StatusCode, header: response.Header, body: string(data)}
	json.Unmarshal(data, &r.State)
	request.Body = io.NopCloser(strings.NewReader(body))
	if body == "" {
		request.Header.Del("Content-Type") // or the validator would take no body for bad JSON
	}
	if err := conforms(request, r); err != nil {
		c.t.Errorf("%s %s does not match the document: %v", method, path, err)
	}
	return r
}

func conforms(request *http.Request, r reply) error {
	_, router := document()
	route, parameters, err := router.FindRoute(request)
	if err != nil && r.status >= 400 {
		return nil
	} else if err != nil {
		return err
	}
	options := &openapi3filter.Options{AuthenticationFunc: openapi3filter.NoopAuthenticationFunc}
	asked := &openapi3filter.RequestValidationInput{Request: request, PathParams: parameters, Route: route, Options: options}
	if r.status < 300 {
		err = openapi3filter.ValidateRequest(context.Background(), asked)
	}
	answered := &openapi3filter.ResponseValidationInput{RequestValidationInput: asked, Status: r.status, Header: r.header}
	return errors.Join(err, openapi3filter.ValidateResponse(context.Background(), answered.SetBodyBytes([]byte(r.body))))
}

func (r reply) ok() reply {
	r.t.Helper()
	if r.status/100 != 2 {
		r.t.Fatalf("got %d %s", r.status, r.body)
	}
	return r
}

func (r reply) refused(status int, code wire.Code) {
	r.t.Helper()
	var p wire.Problem
	json.Unmarshal([]byte(r.body), &p)
	if r.status != status || p.Code != code || r.header.Get("Content-Type") != "application/problem+json" {
		r.t.Errorf("got %d %s, want %d %s", r.status, r.body, status, code)
	}
}

func signUp(t testing.TB, url, name string) client {
	t.Helper()
	var account wire.Account
	c := client{t: t, url: url}
	json.Unmarshal([]byte(c.try("POST", "/v1/players", `{"name":"`+name+`"}`).ok().body), &account)
	c.token = account.Token
	return c
}

func (c client) at(s *server) client {
	c.url = s.url
	return c
}

func (c client) create(body string) reply {
	c.t.Helper()
	return c.try("POST", "/v1/games", body)
}

func (c client) games(query string) (list wire.Games) {
	c.t.Helper()
	json.Unmarshal([]byte(c.try("GET", "/v1/games"+query, "").ok().body), &list)
	return list
}

// seat is a client at one game.
type seat struct {
	client
	path string
}

func (c client) in(r reply) seat {
	c.t.Helper()
	return seat{c, "/v1/games/" + string(r.ok().ID)}
}

func (s seat) at(server *server) seat {
	return seat{s.client.at(server), s.path}
}

func (s seat) look() reply {
	s.t.Helper()
	return s.try("GET", s.path, "")
}

func list(words string) string {
	data, _ := json.Marshal(strings.Fields(words))
	return string(data)
}

func (s seat) place(placements string) reply {
	s.t.Helper()
	return s.try("PUT", s.path+"/fleet", `{"ships":`+list(placements)+`}`)
}

func (s seat) fire(n int, squares string) reply {
	s.t.Helper()
	return s.try("PUT", fmt.Sprint(s.path, "/moves/", n), `{"squares":`+list(squares)+`}`)
}

const (
	redFleet  = "A1-A2 B1-B3"
	blueFleet = "C1-C2 D1-D3"
	beginners = `{"rules":"beginner","opponent":"friend","seconds":10}`
)

// battle returns a game that is ready for Red's first shot.
func battle(red, blue client, hidden string) (seat, seat) {
	red.t.Helper()
	made := red.create(beginners).ok()
	joined := blue.try("POST", "/v1/invites/"+string(made.Invite), "")
	red.in(made).place(redFleet).ok()
	blue.in(joined).place(hidden).ok()
	return red.in(made), blue.in(joined)
}

func friends(t testing.TB, url string) (red, blue seat) {
	t.Helper()
	return battle(signUp(t, url, "red"), signUp(t, url, "blue"), blueFleet)
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatal("still waiting for " + what)
		}
	}
}

func awaitWaiters(c client, n int) {
	c.t.Helper()
	eventually(c.t, "the waiters", func() bool {
		return strings.Contains(c.try("GET", "/metrics", "").body, fmt.Sprintf("\nbattleship_waiters %d\n", n))
	})
}
