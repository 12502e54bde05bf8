package engine_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"glimwick/server/internal/engine"
	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/lease"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/protocol"
)

type lastSaved map[string]*room.Saved

func (s lastSaved) Save(held lease.Lease, saved *room.Saved) { s[held.Code] = saved }
func (s lastSaved) Delete(held lease.Lease)                  { delete(s, held.Code) }

func TestARoomIsVacatedOnlyBetweenRoundsAndItsSeatsGoWithIt(t *testing.T) {
	saved := lastSaved{}
	r := newRig(t, engine.Config{Rooms: matchmaker.Config{Checkpoints: saved}})
	held := lease.Lease{Code: r.create(nil)}
	expect := func(when string, want error) {
		t.Helper()
		var err error
		r.ask(func() { err = r.Rooms.Vacate(t.Context(), held) })
		if !errors.Is(err, want) {
			t.Fatalf("%s: %v", when, err)
		}
	}
	expect("before its host has come", matchmaker.ErrInPlay)
	host := r.join(held.Code)
	for _, verb := range []string{"start", "pause", "end"} {
		host.Post(&protocol.Command{Verb: verb})
		expect("as /"+verb+" arrives", matchmaker.ErrInPlay)
		r.run(time.Second)
		expect("after /"+verb, matchmaker.ErrInPlay)
	}
	r.run(2 * time.Second)
	expect("on the results", nil)
	if host.Goodbye == nil || host.Goodbye.Reason != protocol.ReasonUnavailable || r.Stats().Rooms != 0 {
		t.Fatalf("the host was told %+v", host.Goodbye)
	}

	next, seat := newRig(t, engine.Config{}), roomtest.Last[*protocol.Welcome](host)
	var adopted error
	next.ask(func() { adopted = next.Rooms.Adopt(t.Context(), held, saved[held.Code], matchmaker.Opener{}) })
	back, err := next.tryJoin(protocol.Hello{Code: held.Code, Token: seat.Token})
	if err != nil || adopted != nil || roomtest.Last[*protocol.Welcome](back).You != seat.You || roomtest.Last[*protocol.Results](back) == nil {
		t.Errorf("on the next node: %v, %v, %+v", adopted, err, back.Got)
	}
}

func TestTheRoomThatTheLoopIsInCanBeNamed(t *testing.T) {
	r := newRig(t, engine.Config{})
	r.join(r.create(nil))
	code := r.create(nil)
	var during []string
	r.join(code).OnSend = func() { during = r.Rooms.Running() }
	r.join(r.create(nil))
	if after := r.Rooms.Running(); !slices.Equal(during, []string{code}) || len(after) > 0 {
		t.Errorf("inside %s the loop was in %v, and between ticks in %v", code, during, after)
	}
}
