package protocol

import (
	"bytes"
	"encoding/hex"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func fromHex(t testing.TB, text string) []byte {
	data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	must(t, err)
	return data
}

// traps are client messages that the msgpack library would take, or die of. Most are a Command
// (94 04, verb, target, text), a Say (92 03, text) or Inputs (94 02, seen, first, inputs).
var traps = []struct{ name, hex, complaint string }{
	{"a message that claims 4 billion fields", "dd ffffffff", "message: length 4294967295"},
	{"a list that claims 4 billion elements", "94 02 00 00 dd ffffffff", "Inputs.inputs: length 4294967295"},
	{"a list longer than what follows", "94 02 00 00 dc 0040", "only 0 bytes follow"},
	{"a list over its limit", "94 02 00 00 dc 0041" + strings.Repeat("94 00000000", 65), "at most 64"},
	{"a string that claims 4 GiB", "92 03 db ffffffff", "Say.text: length 4294967295"},
	{"a string over its limit", "94 04 d9 21" + strings.Repeat("61", 33) + "00 a0", "at most 32"},
	{"trailing binary that claims 4 GiB", "93 03 a0 c6 ffffffff", "trailing field: length 4294967295"},
	{"a trailing list that claims 4 billion", "93 03 a0 dd ffffffff", "trailing field: length 4294967295"},
	{"a trailing map that claims 4 billion", "93 03 a0 df ffffffff", "code 0xdf"},
	{"a trailing extension", "93 03 a0 c9 ffffffff 01", "code 0xc9"},
	{"deep nesting", "93 03 a0" + strings.Repeat("91", 4000) + "00", "nested more than 8 deep"},
	{"300, which is 44 in a byte", "94 04 a0 cd 012c a0", "Command.target: 300 is outside 0..127"},
	{"2^32+1, which is 1 in 32 bits", "94 04 a0 cf 0000000100000001 a0", "4294967297 is outside"},
	{"2^64-1, which is -1 when signed", "94 04 a0 cf ffffffffffffffff a0", "18446744073709551615 is outside"},
	{"a negative number", "94 04 a0 ff a0", "-1 is outside"},
	{"a type that wraps to a known one", "92 cd 0103 a0", "message type: 259 is outside"},
	{"NaN", "94 04 a0 cb 7ff8000000000000 a0", "Command.target: expected an integer"},
	{"0.5", "94 04 a0 cb 3fe0000000000000 a0", "expected an integer"},
	{"a whole number as a float", "94 04 a0 ca 3f800000 a0", "expected an integer"},
	{"null for an integer", "94 04 a0 c0 a0", "expected an integer"},
	{"null for a string", "92 03 c0", "Say.text: expected a string"},
	{"null for a list", "94 02 00 00 c0", "Inputs.inputs: expected an array"},
	{"null for a struct", "94 02 00 00 91 c0", "Input: expected an array"},
	{"null for a boolean", "99 01 01 a0a0a0a0a0a0 c0", "Hello.watch: expected true or false"},
	{"null for a message", "c0", "message: expected an array"},
	{"binary for a string", "92 03 c4 01 61", "expected a string"},
	{"a map for a message", "81 a1 61 01", "expected an array"},
	{"invalid UTF-8", "92 03 a2 c328", "not valid UTF-8"},
	{"half a surrogate pair", "92 03 a3 eda0bc", "not valid UTF-8"},
	{"a byte after the message", "92 03 a0 00", "expected an array"},
	{"no type", "90", "0 elements"},
	{"an unknown type", "91 63", "99 is unknown"},
	{"a field that is counted and not there", "94 04 a0 00", "only 3 bytes follow"},
	{"an unknown button", "94 02 00 00 91 94 cd 4000 00 00 00", "Input.buttons: 16384 is outside"},
	{"too many messages", strings.Repeat("92 03 a0", MaxClientBatch+1), "more than 16 messages"},
	{"too many bytes", strings.Repeat("00", MaxClientBytes+1), "4097 bytes"},
}

func TestTrapsAreRefusedWithTheirCauseAndCostLittle(t *testing.T) {
	var r Reader
	for _, trap := range traps {
		t.Run(trap.name, func(t *testing.T) {
			data := fromHex(t, trap.hex)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err := r.ReadClient(data, nil)
			runtime.ReadMemStats(&after)
			if err == nil || !strings.Contains(err.Error(), trap.complaint) {
				t.Errorf("got %v, want %q", err, trap.complaint)
			}
			if spent := after.TotalAlloc - before.TotalAlloc; spent > 64<<10 {
				t.Errorf("it allocated %d bytes", spent)
			}
			if _, err := r.ReadClient(Encode(&Say{}), nil); err != nil {
				t.Errorf("the next message fails too: %v", err)
			}
		})
	}
}

func TestEveryIntegerIsHeldToItsRange(t *testing.T) {
	for _, k := range kinds() {
		m, integers := k.sample(t)
		for _, b := range integers {
			// The last is valid, and stays while the next field is tried.
			for i, value := range []int{b.low - 1, b.high + 1, b.low, b.high} {
				b.SetInt(int64(value))
				got, err := k.read(Encode(m))
				if valid := i >= 2; valid != reflect.DeepEqual(got, []Message{m}) || valid != (err == nil) {
					t.Errorf("%s = %d: %v", b.label, value, err)
				}
			}
		}
	}
}

func TestAMessageCutAtAnyByteIsRefused(t *testing.T) {
	for _, k := range kinds() {
		m, _ := k.sample(t)
		data := Encode(m)
		for size := 1; size < len(data); size++ {
			if got, err := k.read(data[:size]); err == nil || len(got) > 0 {
				t.Errorf("%s cut to %d of %d bytes: %v, %v", k.name, size, len(data), got, err)
			}
		}
	}
}

func TestEmptyListsAreNotNull(t *testing.T) {
	for _, m := range []Message{&Snapshot{}, &Arena{FullLoad: 1}} {
		if _, err := new(Reader).ReadServer(Encode(m), nil); err != nil {
			t.Error(err)
		}
	}
}

func TestWhatALaterVersionAddsIsPassedOver(t *testing.T) {
	const later = "cd 0100  c3  a1 61  c4 01 ff  92 91 01 90" // five values, one of each kind
	unknown := fromHex(t, "96 63"+later)
	longer := fromHex(t, "9c 02 0a a2 6869 a0 a0 c2 90"+later)
	longerInside := fromHex(t, "92 04 91 9a 01 02 03 04 00"+later)
	got, err := new(Reader).ReadServer(slices.Concat(unknown, longer, unknown, longerInside), nil)
	want := []Message{&Goodbye{Reason: ReasonKicked, Text: "hi", Parts: []Part{}}, &Snapshot{[]Spark{{ID: 1, X: 2, Y: 3, Value: 4}}}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("from the server: %v, %v", got, err)
	}

	got, err = new(Reader).ReadClient(fromHex(t, "97 03 a1 61"+later+"92 03 a1 62"), nil)
	if err != nil || !reflect.DeepEqual(got, []Message{&Say{"a"}, &Say{"b"}}) {
		t.Errorf("from a client: %v, %v", got, err)
	}
}

func TestMessagesDoNotShareTheBytesThatTheyCameFrom(t *testing.T) {
	for _, k := range kinds() {
		m, _ := k.sample(t)
		data := Encode(m)
		got, _ := k.read(data)
		clear(data)
		if !reflect.DeepEqual(got, []Message{m}) {
			t.Errorf("%s changed with its buffer", k.name)
		}
	}
}

// FuzzReader checks that no bytes cause a panic, and that whatever is taken survives another trip.
func FuzzReader(f *testing.F) {
	for _, k := range kinds() {
		m, _ := k.sample(f)
		f.Add(Encode(m))
	}
	for _, trap := range traps {
		f.Add(fromHex(f, trap.hex))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, side := range []kind{{sender: "client"}, {sender: "server"}} {
			taken, _ := side.read(bytes.Clone(data))
			encoded := Encode(taken...)
			if side.sender == "client" && len(encoded) > MaxClientBytes {
				continue // the missing fields, once written out, take it over the limit
			}
			if again, err := side.read(encoded); err != nil || !bytes.Equal(Encode(again...), encoded) {
				t.Errorf("from a %s: %x came back as %x, %v", side.sender, data, encoded, err)
			}
		}
	})
}
