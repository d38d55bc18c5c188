package api

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"strconv"
	"strings"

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

// key returns an id or an invite from the path. Any that we could not have made is
// emptied, so that it is not found and never reaches the database.
func (c *call) key(name string) string {
	return cleanKey(c.r.PathValue(name))
}

func cleanKey(text string) string {
	if key := strings.ToLower(text); wire.Invite(key).IsWellFormed() {
		return key
	}
	return ""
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

// decodeOptional is decode, for a body that may be left out.
func decodeOptional[T wire.Request](c *call, example string) (body T, err error) {
	if c.r.ContentLength == 0 {
		return body, nil
	}
	return decode[T](c, example)
}

// explain words an error of package json for somebody who does not know Go.
func explain(err error) string {
	var mismatch *json.UnmarshalTypeError
	if errors.As(err, &mismatch) && mismatch.Field != "" {
		kinds := map[reflect.Kind]string{
			reflect.Slice: "a list", reflect.Int: "a whole number", reflect.Bool: "true or false",
		}
		return fmt.Sprintf("%q must be %s", mismatch.Field, cmp.Or(kinds[mismatch.Type.Kind()], "text in quotes"))
	}
	if field, unknown := strings.CutPrefix(err.Error(), "json: unknown field "); unknown {
		return fmt.Sprintf("there is no field %.40s", field)
	}
	return "the body is not a JSON object"
}

// answer sends a value, or returns the error that came with it.
func answer[T wire.Answer](c *call, status int, value T, err error) error {
	if err != nil {
		return err
	}
	data, _ := json.Marshal(value)
	return c.send(status, jsonType, append(data, '\n'))
}

// show is answer, for a state.
func (s *Server) show(c *call, status int, state wire.State, err error) error {
	if c.chart && err == nil {
		state, err = s.service.Games.Charted(c.r.Context(), state)
	}
	if err != nil {
		return err
	}
	return c.send(status, jsonType, append(state.Skipping(c.skip).JSON(), '\n'))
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

// send returns nil, for a handler to return. A client that has gone needs no answer.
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
