package client

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"

	"glimwick/shared/protocol"
)

// everyMessage is the golden bytes of each server message but the goodbye, and some with longer forms.
func everyMessage(t *testing.T) (data []byte) {
	file, err := os.ReadFile("../../../../shared/protocol/testdata/golden.json")
	var golden map[string]struct{ Sender, Hex string }
	if err := errors.Join(err, json.Unmarshal(file, &golden)); err != nil {
		t.Fatal(err)
	}
	for name, entry := range golden {
		if entry.Sender == "server" && name != "Goodbye" {
			data, err = hex.AppendDecode(data, []byte(entry.Hex))
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	return append(data, protocol.Encode(
		&protocol.Chat{Name: strings.Repeat("a", 40), Text: strings.Repeat("b", 400)},
		&protocol.Frame{Step: 70_000, Phase: protocol.PhasePlay, Events: make([]protocol.Event, 500)},
	)...)
}

func TestPartialDecodingCountsWhatFullDecodingCounts(t *testing.T) {
	data := everyMessage(t)
	full, light := Player{Sparks: map[int]protocol.Spark{}}, Player{}
	if err := errors.Join(full.decode(data), light.decodePartially(data)); err != nil {
		t.Fatal(err)
	}
	if light.Frames != 2 || light.Frames != full.Frames || light.Own != full.Own ||
		light.Frame.Step != full.Frame.Step || light.Frame.Phase != full.Frame.Phase {
		t.Errorf("counted %d frames, %+v, %+v", light.Frames, light.Frame, light.Own)
	}
}

func TestPartialDecodingSeesAGoodbyeAndCountsNoBrokenFrame(t *testing.T) {
	var p Player
	if _, ok := errors.AsType[*GoodbyeError](p.decodePartially(protocol.Encode(&protocol.Goodbye{}))); !ok {
		t.Error("the goodbye was missed")
	}
	frame := protocol.Encode(&protocol.Frame{Step: 70_000, Events: make([]protocol.Event, 20)})
	for size := 1; size < len(frame); size++ {
		if err := p.decodePartially(frame[:size]); err == nil || p.Frames > 0 {
			t.Fatalf("a frame cut to %d bytes was counted", size)
		}
	}
}

func TestReadingFrameHeadsCountsEveryFrameAndDecodesOwnWhenTheDriverIsDue(t *testing.T) {
	var p Player
	for step := 1; step <= 2*thinkEvery; step++ {
		err := p.decodeFrameHead(protocol.Encode(&protocol.Frame{Step: step, Phase: protocol.PhasePlay}, &protocol.Own{Applied: step}))
		if err != nil || p.Frames != step || p.Frame.Step != step || p.Frame.Phase != protocol.PhasePlay || p.Due() != (p.Own.Applied == step) {
			t.Fatalf("frame %d gave %v, %+v, %+v", step, err, p.Frame, p.Own)
		}
	}
	if _, ok := errors.AsType[*GoodbyeError](p.decodeFrameHead(protocol.Encode(&protocol.Goodbye{}))); !ok {
		t.Error("the goodbye was missed")
	}
}
