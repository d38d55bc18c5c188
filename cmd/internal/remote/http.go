package remote

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules/prose"
)

// Limits on a server's answer.
const (
	maxAnswer   = 4 << 20
	timeout     = 15 * time.Second
	longestPoll = 25 * time.Second // is added to the timeout of a request that waits
)

var errNonsense = errors.New("the server's answer makes no sense: is that a Battleship server?")

func encode[T wire.Request](body T) []byte {
	data, _ := json.Marshal(body)
	return data
}

// ask makes one request for JSON.
func ask[T wire.Answer](ctx context.Context, c *Client, method, path string, body []byte) (answer T, err error) {
	data, err := c.send(ctx, method, path, body)
	if err != nil {
		return answer, err
	}
	if json.Unmarshal(data, &answer) != nil {
		return answer, errNonsense
	}
	return answer, nil
}

func newWebClient(transport http.RoundTripper) *http.Client {
	if transport == nil {
		network := http.DefaultTransport.(*http.Transport).Clone()
		network.MaxIdleConnsPerHost = 2 * wire.MaxAtOnce
		transport = network
	}
	// A redirect could carry the token somewhere else.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &http.Client{Transport: transport, CheckRedirect: stay}
}

// send makes one request. It returns the body of a success, and makes an error of any other answer.
func (c *Client) send(ctx context.Context, method, path string, body []byte) ([]byte, error) {
	limit := timeout
	if strings.Contains(path, "?after=") || strings.Contains(path, "?wait=") {
		limit += longestPoll
	}
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	request, err := http.NewRequestWithContext(limited, method, string(c.address)+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	c.tokenLock.Lock()
	if c.token != "" {
		request.Header.Set("Authorization", "Bearer "+string(c.token))
	}
	c.tokenLock.Unlock()
	if method == http.MethodPost && path == "/v1/games" {
		request.Header.Set("Idempotency-Key", c.pendingKey+digest(string(body)))
	}
	response, err := c.web.Do(request)
	if err != nil {
		return nil, c.unreachable(ctx, err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, maxAnswer))
	if err != nil {
		return nil, c.unreachable(ctx, err)
	}
	status := response.StatusCode
	switch {
	case status == http.StatusServiceUnavailable && CodeOf(problemIn(data, status)) == wire.Unavailable:
		return nil, problemIn(data, status)
	case status >= http.StatusInternalServerError || status == http.StatusTooManyRequests:
		return nil, c.unreachable(ctx, fmt.Errorf("it answers %d %s", status, http.StatusText(status)))
	case status >= http.StatusBadRequest:
		return nil, problemIn(data, status)
	case status >= http.StatusMultipleChoices: // a redirect
		return nil, movedTo(strings.TrimSuffix(response.Header.Get("Location"), path))
	}
	c.ahead.Store(int64(aheadOf(response)))
	return data, nil
}

// aheadOf returns how far our clock is ahead of the one that dated a response.
func aheadOf(response *http.Response) time.Duration {
	date, err := http.ParseTime(response.Header.Get("Date"))
	if err != nil || time.Since(date).Abs() <= 3*time.Second {
		return 0 // the header is in whole seconds, so a small difference means nothing
	}
	return time.Since(date)
}

func (c *Client) unreachable(ctx context.Context, cause error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if errors.Is(cause, context.DeadlineExceeded) {
		cause = errors.New("it does not answer")
	}
	if whole, ok := errors.AsType[*url.Error](cause); ok {
		cause = whole.Err // without the path
	}
	return fmt.Errorf("%w at %s (%.100s)", online.ErrUnreachable, c.address, prose.Plain(cause.Error()))
}

func movedTo(location string) error {
	if address, err := ParseAddress(location); err == nil && strings.Contains(location, "://") {
		return fmt.Errorf("the server has moved to %.100s: give that address, if you trust it", plain(address))
	}
	return errors.New("the server sends us somewhere else: check its address")
}

func problemIn(data []byte, status int) error {
	var p wire.Problem
	if json.Unmarshal(data, &p) != nil || p.Code == "" {
		return fmt.Errorf("the server answers %d %s: check its address", status, http.StatusText(status))
	}
	// The opening keeps a server's words from passing for a line that scripts rely on.
	p.Detail = fmt.Sprintf("the server says: %.200s", prose.Plain(p.Detail))
	return &p
}

// CodeOf returns the code of a server's refusal, or "" for any other error.
func CodeOf(err error) wire.Code {
	if p, ok := errors.AsType[*wire.Problem](err); ok {
		return p.Code
	}
	return ""
}

// IsWithdrawn reports whether a refusal is of a token that the admin has shut out.
func IsWithdrawn(err error) bool {
	p, ok := errors.AsType[*wire.Problem](err)
	return ok && p.Withdrawn
}
