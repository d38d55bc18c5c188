package store

import (
	"context"
	"time"
)

// Time is a moment on the games' own clock, in milliseconds. That clock stops while
// no server can reach the database, so an outage runs nobody's time out.
type Time int64

// Add returns a later time.
func (t Time) Add(d time.Duration) Time {
	return t + Time(d.Milliseconds())
}

// longestBeat is the longest time between beats that is not an outage.
const longestBeat = 3 * time.Second

// Beat notes that a server is up, which each must do every second or so. It returns how
// far the games' clock is behind the wall's.
func (s *Store) Beat(ctx context.Context, now time.Time) (lost time.Duration, err error) {
	err = s.submit(write{statement: sqlOf(`UPDATE clock
		SET lost = lost + CASE WHEN beat > 0 AND beat < $2 THEN $1 - beat ELSE 0 END, beat = $1
		WHERE beat < $1`, now.UnixMilli(), now.Add(-longestBeat).UnixMilli())})
	if err != nil && err != ErrConflict { // another server's beat may be later
		return 0, err
	}
	milliseconds, err := single[int64](ctx, s, sqlOf("SELECT lost FROM clock"))
	return time.Duration(milliseconds) * time.Millisecond, err
}
