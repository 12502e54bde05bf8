package engine_test

import (
	"math"
	"testing"
	"time"

	"glimwick/server/internal/engine"
	"glimwick/server/internal/engine/admission"
	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/lease"
	"glimwick/shared/protocol"
)

func TestATournamentKeepsSpaceOnlyForAsManyEntrantsAsCome(t *testing.T) {
	r := newRig(t, engine.Config{Limits: admission.Limits{MaxConnections: 10}})
	space := matchmaker.Allocation{People: 10, Rooms: 3}
	keeps := func(when string, places int) {
		t.Helper()
		// The director repeats this in every turn.
		r.ask(func() { _ = r.Rooms.SetAllocations(t.Context(), map[string]matchmaker.Allocation{"CUP": space}) })
		if got := int(math.Round(10 * (1 - r.Admission.Headroom()))); got != places {
			t.Fatalf("%s, %d places are taken, want %d", when, got, places)
		}
	}
	r.ask(func() { _ = r.Rooms.Allocate(t.Context(), "CUP", space, matchmaker.Opener{}) })
	r.skip(25 * time.Second)
	keeps("at the start", 10)
	r.skip(10 * time.Second)
	keeps("when nobody has come", 0)

	var code string
	plan := room.HeatPlan{Tournament: "CUP", Guests: []room.Guest{{Pass: room.Fingerprint("a")}, {Pass: room.Fingerprint("b")}}}
	r.ask(func() { code, _ = r.Rooms.CreateHeat(t.Context(), lease.Lease{}, options.Default(), plan) })
	for _, pass := range []string{"a", "b"} {
		if _, err := r.tryJoin(protocol.Hello{Code: code, Token: pass}); err != nil {
			t.Fatal(err)
		}
	}
	r.ask(func() { _, _ = r.Rooms.DirectHeats(t.Context(), nil) }) // which closes the heat
	r.skip(16 * time.Minute)
	keeps("in a long break after two have played", 2)
	r.skip(15 * time.Minute)
	keeps("long after that", 0)
}
