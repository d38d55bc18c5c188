package wire

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

// Shot is one shot and its answer.
type Shot struct {
	By     game.Side `json:"by"`
	Square string    `json:"square"`
	Result string    `json:"result"`
	Ship   ship.Name `json:"ship,omitzero"`

	encoded string // the fields above, if ShotOf has made it
}

// ShotOf returns a shot as anyone may see it, which must not be changed.
func ShotOf(s game.Shot) Shot {
	shot := Shot{By: s.By, Square: s.At.String(), Result: s.Outcome.String(), Ship: s.Ship}
	shot.encoded = shot.encode()
	return shot
}

func (s Shot) encode() string {
	if s.encoded != "" {
		return s.encoded
	}
	data, _ := json.Marshal(s)
	return string(data)
}

// JSON returns what json.Marshal does. Every answer repeats all of a game's shots, and encoding
// those afresh each time would cost a busy server a tenth of its moves.
func (s State) JSON() []byte {
	shots := s.Shots
	s.Shots = shots[:0]
	data, _ := json.Marshal(s)
	if len(shots) == 0 {
		return data
	}
	const end = "]}" // since the shots are the last field
	const usualShot = len(`{"by":1,"square":"A10","result":"hit","ship":"Cruiser"},`)
	data = slices.Grow(bytes.TrimSuffix(data, []byte(end)), usualShot*len(shots))
	for i, shot := range shots {
		if i > 0 {
			data = append(data, ',')
		}
		data = append(data, shot.encode()...)
	}
	return append(data, end...)
}
