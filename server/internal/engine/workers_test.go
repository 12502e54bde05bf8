package engine_test

import (
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"glimwick/server/internal/engine"
	"glimwick/server/internal/engine/loop"
	"glimwick/server/internal/engine/match"
	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/lease"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/protocol"
)

const manyRooms = 32

// crowd starts a round with bots in each of many rooms, and returns their hosts.
func (r *rig) crowd() (hosts []*roomtest.Conn) {
	for range manyRooms {
		host := r.join(r.create(map[string]string{"bots": "3"}))
		host.Post(&protocol.Command{Verb: "start"})
		hosts = append(hosts, host)
	}
	return hosts
}

// codeLog is not safe from several goroutines, as a matchmaker.Checkpoints need not be.
type codeLog struct{ calls []string }

func (k *codeLog) Save(c lease.Lease, _ *room.Saved) { k.calls = append(k.calls, c.Code) }
func (k *codeLog) Delete(c lease.Lease)              { k.calls = append(k.calls, "-"+c.Code) }

func TestWorkersChangeNothingThatPlayersOrCheckpointsGet(t *testing.T) {
	play := func(workers int) (frames [][]*protocol.Frame, counts match.Counts, kept []string) {
		checkpoints := &codeLog{}
		r := newRig(t, engine.Config{Loop: loop.Config{Workers: workers}, Rooms: matchmaker.Config{Checkpoints: checkpoints}})
		hosts := r.crowd()
		r.run(5 * time.Second)
		for _, host := range hosts {
			frames = append(frames, roomtest.All[*protocol.Frame](host))
		}
		return frames, r.Stats().Counts, checkpoints.calls
	}
	frames, counts, kept := play(1)
	spreadFrames, spreadCounts, spreadKept := play(4)
	if !reflect.DeepEqual(frames, spreadFrames) || counts != spreadCounts || !reflect.DeepEqual(kept, spreadKept) {
		t.Errorf("with workers the frames or the checkpoints differ, or the counts: %+v, not %+v", spreadCounts, counts)
	}
	var sent int64
	for _, list := range frames {
		sent += int64(len(list))
	}
	if counts.FramesSent != sent || len(kept) < manyRooms {
		t.Errorf("%d frames were counted and %d sent; %d rooms were kept", counts.FramesSent, sent, len(kept))
	}
}

func TestRoomsRunSideBySide(t *testing.T) {
	r := newRig(t, engine.Config{Loop: loop.Config{Workers: 3}})
	// Each of three rooms waits inside its broadcast for the other two.
	var meeting sync.WaitGroup
	var met atomic.Int32
	meeting.Add(3)
	for _, host := range r.crowd()[:3] {
		host.OnSend = func() { meeting.Done(); meeting.Wait(); met.Add(1) }
	}
	r.tick()
	if met.Load() != 3 {
		t.Errorf("%d rooms met in their broadcasts, want 3", met.Load())
	}
}

func TestPanicsOnWorkersCloseOnlyTheirRooms(t *testing.T) {
	checkpoints := &codeLog{}
	r := newRig(t, engine.Config{Loop: loop.Config{Workers: 4}, Rooms: matchmaker.Config{Checkpoints: checkpoints}})
	hosts := r.crowd()
	for i := 0; i < manyRooms; i += 2 {
		hosts[i].OnSend = func() { panic("a planted fault") }
	}
	r.run(time.Second)
	for i, host := range hosts {
		if closed := host.Goodbye != nil; closed != (i%2 == 0) {
			t.Errorf("room %d got %v", i, host.Goodbye)
		}
	}
	if s := r.Stats(); s.RoomPanics != manyRooms/2 || s.Rooms != manyRooms/2 || s.TickPanics != 0 || !strings.Contains(r.log.String(), "workers_test.go") {
		t.Errorf("got %+v, and the log has\n%.500s", s.Census, r.log.String())
	}
}

func TestEachRoomsTimeGoesToThePartThatSpentIt(t *testing.T) {
	r := newRig(t, engine.Config{})
	for _, host := range r.crowd() {
		host.OnSend = func() { r.now = r.now.Add(time.Millisecond) }
	}
	r.tick()
	if s := r.Stats(); s.LastTickMs != manyRooms || s.LastBroadcastMs != manyRooms || s.LastReadMs != 0 || s.LastSimMs != 0 {
		t.Errorf("a tick of %v ms was split into %v, %v and %v", s.LastTickMs, s.LastReadMs, s.LastSimMs, s.LastBroadcastMs)
	}
}
