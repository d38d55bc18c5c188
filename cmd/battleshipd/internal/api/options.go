package api

import (
	"cmp"
	"fmt"
	"net/url"
	"strconv"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/online"
)

// options is a request's query. It is read before anything is done, since a refusal must
// change nothing.
type options struct {
	after   online.Version // answer when there is a later version than this
	wait    bool           // answer a move when the next is due
	skip    int            // leave out this many shots, which the caller already has
	chart   bool           // add what the shots prove
	confirm bool           // delete or replay, and do not only count
}

func readOptions(query url.Values) (o options, err error) {
	after, afterErr := readCount(query, "after")
	o.after = online.Version(after)
	o.skip, err = readCount(query, "skip")
	var waitErr, chartErr, confirmErr error
	o.chart, chartErr = readSwitch(query, "chart")
	o.wait, waitErr = readSwitch(query, "wait")
	o.confirm, confirmErr = readSwitch(query, "confirm")
	return o, cmp.Or(afterErr, err, waitErr, chartErr, confirmErr)
}

func readSwitch(query url.Values, name string) (bool, error) {
	on, err := strconv.ParseBool(cmp.Or(query.Get(name), "false"))
	if err != nil {
		return false, wire.Refuse(wire.BadRequest, name+" must be true or false")
	}
	return on, nil
}

func readCount(query url.Values, name string) (int, error) {
	text := query.Get(name)
	n, err := strconv.Atoi(cmp.Or(text, "0"))
	if err != nil || n < 0 {
		return 0, wire.Refuse(wire.BadRequest, fmt.Sprintf("%s must be a whole number, not %.20q", name, text))
	}
	return n, nil
}
