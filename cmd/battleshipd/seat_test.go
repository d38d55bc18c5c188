//go:build linux

package main

import (
	"testing"

	"github.com/battleship/battleship/cmd/internal/remote"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/seattest"
	"github.com/battleship/battleship/rules"
)

func TestARemoteSeatIsASeat(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		address := remote.Address(serve(t, database).url)
		red := remote.New(address, remote.Options{Name: "Red"})
		blue := remote.New(address, remote.Options{Name: "Blue"})
		seattest.Run(t, func(t *testing.T, set rules.Set) (player.Seat, player.Seat) {
			host, err := red.Play(t.Context(), set, "friend", 0)
			if err != nil {
				t.Fatal(err)
			}
			_, invite, _ := remote.ParseLink(host.Invitation(t.Context()).Link)
			guest, err := blue.Join(t.Context(), invite)
			if err != nil {
				t.Fatal(err)
			}
			return host, guest
		})
	})
}
