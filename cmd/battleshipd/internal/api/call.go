package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"reflect"
	"strconv"
	"strings"

	"github.com/battleship/battleship/cmd/battleshipd/internal/service/games"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
)

// maxBody is the largest request, in bytes.
const maxBody = 16 << 10

const jsonType = "application/json"

// call is one request being answered.
type call struct {
	*caller
	w      http.ResponseWriter
	r      *http.Request
	token  wire.Token
	player online.PlayerID // empty for a stranger
	options
}

// key returns an id or an invite from the path.
func (c *call) key(name string) string {
	return cleanKey(c.r.PathValue(name))
}

// cleanKey keeps an id or an invite that we could not have made from reaching the database. It becomes one that
// is never found, and not an empty one, which would mean that none was given.
func cleanKey(text string) string {
	if key := strings.ToLower(text); key == "" || wire.Invite(key).IsWellFormed() {
		return key
	}
	return "-"
}

func (c *call) game() game.ID {
	return game.ID(c.key("id"))
}

// decode reads a body as JSON, whatever type it claims, since curl's default is wrong.
func decode[T wire.Request](c *call, example string) (body T, err error) {
	data, err := io.ReadAll(http.MaxBytesReader(c.w, c.r.Body, maxBody))
	if errors.As(err, new(*http.MaxBytesError)) {
		return body, wire.Refuse(wire.TooLarge, "the body is over 16 KB")
	}
	if err != nil {
		return body, wire.Refuse(wire.BadRequest, "the body did not arrive in time")
	}
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(data, []byte("\ufeff"))))
	decoder.DisallowUnknownFields() // a misspelt field must not be dropped in silence
	if err := decoder.Decode(&body); err != nil {
		return body, wire.Refuse(wire.BadRequest, explain(err)+". An example: "+example)
	}
	if _, err := decoder.Token(); err != io.EOF {
		return body, wire.Refuse(wire.BadRequest, "there is more in the body after its JSON")
	}
	return body, nil
}

// withBody returns a handler that reads a request's body first. The example is for a body that cannot be read.
func withBody[T wire.Request](handle func(*call, T) error, example string) handler {
	return func(c *call) error {
		body, err := decode[T](c, example)
		if err != nil {
			return err
		}
		return handle(c, body)
	}
}

// withOptionalBody is withBody, for a body that may be left out.
func withOptionalBody[T wire.Request](handle func(*call, T) error, example string) handler {
	return func(c *call) error {
		if c.r.ContentLength == 0 {
			var empty T
			return handle(c, empty)
		}
		return withBody(handle, example)(c)
	}
}

// explain words an error of package json for somebody who does not know Go.
func explain(err error) string {
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		return fmt.Sprintf("%q must be %s", mismatch.Field, describeKind(mismatch.Type.Kind()))
	}
	if field, unknown := strings.CutPrefix(err.Error(), "json: unknown field "); unknown {
		return fmt.Sprintf("there is no field %.40s", field)
	}
	return "the body is not a JSON object"
}

func describeKind(kind reflect.Kind) string {
	switch kind {
	case reflect.Slice:
		return "a list"
	case reflect.Int:
		return "a whole number"
	case reflect.Bool:
		return "true or false"
	}
	return "text in quotes"
}

// answer sends a value, or returns the error that came with it.
func answer[T wire.Answer](c *call, status int, value T, err error) error {
	if err != nil {
		return err
	}
	data, _ := json.Marshal(value)
	return c.send(status, jsonType, append(data, '\n'))
}

// show sends a game's state as the request's options ask, or returns the error that came with it.
func (s *Server) show(c *call, status int, state wire.State, err error) error {
	if c.knownBoards && err == nil {
		state, err = s.service.Games.WithKnownBoards(c.r.Context(), state)
	}
	if state = state.Skipping(c.skip); c.fewShots {
		state.Shots = games.ShotsBesideCharts(state)
	}
	return answer(c, status, state, err)
}

func (c *call) text(data []byte) error {
	return c.send(http.StatusOK, "text/plain; charset=utf-8", data)
}

func (c *call) refuse(p *wire.Problem) {
	switch p.Status {
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		c.w.Header().Set("Retry-After", "1")
	case http.StatusUnauthorized:
		c.w.Header().Set("WWW-Authenticate", "Bearer")
	}
	shown := *p
	shown.Detail = fmt.Sprintf("%.300s", prose.Plain(p.Detail))
	data, _ := json.Marshal(shown)
	c.send(p.Status, "application/problem+json", append(data, '\n'))
}

// send writes an answer. It always returns nil, for a handler to return: a client
// that has gone needs no answer.
func (c *call) send(status int, contentType string, data []byte) error {
	header := c.w.Header()
	header.Set("Content-Type", contentType)
	header.Set("Content-Length", strconv.Itoa(len(data)))
	header.Set("Cache-Control", "no-store")
	header.Set("X-Content-Type-Options", "nosniff")
	c.w.WriteHeader(status)
	c.w.Write(data)
	return nil
}

// options is a request's query. It is read before anything is done, since a refusal must
// change nothing.
type options struct {
	after       online.Version // answer when there is a later version than this
	wait        bool           // answer a move when the next is due
	skip        int            // leave out this many shots, which the caller already has
	knownBoards bool           // add what the shots prove
	fewShots    bool           // and leave out the shots that add nothing to that
	confirm     bool           // delete or replay, and do not only count
}

func readOptions(query url.Values) (o options, err error) {
	after, err := readCount(query, "after")
	if err != nil {
		return o, err
	}
	o.after = online.Version(after)
	if o.skip, err = readCount(query, "skip"); err != nil {
		return o, err
	}
	if o.wait, err = readSwitch(query, "wait"); err != nil {
		return o, err
	}
	if query.Get("chart") == "only" {
		o.knownBoards, o.fewShots = true, true
	} else if o.knownBoards, err = readSwitch(query, "chart"); err != nil {
		return o, err
	}
	o.confirm, err = readSwitch(query, "confirm")
	return o, err
}

func readSwitch(query url.Values, name string) (bool, error) {
	text := query.Get(name)
	if text == "" {
		return false, nil
	}
	on, err := strconv.ParseBool(text)
	if err != nil {
		return false, wire.Refuse(wire.BadRequest, name+" must be true or false")
	}
	return on, nil
}

func readCount(query url.Values, name string) (int, error) {
	text := query.Get(name)
	if text == "" {
		return 0, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 {
		return 0, wire.Refuse(wire.BadRequest, name+" must be a whole number, not "+prose.Quote(text))
	}
	return n, nil
}
