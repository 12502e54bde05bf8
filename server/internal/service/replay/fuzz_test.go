package replay_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"glimwick/server/internal/service/replay"
	"glimwick/server/internal/testkit/gametest"
	"glimwick/shared/protocol"
)

// screen verifies and plays back a file. Neither may panic, hang or take the memory, and they must agree.
func screen(t *testing.T, file []byte) {
	r, err := replay.Read(bytes.NewReader(file))
	if err != nil {
		return
	}
	_, err = r.Verify()
	messages, _ := new(protocol.Reader).ReadServer(r.Playback(), nil)
	if simulated := messages[0].(*protocol.Film).Simulated; simulated && err != nil {
		t.Fatalf("playback was simulated from a replay that fails with: %v", err)
	}
}

type record struct {
	tag  byte
	body []byte
}

// opening returns the first steps of a file's last segment, with no hashes: any change would end at the first.
func opening(file []byte, steps int) (records []record) {
	left := steps
	replay.Rewrite(file, func(tag byte, body []byte) []byte {
		switch tag {
		case 'H':
			records, left = nil, steps
		case 'S':
			left--
		}
		if left >= 0 && tag != 'C' {
			records = append(records, record{tag, body})
		}
		return body
	})
	return records
}

// join encodes records. Each of the others takes the place of the first with its tag.
func join(records []record, others ...record) (data []byte) {
	records = slices.Clone(records)
	for _, other := range others {
		records[find(records, other.tag)] = other
	}
	for _, r := range records {
		data = replay.AppendRecord(data, r.tag, r.body)
	}
	return data
}

func find(records []record, tag byte) int {
	return slices.IndexFunc(records, func(r record) bool { return r.tag == tag })
}

func TestASmallFileCannotAskForHoursOrGigabytes(t *testing.T) {
	start := opening(fixture(t, today), 1)
	with := func(tag byte, body []byte) []byte { return replay.Wrap(join(start, record{tag, body})) }
	empties := replay.Wrap(bytes.Repeat([]byte("S\x00"), 100_000))[17:]
	for want, file := range map[string][]byte{
		"records":     append(replay.Wrap(join(start)), bytes.Repeat(empties, 3)...),
		"objects":     with('W', []byte(`{"Lanterns":[`+strings.Repeat("{},", 40_000)+`{}]}`)),
		"lantern 128": with('S', replay.StepOf([]byte(`[{"Name":"Join","Fields":{"ID":128}}]`), nil)),
	} {
		r := read(t, file)
		if _, err := r.Verify(); !strings.Contains(fmt.Sprint(err, r.Damage), want) {
			t.Errorf("got %v and %v, want %q", err, r.Damage, want)
		}
	}
}

// The fuzzer changes the records, since the checksum would refuse any other change.
func FuzzRecords(f *testing.F) {
	f.Add(replay.AppendRecord(join(opening(fixture(f, today), 60)), 'C', make([]byte, 8)))
	f.Fuzz(func(t *testing.T, records []byte) { screen(t, replay.Wrap(records)) })
}

// This one changes a block's packed bytes, and puts anything after it.
func FuzzBlocks(f *testing.F) {
	file, head := replay.Wrap(join(opening(fixture(f, today), 3))), len(replay.Seal(nil))
	f.Add(file[head:], replay.Wrap([]byte("S\x01\x00"))[head-8:])
	f.Fuzz(func(t *testing.T, packed, rest []byte) { screen(t, append(replay.Seal(packed), rest...)) })
}

// This one changes the values in the world, and gives the first step any commands and moves.
func FuzzWorldAndCommands(f *testing.F) {
	s := newRecordedRoom(f.TempDir(), 1, "moth-siege")
	s.seconds(22)
	s.types("/pause")
	s.types("/resume")
	// The segment after the pause has moths and throws in its world.
	records := slices.DeleteFunc(opening(s.finish(), 130), func(r record) bool { return r.tag == 'F' })
	world, commands := records[find(records, 'W')].body, replay.EveryCommand()
	for i := range commands {
		f.Add([]byte{0, byte(i), 0, 1}, uint8(i), []byte{0, 2, 0, 1}, []byte{0x81, 15, 0, 0, 0})
	}
	f.Fuzz(func(t *testing.T, worldEdits []byte, command uint8, commandEdits, moves []byte) {
		step := replay.StepOf(gametest.Tamper(commands[int(command)%len(commands)], commandEdits), moves)
		screen(t, replay.Wrap(join(records, record{'W', gametest.Tamper(world, worldEdits)}, record{'S', step})))
	})
}
