package rules

import "errors"

// The reasons to refuse a placement or a shot. Test for one with errors.Is.
var (
	ErrNotInLine   = errors.New("not in one row or column")
	ErrLength      = errors.New("wrong length")
	ErrGap         = errors.New("a gap in a ship")
	ErrTwice       = errors.New("named twice")
	ErrBackwards   = errors.New("the stern comes before the bow")
	ErrOffBoard    = errors.New("off the board")
	ErrOverlap     = errors.New("overlapping another ship")
	ErrTouching    = errors.New("touching another ship")
	ErrUnknownShip = errors.New("no such ship")
	ErrMissingShip = errors.New("not placed")
	ErrRepeat      = errors.New("already fired at")
	ErrVolleySize  = errors.New("wrong number of shots")
)

// The reasons to refuse a rule set.
var (
	ErrSize     = errors.New("bad size")
	ErrFleet    = errors.New("bad fleet")
	ErrNoFit    = errors.New("the fleet does not fit")
	ErrTooTight = errors.New("the fleet is too tight to place")
)
