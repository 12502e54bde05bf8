package wiretest

import (
	"errors"
	"runtime"
	"testing"
	"time"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/transport"
	"glimwick/server/internal/testkit/client"
	"glimwick/server/internal/testkit/must"
	"glimwick/shared/protocol"
)

func resuming(p *client.Player) protocol.Hello {
	return protocol.Hello{Code: p.Welcome.Code, Token: p.Welcome.Token}
}

func TestAReloadTakesTheSeatAndTheOldSocketsEndDoesNotEvictIt(t *testing.T) {
	t.Parallel()
	r := newRig(t, transport.Config{})
	code := r.create(2, 0)
	old, friend := r.join(protocol.Hello{Code: code}), r.join(protocol.Hello{Code: code})
	r.start(old)

	r.ignore(old)
	reloaded := r.join(resuming(old))
	old.Peer.Close()
	until(t, "the old socket is gone", func() bool { return r.server.Hub.Stats().Open == 2 })
	r.pass(protocol.ResumeSeconds+5, second)

	seat := seatOf(reloaded, friend)
	if reloaded.Welcome.You != old.Welcome.You || !seat.Connected || !seat.Seated || friend.Roster.Host != seat.ID || len(friend.Roster.Members) != 2 {
		t.Errorf("the roster is %+v", friend.Roster)
	}
}

func TestADuplicatedTabTakesTheOneSeatAndTheOtherIsToldWhy(t *testing.T) {
	t.Parallel()
	r := newRig(t, transport.Config{})
	first := r.join(protocol.Hello{Code: r.create(4, 0)})
	r.ignore(first)
	duplicate := r.join(resuming(first))
	expectGoodbye(t, first, protocol.ReasonDisplaced, "another tab")
	r.pass(2, stepsPerTick)
	if len(duplicate.Roster.Members) != 1 || !seatOf(first, duplicate).Connected {
		t.Errorf("the roster is %+v", duplicate.Roster)
	}
}

func TestASilentLinkIsNoticedAndItsSeatKept(t *testing.T) {
	t.Parallel()
	r := newRig(t, transport.Config{SilenceTimeout: 3 * time.Second})
	code := r.create(4, 0)
	silent := r.join(protocol.Hello{Code: code})
	r.ignore(silent)
	expectSilence := func() bool {
		var details room.Details
		must.Succeed(r, r.serve(1, func(int) (err error) {
			time.Sleep(50 * time.Millisecond) // keeps the room's clock from running far ahead of the socket's
			details, err = r.server.Engine.Rooms.Details(t.Context(), code)
			return err
		}))
		return !details.Players[0].Connected
	}
	until(t, "the room has noticed", expectSilence)
	expectGoodbye(t, silent, protocol.ReasonSilent, "")

	if back := r.join(resuming(silent)); back.Welcome.You != silent.Welcome.You || len(back.Roster.Members) != 1 {
		t.Errorf("came back as %+v, to %+v", back.Welcome, back.Roster)
	}
}

func TestTwoWhoPressPlayAtOnceLandInOneRoom(t *testing.T) {
	t.Parallel()
	r := newRig(t, transport.Config{})
	pair := r.joinMany(2, protocol.Hello{})
	if pair[0].Welcome.Code != pair[1].Welcome.Code || pair[0].Welcome.You == pair[1].Welcome.You || r.server.Engine.Stats().Rooms != 1 {
		t.Errorf("they were welcomed with %+v and %+v", pair[0].Welcome, pair[1].Welcome)
	}
}

func TestOfTwoWhoRaceForTheLastSeatOneIsToldThatTheRoomIsFull(t *testing.T) {
	t.Parallel()
	r := newRig(t, transport.Config{})
	code := r.create(2, 0)
	r.join(protocol.Hello{Code: code})
	in, err := r.tryJoin(2, protocol.Hello{Code: code})
	if goodbye, ok := errors.AsType[*client.GoodbyeError](err); len(in) != 1 || !ok || goodbye.Reason != protocol.ReasonFull {
		t.Fatalf("%d got in: %v", len(in), err)
	}
	if watcher := r.join(protocol.Hello{Code: code, Watch: true}); seatOf(watcher, watcher).Seated {
		t.Error("the watcher has a seat")
	}
}

func TestTwoHundredPlayersFromOneAddressAllGetIn(t *testing.T) {
	t.Parallel()
	r := newRig(t, transport.Config{})
	r.joinMany(100, protocol.Hello{})
	for range 4 {
		r.joinMany(25, protocol.Hello{Code: r.create(25, 0)})
	}
	r.pass(3, stepsPerTick)
	for _, p := range r.players {
		if seat := seatOf(p, p); !seat.Seated || !seat.Connected {
			t.Fatalf("a player's seat is %+v", seat)
		}
	}
	if open := r.server.Hub.Stats().Open; open != 200 {
		t.Errorf("%d are connected", open)
	}
}

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // a pool lets go on the second
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// This test is not parallel, since it weighs the whole process.
func TestRoomsThatNobodyJoinsAreReapedWithoutTrace(t *testing.T) {
	r := newRig(t, transport.Config{})
	goroutines, heap := runtime.NumGoroutine(), liveHeap()
	must.Succeed(r, r.serve(100, func(int) error {
		_, err := r.site.CreateRoom(t.Context(), map[string]any{})
		return err
	}))
	until(t, "the requests have ended", func() bool { return runtime.NumGoroutine() <= goroutines })
	held := liveHeap() - heap
	if rooms := r.server.Engine.Stats().Rooms; rooms != 100 {
		t.Fatalf("%d rooms are open", rooms)
	}

	r.pass(65, second)
	stats, left := r.server.Engine.Stats(), liveHeap()-heap
	if stats.Rooms != 0 || stats.DormantRooms != 0 || stats.RoomsReaped != 100 || left > held/4 || runtime.NumGoroutine() > goroutines {
		t.Errorf("%+v; %d of %d bytes are still held", stats.Census, left, held)
	}
}
