package gosrc

import (
	"slices"
	"testing"
)

func TestAHelperIsNotTakenForAMethodOfATypeThatOnlyItKnows(t *testing.T) {
	user := Files{"user.go": "package p\ntype Ship struct{}\nfunc f(s Ship) { s.Aim(); s.Sink() }"}
	spare := Files{
		"stranger.go": "package p\ntype follower struct{}\nfunc (follower) Aim() {}",
		"method.go":   "package p\nfunc (Ship) Sink() {}",
	}
	if got := user.WithHelpers(spare).Names(); !slices.Equal(got, []string{"method.go", "user.go"}) {
		t.Errorf("it takes %v", got)
	}
}
