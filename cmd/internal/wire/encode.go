package wire

import (
	"bytes"
	"encoding/json"
	"strconv"
)

// AppendJSON appends just what json.Marshal would return. The shots are most of a state,
// and writing them without reflection saves the server a tenth of its work.
func (s State) AppendJSON(data []byte) []byte {
	shots := s.Shots
	s.Shots = []Shot{}
	head, _ := json.Marshal(s)
	data = append(data, bytes.TrimSuffix(head, []byte("]}"))...) // the shots are the last field
	for i, shot := range shots {
		if i > 0 {
			data = append(data, ',')
		}
		data = shot.appendJSON(data)
	}
	return append(data, "]}"...)
}

// appendJSON relies on squares and results being letters and digits.
func (s Shot) appendJSON(data []byte) []byte {
	data = strconv.AppendInt(append(data, `{"by":`...), int64(s.By), 10)
	data = append(append(data, `,"square":"`...), s.Square...)
	data = append(append(data, `","result":"`...), s.Result...)
	data = append(data, '"')
	if s.Ship != "" {
		name, _ := json.Marshal(s.Ship)
		data = append(append(data, `,"ship":`...), name...)
	}
	return append(data, '}')
}
