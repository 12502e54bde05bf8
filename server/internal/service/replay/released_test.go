package replay_test

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"glimwick/server/internal/game"
	"glimwick/server/internal/service/replay"
	"glimwick/server/internal/testkit/released"
	"glimwick/shared/protocol"
)

// underOtherRules makes a file's first segments look as if they had been played under other rules,
// with a world and steps that these rules cannot read. The segments must be of that version.
func underOtherRules(file []byte, version, segments int) []byte {
	seen := 0
	return replay.Rewrite(file, func(tag byte, body []byte) []byte {
		if tag == 'H' {
			seen++
		}
		switch {
		case seen > segments:
		case tag == 'W' || tag == 'S':
			return []byte("of other rules")
		case tag == 'H':
			return bytes.Replace(body, fmt.Appendf(nil, `{"Rules":%d,`, version), []byte(`{"Rules":999,`), 1)
		}
		return body
	})
}

func decode(t *testing.T, data []byte) []protocol.Message {
	t.Helper()
	messages, err := (&protocol.Reader{Strict: true}).ReadServer(data, nil)
	if err != nil {
		t.Fatal(err)
	}
	return messages
}

// A moment is what playback shows at one step.
type moment struct {
	Lanterns []protocol.Lantern
	Moths    []protocol.Moth
	Throws   []protocol.Throw
	// Sparks is the sum of the loose sparks' ids, values and places, and Events counts those so far.
	Sparks, Events int
	// Garden and Board are encoded again, so that a list which the release lacked equals an empty one.
	Garden, Board []byte
}

// moments plays messages, and returns what is shown by the step of the round.
func moments(messages []protocol.Message) map[int]moment {
	all, sparks, now := map[int]moment{}, map[int]protocol.Spark{}, moment{}
	for _, message := range messages {
		switch m := message.(type) {
		case *protocol.Garden:
			now.Garden = protocol.Encode(m)
		case *protocol.Board:
			now.Board = protocol.Encode(m)
		case *protocol.Snapshot:
			clear(sparks)
			for _, s := range m.Sparks {
				sparks[s.ID] = s
			}
		case *protocol.Frame:
			for _, a := range m.Appeared {
				sparks[a.Spark.ID] = a.Spark
			}
			for _, taken := range m.Taken {
				delete(sparks, taken.Spark)
			}
			for i := range m.Lanterns {
				m.Lanterns[i].Flags &^= protocol.FlagStandIn // it tells of a connection, which a replay does not have
			}
			now.Lanterns, now.Moths, now.Throws, now.Sparks = m.Lanterns, m.Moths, m.Throws, 0
			now.Events += len(m.Events)
			for _, s := range sparks {
				now.Sparks += s.ID + s.Value + s.X + s.Y
			}
			all[m.Elapsed] = now
		}
	}
	return all
}

// showsTheRound compares playback with what a player was sent while the release ran the round.
func showsTheRound(t *testing.T, playback []protocol.Message, round released.Round) {
	t.Helper()
	shown, live := moments(playback), moments(decode(t, round.Frames))
	for step, want := range live {
		if got := shown[step]; !slices.Equal(got.Lanterns, want.Lanterns) || !slices.Equal(got.Moths, want.Moths) || !slices.Equal(got.Throws, want.Throws) {
			t.Fatalf("step %d shows %+v, and the player saw %+v", step, got, want)
		}
	}
	results := decode(t, round.Results)[0].(*protocol.Results)
	if got := playback[len(playback)-1]; !reflect.DeepEqual(got, results) || len(live) < 20 {
		t.Errorf("after %d frames were compared, it ends in %+v, want %+v", len(live), got, results)
	}
	scores := released.Last[*protocol.Sync](playback).Scores
	for _, s := range results.Standings {
		if !slices.ContainsFunc(scores, func(score protocol.Score) bool { return score.ID == s.ID && score.Score == s.Score }) {
			t.Errorf("the last scores shown are %+v, and %s has %d", scores, s.Name, s.Score)
		}
	}
}

func TestTheReleasesReplaysShowTheSameRoundsUnderAnyRules(t *testing.T) {
	t.Parallel()
	rounds := released.Read(t).Rounds
	for name, want := range map[string]struct {
		layout                  protocol.Layout
		teams, segments, panels int
	}{
		"teams":   {protocol.LayoutGarden, 2, 1, 0},
		"pauses":  {protocol.LayoutMaze, 0, 3, 0},
		"scripts": {protocol.LayoutClearing, 0, 1, 4},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			round := rounds[name]
			file := released.ReplayFile(t, round.Replay)
			foreign := read(t, underOtherRules(file, released.RulesVersion, want.segments))
			stored := decode(t, foreign.Playback())
			if _, err := foreign.Verify(); !errors.Is(err, replay.ErrOtherRules) || stored[0].(*protocol.Film).Simulated {
				t.Errorf("under other rules, verifying gave %v and playback %+v", err, stored[0])
			}
			showsTheRound(t, stored, round)
			panels := 0
			for _, board := range released.All[*protocol.Board](stored) {
				panels = max(panels, len(board.Panels))
			}
			if foreign.Header().Settings.Layout != want.layout || len(released.Last[*protocol.Results](stored).Teams) != want.teams || panels != want.panels {
				t.Errorf("it has %d panels and %+v, want %+v", panels, foreign.Header(), want)
			}

			// The file as it is gets simulated for as long as the rules are the release's.
			sameRules, r := game.RulesVersion == released.RulesVersion, read(t, file)
			playback := decode(t, r.Playback())
			proof, err := r.Verify()
			if sameRules && (err != nil || proof.Segments != want.segments) || !sameRules && !errors.Is(err, replay.ErrOtherRules) {
				t.Errorf("verifying gave %+v, %v", proof, err)
			}
			if playback[0].(*protocol.Film).Simulated != sameRules {
				t.Errorf("playback begins with %+v", playback[0])
			}
			showsTheRound(t, playback, round)
			shown := moments(playback)
			for step, fallback := range moments(stored) {
				if want.segments > 1 {
					// A segment's first frame replaces the last before the pause, whose events span 3 steps or 6.
					fallback.Events = shown[step].Events
				}
				if !reflect.DeepEqual(shown[step], fallback) {
					t.Fatalf("step %d shows %+v, and its stored frame %+v", step, shown[step], fallback)
				}
			}
		})
	}
}

func TestARoundAcrossAChangeOfRulesPlaysWholeAndIsVerifiedFromThere(t *testing.T) {
	t.Parallel()
	s := newRecordedRoom(t.TempDir(), 1)
	s.seconds(13)
	s.types("/pause")
	s.types("/resume")
	file := s.finish()
	r := read(t, underOtherRules(file, game.RulesVersion, 1))
	if proof, err := r.Verify(); !errors.Is(err, replay.ErrOtherRules) || proof.Segments != 1 || proof.Hashes < 19 {
		t.Errorf("verifying gave %+v, %v", proof, err)
	}
	mixed, simulated := decode(t, r.Playback()), decode(t, read(t, file).Playback())
	shown, want := moments(mixed), moments(simulated)
	// The first ten seconds have ten frames each, and the rest twenty.
	if len(shown) < 499 || len(shown) > 503 || !reflect.DeepEqual(mixed[len(mixed)-1], simulated[len(simulated)-1]) {
		t.Errorf("%d frames end in %+v", len(shown), mixed[len(mixed)-1])
	}
	for step, got := range shown {
		if !slices.Equal(got.Lanterns, want[step].Lanterns) || got.Sparks != want[step].Sparks {
			t.Fatalf("step %d shows %+v, want %+v", step, got, want[step])
		}
	}
}
