package engine_test

import (
	"log/slog"
	"testing"

	"glimwick/server/internal/engine"
	"glimwick/server/internal/engine/admission"
	"glimwick/server/internal/engine/match"
	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/httpd/refusal"
	"glimwick/server/internal/lease"
	"glimwick/shared/protocol"
)

func TestOnANodeALobbyWakesOnlyIfThereIsSpaceButAnOpenRoomIsAlwaysTakenOver(t *testing.T) {
	r := newRig(t, engine.Config{Rooms: matchmaker.Config{ForgetDormant: true}, Limits: admission.Limits{MaxRooms: 1}})
	settings, _ := options.Parse(nil)
	adopt := func(code string, saved *room.Saved) (err error) {
		r.ask(func() {
			err = r.Rooms.Adopt(t.Context(), lease.Lease{Code: code, Revision: 1}, saved, matchmaker.Opener{})
		})
		return err
	}
	dormant := &room.Saved{Dormant: room.Dormant{Settings: settings}}
	if err := adopt("CCCCCC", dormant); err != nil {
		t.Fatal(err)
	}
	if got := refusal.Of(adopt("DDDDDD", dormant)); got == nil || got.Reason != protocol.ReasonServerFull {
		t.Errorf("a lobby past the limit got %v", got)
	}
	if err := adopt("FFFFFF", room.NewLobby(room.Site{Counts: new(match.Counts), Log: slog.New(slog.DiscardHandler)}, settings).Save()); err != nil {
		t.Errorf("an open room got %v", err)
	}
}
