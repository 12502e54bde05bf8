package replay

import (
	"encoding/binary"
	"encoding/json"
	"errors"

	"glimwick/server/internal/game"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

// A step's record is the length of its commands as a varint, the commands as JSON, and the moves.
// Most steps have no command. A move is the lantern's id; if its input is not the same as its last
// one, the id has the changed bit, and the input's four bytes follow.
const changed = 0x80

// A stepCoder writes or reads one segment's steps. It holds each lantern's last input, as its four bytes.
type stepCoder [protocol.MaxID + 1][4]byte

func (last *stepCoder) append(out []byte, moves []game.Move, commands []game.Command) []byte {
	text := encodeCommands(commands)
	out = append(binary.AppendUvarint(out, uint64(len(text))), text...)

	for _, m := range moves {
		in := [4]byte{byte(m.Input.Buttons), byte(m.Input.Heading), byte(m.Input.Aim), byte(m.Input.Lag)}
		if in == last[m.ID] {
			out = append(out, byte(m.ID))
		} else {
			last[m.ID] = in
			out = append(out, byte(m.ID)|changed, in[0], in[1], in[2], in[3])
		}
	}
	return out
}

// mustJSON is for plain data, which always has a JSON form.
func mustJSON(v any) []byte {
	text, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return text
}

var errShortStep = errors.New("a step is cut short")

// read appends the moves to a list that the caller reuses.
func (last *stepCoder) read(body []byte, moves []game.Move) ([]game.Move, []game.Command, error) {
	length, width := binary.Uvarint(body)
	if width <= 0 || length > uint64(len(body)-width) {
		return nil, nil, errShortStep
	}
	commands, err := decodeCommands(body[width : width+int(length)])
	for body = body[width+int(length):]; len(body) > 0; body = body[1:] {
		id := int(body[0] &^ changed)
		if body[0]&changed != 0 {
			if len(body) < 5 {
				return nil, nil, errShortStep
			}
			last[id], body = [4]byte(body[1:]), body[4:]
		}
		in := motion.Input{Buttons: motion.Buttons(last[id][0]), Heading: int(last[id][1]), Aim: int(last[id][2]), Lag: int(last[id][3])}
		moves = append(moves, game.Move{ID: id, Input: in})
	}
	return moves, commands, err
}
