package replay

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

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

type namedCommand struct {
	Name   string
	Fields json.RawMessage
}

func nameOf(c game.Command) string { return reflect.TypeOf(c).Name() }

func roundCommand(name string) (game.Command, bool) {
	i := slices.IndexFunc(game.RoundCommands, func(c game.Command) bool { return nameOf(c) == name })
	if i < 0 {
		return nil, false
	}
	return game.RoundCommands[i], true
}

func (last *stepCoder) append(out []byte, moves []game.Move, commands []game.Command) []byte {
	var named []namedCommand
	for _, c := range commands {
		if _, counts := roundCommand(nameOf(c)); counts {
			named = append(named, namedCommand{nameOf(c), mustJSON(c)})
		}
	}
	var text []byte
	if len(named) > 0 {
		text = mustJSON(named)
	}
	out = append(binary.AppendUvarint(out, uint64(len(text))), text...)

	for _, m := range moves {
		if in := [4]byte{byte(m.Input.Buttons), byte(m.Input.Heading), byte(m.Input.Aim), byte(m.Input.Lag)}; in == last[m.ID] {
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
	commands, err := readCommands(body[width : width+int(length)])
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

func readCommands(text []byte) (commands []game.Command, err error) {
	if len(text) == 0 {
		return nil, nil
	}
	var named []namedCommand
	if err := json.Unmarshal(text, &named); err != nil {
		return nil, err
	}
	for _, n := range named {
		kind, known := roundCommand(n.Name)
		if !known {
			return nil, fmt.Errorf("there is no command %.32q", n.Name)
		}
		command := reflect.New(reflect.TypeOf(kind))
		if err := json.Unmarshal(n.Fields, command.Interface()); err != nil {
			return nil, err
		}
		// The world is vetted after each step, which is too late for one that seats thousands.
		if join, is := reflect.TypeAssert[*game.Join](command); is && (join.ID < 1 || join.ID > protocol.MaxID) {
			return nil, fmt.Errorf("there is no lantern %d", join.ID)
		}
		commands = append(commands, command.Elem().Interface().(game.Command))
	}
	return commands, nil
}
