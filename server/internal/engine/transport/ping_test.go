package transport

import (
	"testing"
	"time"

	"glimwick/server/internal/testkit/must"
	"glimwick/shared/protocol"
)

func TestTheFirstPingGoesAtOnceAndMeasuresTheRoundTrip(t *testing.T) {
	onBothPaths(t, Config{PingEvery: time.Hour}, func(r *rig) {
		peer, conn := r.join()
		first, payload, err := peer.frame()
		must.Succeed(r, err)
		if first != finalBit|opPing || conn.Ping() != 0 {
			r.Fatalf("the first frame starts with %#x, and the round trip is %v", first, conn.Ping())
		}
		const delay = 20 * time.Millisecond
		time.Sleep(delay)
		must.Succeed(r, peer.SendFrame(finalBit|opPong, payload))
		r.until("the round trip is known", func() bool { return conn.Ping() >= delay })
	})
}

func TestAHiddenTabLivesOnPongsAlone(t *testing.T) {
	t.Parallel()
	const limit = 2 * time.Second
	onEachPath(t, Config{PingEvery: 20 * time.Millisecond, SilenceTimeout: limit}, false, func(r *rig) {
		peer, conn := r.join()
		time.AfterFunc(limit+limit/4, func() { conn.Close(kicked) })
		r.expectGoodbye(peer, protocol.ReasonKicked, "")
	})
}

func TestASilentLinkIsNoticed(t *testing.T) {
	t.Parallel()
	onBothPaths(t, Config{SilenceTimeout: time.Second}, func(r *rig) {
		peer, conn := r.join()
		r.until("it has ended", func() bool { _, open := conn.Receive(nil); return !open })
		r.expectGoodbye(peer, protocol.ReasonSilent, "")
	})
}

func TestAPeerThatTalksButNeverReadsIsNoticed(t *testing.T) {
	t.Parallel()
	onBothPaths(t, Config{SilenceTimeout: time.Second, MessageRate: 2000}, func(r *rig) {
		peer, conn := r.join()
		r.until("it has ended", func() bool {
			must.Succeed(r, peer.Send(say("still here")))
			_, open := conn.Receive(nil)
			return !open
		})
		r.expectGoodbye(peer, protocol.ReasonSilent, "no ping")
	})
}
