package wiretest

import (
	"errors"
	"maps"
	"net"
	"slices"
	"strings"
	"testing"

	"glimwick/server/internal/engine/transport"
	"glimwick/server/internal/testkit/client"
	"glimwick/server/internal/testkit/must"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

// stall has one of two players stop reading in a busy room, until the room has skipped its frames
// for a while. It checks that the other missed nothing, and returns how many bytes waited for the stalled one.
func stall(t *testing.T, meanwhile func(stalled *client.Player) error) (waited int) {
	r := newRig(t, transport.Config{MessageBurst: 100_000})
	code := r.create(20, 20)
	healthy, stalled := r.join(protocol.Hello{Code: code}), r.join(protocol.Hello{Code: code})
	must.Succeed(r, stalled.Peer.Conn.(*net.TCPConn).SetReadBuffer(64<<10))
	r.start(healthy)

	r.ignore(stalled)
	frames, step, bytes := healthy.Frames, healthy.Frame.Step, stalled.BytesIn
	r.passUntil("frames have been skipped for 3 s", func() bool {
		r.send(1, func() { must.Succeed(r, meanwhile(stalled)) })
		return r.server.Engine.Stats().FramesSkipped >= 3*second/stepsPerTick
	})
	if got, steps := healthy.Frames-frames, healthy.Frame.Step-step; got*stepsPerTick != steps {
		t.Errorf("the healthy player got %d frames in %d steps", got, steps)
	}

	// The server has queued a frame for it in each tick but the skipped ones. It reads them, and echoes the last.
	snapshots := stalled.Snapshots
	for last := healthy.Frame.Step - int(r.server.Engine.Stats().FramesSkipped)*stepsPerTick; stalled.Frame.Step < last; {
		must.Succeed(r, stalled.Read())
	}
	waited = stalled.BytesIn - bytes
	r.send(1, func() { must.Succeed(r, stalled.SendInputs(0)) })
	sent := r.server.Engine.Stats().SnapshotsSent
	r.passUntil("it is resynced", func() bool { return r.server.Engine.Stats().SnapshotsSent > sent })
	for stalled.Frame.Step < healthy.Frame.Step {
		must.Succeed(r, stalled.Read())
	}
	if stalled.Snapshots != snapshots+1 || len(healthy.Sparks) == 0 || !maps.Equal(stalled.Sparks, healthy.Sparks) {
		t.Errorf("after %d snapshots it has %d sparks, and the other %d", stalled.Snapshots-snapshots, len(stalled.Sparks), len(healthy.Sparks))
	}
	return waited
}

func TestAClientThatStopsReadingIsSkippedWhileTheOthersKeepTheirRate(t *testing.T) {
	t.Parallel()
	if waited := stall(t, func(stalled *client.Player) error { return stalled.SendInputs(0) }); waited > 64<<10 {
		t.Errorf("%d bytes waited for it", waited)
	}
}

func TestAClientThatClaimsFramesItHasNotReadHasABoundedBacklog(t *testing.T) {
	t.Parallel()
	claim := func(stalled *client.Player) error { return stalled.Send(&protocol.Inputs{Seen: motion.MaxStep}) }
	if waited := stall(t, claim); waited > 512<<10 {
		t.Errorf("%d bytes waited for it", waited)
	}
}

func TestFiveHundredEventsInOneTickDropNobody(t *testing.T) {
	t.Parallel()
	r := newRig(t, transport.Config{})
	code := r.create(protocol.MaxSeats, 0)
	r.joinMany(protocol.MaxSeats, protocol.Hello{Code: code})
	r.joinMany(protocol.MaxSpectators, protocol.Hello{Code: code, Watch: true})

	// Each of the 52 says as much as it may at once, at the greatest length, and asks four questions.
	say, who := &protocol.Say{Text: strings.Repeat("🏮", protocol.MaxChatLength)}, &protocol.Command{Verb: "who"}
	r.send(3*len(r.players), func() {
		for _, p := range r.players {
			p.Chat = nil
			must.Succeed(r, errors.Join(p.Send(say, say, say, who, who), p.Send(say, say, say, who, who), p.SendInputs(0)))
		}
	})
	written := r.server.Hub.Stats().MessagesOut + int64(len(r.players))
	r.tick(stepsPerTick)
	until(t, "the writers have caught up", func() bool { return r.server.Hub.Stats().MessagesOut >= written })
	r.pass(5, stepsPerTick)

	for _, p := range r.players {
		said := len(slices.DeleteFunc(slices.Clone(p.Chat), func(c protocol.Chat) bool { return c.Text != say.Text }))
		if said != 6*len(r.players) || len(p.Chat) < said+4 || p.Frame.Step != r.players[0].Frame.Step {
			t.Fatalf("a player got %d lines of chat and %d others, and is at step %d", said, len(p.Chat)-said, p.Frame.Step)
		}
	}
	if open, skipped := r.server.Hub.Stats().Open, r.server.Engine.Stats().FramesSkipped; open != len(r.players) || skipped > 0 {
		t.Errorf("%d are connected, and %d frames were skipped", open, skipped)
	}
}
