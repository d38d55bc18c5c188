package space_test

import (
	"testing"

	"github.com/battleship/battleship/board/space"
)

func TestASpaceIsHitOnlyWhenOccupiedAndAttacked(t *testing.T) {
	for s, want := range map[space.Space]bool{
		{}:                               false,
		{Occupied: true}:                 false,
		{Attacked: true}:                 false,
		{Occupied: true, Attacked: true}: true,
	} {
		if got := s.Hit(); got != want {
			t.Errorf("%+v: Hit() = %v, want %v", s, got, want)
		}
	}
}
