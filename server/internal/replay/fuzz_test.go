package replay_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"glimwick/server/internal/game/gametest"
	"glimwick/server/internal/replay"
	"glimwick/shared/protocol"
)

// screen verifies and films a file. Neither may panic, hang or take the memory, and they must agree.
func screen(t *testing.T, file []byte) {
	r, err := replay.Read(bytes.NewReader(file))
	if err != nil {
		return
	}
	_, err = r.Verify()
	messages, _ := new(protocol.Reader).ReadServer(r.Film(), nil)
	if simulated := messages[0].(*protocol.Film).Simulated; simulated && err != nil {
		t.Fatalf("a film was simulated from a replay that fails with: %v", err)
	}
}

// opening returns a file's first records, with no hashes: any change would end at the first.
func opening(file []byte, steps int, edit func(tag byte, body []byte) []byte) (records []byte) {
	replay.Rewrite(file, func(tag byte, body []byte) []byte {
		if tag == 'S' {
			steps--
		}
		if steps >= 0 && tag != 'C' {
			records = replay.AppendRecord(records, tag, edit(tag, body))
		}
		return body
	})
	return records
}

func unchanged(_ byte, body []byte) []byte { return body }

func TestASmallFileCannotAskForHoursOrGigabytes(t *testing.T) {
	with := func(tag byte, body []byte) []byte {
		return replay.Wrap(opening(fixture(t, today), 1, func(has byte, old []byte) []byte { return map[bool][]byte{true: body, false: old}[has == tag] }))
	}
	empties := replay.Wrap(bytes.Repeat([]byte("S\x00"), 100_000))[17:]
	for want, file := range map[string][]byte{
		"records":     append(with(0, nil), bytes.Repeat(empties, 3)...),
		"objects":     with('W', []byte(`{"Lanterns":[`+strings.Repeat("{},", 40_000)+`{}]}`)),
		"lantern 128": with('S', replay.StepOf([]byte(`[{"Name":"Join","Fields":{"ID":128}}]`), nil)),
	} {
		r := read(t, file)
		if _, err := r.Verify(); !strings.Contains(fmt.Sprint(err, r.Damage), want) {
			t.Errorf("got %v and %v, want %q", err, r.Damage, want)
		}
	}
}

// The fuzzer changes the records, since the checksum would stop it at the door.
func FuzzRecords(f *testing.F) {
	f.Add(replay.AppendRecord(opening(fixture(f, today), 60, unchanged), 'C', make([]byte, 8)))
	f.Fuzz(func(t *testing.T, records []byte) { screen(t, replay.Wrap(records)) })
}

func FuzzBlocks(f *testing.F) {
	f.Add(replay.Wrap(opening(fixture(f, today), 3, unchanged)))
	f.Fuzz(screen)
}

// This one changes the values in the world, and gives the first step any commands and moves.
func FuzzWorldAndCommands(f *testing.F) {
	s := newStudio(f.TempDir(), 1, "moth-siege")
	s.seconds(22)
	s.types("/pause")
	s.types("/resume")
	// Only the second segment is kept, whose world has moths and throws in it.
	var file []byte
	headers := 0
	replay.Rewrite(s.finish(), func(tag byte, body []byte) []byte {
		if tag == 'H' {
			headers++
		}
		if headers == 2 && tag != 'F' {
			file = replay.AppendRecord(file, tag, body)
		}
		return body
	})
	file = replay.Wrap(file)
	commands := replay.EveryCommand()
	for i := range commands {
		f.Add([]byte{0, byte(i), 0, 1}, uint8(i), []byte{0, 2, 0, 1}, []byte{0x81, 15, 0, 0, 0})
	}
	f.Fuzz(func(t *testing.T, worldEdits []byte, command uint8, commandEdits, moves []byte) {
		first := true
		screen(t, replay.Wrap(opening(file, 320, func(tag byte, body []byte) []byte {
			switch {
			case tag == 'W':
				return gametest.Tamper(body, worldEdits)
			case tag == 'S' && first:
				first = false
				return replay.StepOf(gametest.Tamper(commands[int(command)%len(commands)], commandEdits), moves)
			}
			return body
		})))
	})
}
