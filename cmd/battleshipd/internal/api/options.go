package api

import (
	"cmp"
	"fmt"
	"net/url"
	"strconv"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
)

// options is a request's query. It is read before anything is done, since a refusal must
// change nothing.
type options struct {
	after player.Version // answer when there is a later version than this
	wait  bool           // answer a move when the next is due
	skip  int            // leave out this many shots, which the caller already has
}

func readOptions(query url.Values) (o options, err error) {
	after, afterErr := readCount(query, "after")
	o.after = player.Version(after)
	o.skip, err = readCount(query, "skip")
	if err := cmp.Or(afterErr, err); err != nil {
		return o, err
	}
	if o.wait, err = strconv.ParseBool(cmp.Or(query.Get("wait"), "false")); err != nil {
		return o, wire.Refuse(wire.BadRequest, "wait must be true or false")
	}
	return o, nil
}

func readCount(query url.Values, name string) (int, error) {
	text := query.Get(name)
	n, err := strconv.Atoi(cmp.Or(text, "0"))
	if err != nil || n < 0 {
		return 0, wire.Refuse(wire.BadRequest, fmt.Sprintf("%s must be a whole number, not %.20q", name, text))
	}
	return n, nil
}
