package rules

import "errors"

// The refusals of a placement or a shot. Each comes wrapped with the square and
// the ship, so compare with errors.Is.
var (
	ErrNotInLine   = errors.New("not in one row or column")
	ErrLength      = errors.New("wrong length")
	ErrGap         = errors.New("gap")
	ErrTwice       = errors.New("twice")
	ErrBackwards   = errors.New("the stern comes before the bow")
	ErrOffBoard    = errors.New("off the board")
	ErrOverlap     = errors.New("overlaps")
	ErrTouching    = errors.New("touches")
	ErrUnknownShip = errors.New("no such ship")
	ErrMissingShip = errors.New("not placed")
	ErrRepeat      = errors.New("already fired at")
	ErrVolleySize  = errors.New("wrong number of shots")
)

// The refusals of a rule set.
var (
	ErrSize     = errors.New("bad size")
	ErrFleet    = errors.New("bad fleet")
	ErrNoFit    = errors.New("the fleet does not fit")
	ErrTooTight = errors.New("the fleet is too tight to place")
)
