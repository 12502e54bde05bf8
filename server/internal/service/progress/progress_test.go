package progress

import (
	"context"
	"log/slog"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"glimwick/server/internal/engine"
	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/store"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/protocol"
)

func TestAPlayerIsToldOfAResultThatTheStoresQueueHasNoSpaceFor(t *testing.T) {
	db, err := store.Open(t.Context(), store.Config{Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	// The store's writer never runs, so its queue stays full.
	for round, queued := 0, true; queued; round++ {
		queued = db.Results.Record(store.Entry{Result: store.Result{Round: strconv.Itoa(round), Finished: true}})
	}

	expectAFailedReceipt(t, db, NewQuota(time.Now))
}

func TestAPlayerIsToldOfAResultPastTheQuota(t *testing.T) {
	db, err := store.Open(t.Context(), store.Config{Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	quota := NewQuota(func() time.Time { return time.Unix(1e9, 0) })
	for round, allowed := 0, true; allowed; round++ {
		allowed = quota.allowResult(room.Result{Round: strconv.Itoa(round), Profile: room.Profile{ID: "fern"}})
	}
	expectAFailedReceipt(t, db, quota)
}

// expectAFailedReceipt has the profile "fern" play a round.
func expectAFailedReceipt(t *testing.T, db *store.Store, quota *Quota) {
	synctest.Test(t, func(t *testing.T) {
		events := new(room.Events)
		game := engine.New(engine.Config{Rooms: matchmaker.Config{Options: room.Options{Events: events, RoundSeconds: protocol.MinRoundSeconds}}})
		service := New(db, game.Rooms, events, quota, slog.New(slog.DiscardHandler))
		ctx, stop := context.WithTimeout(t.Context(), (protocol.MinRoundSeconds+8)*time.Second)
		defer stop()
		var running sync.WaitGroup
		running.Go(func() { game.Loop.Run(ctx) })
		running.Go(func() { service.deliverRefused(ctx) })

		conn := &roomtest.Conn{}
		err := game.Rooms.Join(ctx, room.Visitor{Conn: conn, Hello: protocol.Hello{Name: "Fern"}, Profile: room.Profile{ID: "fern", Key: "key", Level: 1}})
		running.Wait()
		if saved := roomtest.Last[*protocol.Saved](conn); err != nil || saved == nil || saved.State != protocol.SaveFailed || saved.Round != 1 {
			t.Errorf("joining gave %v, and the last receipt is %+v", err, saved)
		}
	})
}
