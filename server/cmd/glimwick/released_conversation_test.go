package main

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/vmihailenco/msgpack/v5"

	"glimwick/server/internal/testkit/client"
	"glimwick/server/internal/testkit/must"
	"glimwick/server/internal/testkit/released"
	"glimwick/shared/protocol"
)

// gists describes messages by what does not depend on chance, timing or wording.
func gists(messages []protocol.Message) (list []string) {
	for _, message := range messages {
		var details []any
		switch m := message.(type) {
		case *protocol.Welcome:
			details = []any{m.You, m.Code}
		case *protocol.Goodbye:
			details = []any{m.Reason}
		case *protocol.Roster:
			details = []any{m.Host, settingsOf(m)}
		case *protocol.Results:
			details = []any{m.Round, len(m.Standings), len(m.Teams)}
		case *protocol.Chat:
			if m.Kind == protocol.ChatRule {
				continue // scripts run beside the loop, and may miss a round that is ended at once
			}
			details = []any{m.Kind}
			if m.From != 0 {
				details = append(details, m.From, m.Name, m.Text)
			}
		case *protocol.HouseRules:
			for _, rule := range m.Rules {
				if rule.On {
					details = append(details, rule.ID)
				}
			}
		case *protocol.Saved:
			if m.State != protocol.SaveDone {
				continue
			}
		case *protocol.Board, *protocol.Sync:
			continue // whether one falls within a turn is a matter of timing
		}
		list = append(list, fmt.Sprintf("%T %v", message, details))
	}
	return list
}

func TestTheReleasedClientsBytesGetEquivalentAnswers(t *testing.T) {
	t.Parallel()
	dir, _ := released.Install(t)
	_, url, _ := serve(t, "--config", filepath.Join(dir, released.SettingsFile))
	v, err := released.Read(t).People["Ada"].Dial(t.Context(), url)
	must.Succeed(t, err)
	defer v.Close()
	v.Quiet = true
	for i, turn := range released.Conversation(t) {
		answers := decoded(t, slices.Concat(turn.Received...))
		if released.Last[*protocol.Results](answers) != nil {
			awaitPlay(t, v) // the recording ends its round in the countdown, and such a round is not saved
		}
		must.Succeed(t, v.Send(turn.Sent))
		for _, want := range gists(answers) {
			for !slices.Contains(gists(v.Messages), want) {
				if err != nil {
					t.Fatalf("turn %d, % x: no %s came before: %v", i, turn.Sent, want, err)
				}
				err = v.Read()
			}
		}
	}
	if goodbye, _ := errors.AsType[*client.GoodbyeError](err); goodbye == nil || goodbye.Reason != protocol.ReasonLeft {
		t.Errorf("the conversation ended with %v", err)
	}
}

// awaitPlay echoes frames until the round's clock has started.
func awaitPlay(t *testing.T, v *released.Visit) {
	t.Helper()
	for {
		frame := released.Last[*protocol.Frame](v.Messages)
		if frame.Phase == protocol.PhasePlay && frame.Elapsed > 0 {
			return
		}
		must.Succeed(t, v.Send(protocol.Encode(&protocol.Inputs{Seen: frame.Step})))
		must.Succeed(t, v.Read())
	}
}

// extends reports whether a msgpack value is another, with nothing but items added at the ends of arrays.
func extends(now, then any) bool {
	old, isArray := then.([]any)
	if !isArray {
		return reflect.DeepEqual(now, then)
	}
	items, _ := now.([]any)
	return len(items) >= len(old) && slices.EqualFunc(items[:len(old)], old, extends)
}

func plainValues(t *testing.T, data []byte) (values []any) {
	t.Helper()
	source := bytes.NewReader(data)
	for decoder := msgpack.NewDecoder(source); source.Len() > 0; {
		value, err := decoder.DecodeInterface()
		must.Succeed(t, err)
		values = append(values, value)
	}
	return values
}

func TestTheReleasedServersBytesDecodeWithNothingLost(t *testing.T) {
	t.Parallel()
	manifest := released.Read(t)
	recorded := [][]byte{manifest.MidRound.Shown}
	for _, round := range manifest.Rounds {
		recorded = append(recorded, round.Frames, round.Results)
	}
	for _, turn := range released.Conversation(t) {
		recorded = append(recorded, turn.Received...)
	}
	types := map[reflect.Type]bool{}
	for _, data := range recorded {
		messages := decoded(t, data)
		if now, then := plainValues(t, protocol.Encode(messages...)), plainValues(t, data); !slices.EqualFunc(now, then, extends) {
			t.Fatalf("%v\nwas read as\n%v", then, now)
		}
		for _, m := range messages {
			types[reflect.TypeOf(m)] = true
		}
	}
	// The release has fifteen, one of which is only ever in a replay's playback.
	if len(types) != 14 {
		t.Errorf("the recordings have only %v", types)
	}
}
