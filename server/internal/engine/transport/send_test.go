package transport

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"glimwick/server/internal/testkit/must"
	"glimwick/server/internal/testkit/race"
	"glimwick/shared/protocol"
)

func TestCloseSendsWhatIsQueuedThenOneGoodbyeAndOneCloseFrame(t *testing.T) {
	onBothPaths(t, Config{}, func(r *rig) {
		peer, conn := r.join()
		part, large := []byte("one"), strings.Repeat("x", 100_000)
		conn.Send(part, []byte("+two"))
		copy(part, "ONE")
		conn.Send([]byte(large))
		long := strings.Repeat("too long for a close frame ", 10)
		conn.Close(&protocol.Goodbye{Reason: protocol.ReasonBanned, Text: long})
		conn.Close(kicked)
		conn.Send([]byte("too late"))

		if got := r.expectGoodbye(peer, protocol.ReasonBanned, long); !slices.Equal(got, []string{"one+two", large}) {
			r.Errorf("got %.20q", got)
		}
		if rest, _ := io.ReadAll(peer.Conn); len(rest)+len(peer.in[peer.used:]) > 0 {
			r.Errorf("after the close frame came %x%x", peer.in[peer.used:], rest)
		}
		if stats := r.hub.Stats(); stats.Open != 0 || stats.MessagesOut != 3 || stats.BytesIn != int64(len(hello)) || conn.Backlog() != 0 {
			r.Errorf("got %+v, and a backlog of %d", stats, conn.Backlog())
		}
	})
}

func TestWritesNeverInterleave(t *testing.T) {
	onBothPaths(t, Config{PingEvery: time.Microsecond, MaxBacklog: 8 << 20}, func(r *rig) {
		peer, conn := r.join()
		var senders sync.WaitGroup
		for id := range byte(4) {
			senders.Go(func() {
				half := bytes.Repeat([]byte{id}, 5000)
				for range 50 {
					conn.Send(half, half)
				}
			})
		}
		for range 4 * 50 {
			data, err := peer.Receive()
			must.Succeed(r, err)
			if bytes.Count(data, data[:1]) != 10_000 {
				r.Fatalf("a message of %d bytes is mixed", len(data))
			}
		}
		senders.Wait()
	})
}

func TestSendingAllocatesNothingOnceWarm(t *testing.T) {
	race.SkipAllocationCount(t)
	onBothPaths(t, Config{PingEvery: time.Hour}, func(r *rig) {
		peer, conn := r.join()
		frame, own := make([]byte, 400), make([]byte, 40)
		allocations := testing.AllocsPerRun(500, func() {
			conn.Send(frame, own)
			if _, err := peer.Receive(); err != nil {
				r.Fatal(err)
			}
		})
		if allocations > r.tlsAllocations(1) {
			r.Errorf("%v allocations for each message", allocations)
		}
	})
}

func TestAStalledReaderShowsAsBacklogAndOverflowsAsSlow(t *testing.T) {
	onBothPaths(t, Config{}, func(r *rig) {
		peer, conn := r.join()
		sent := r.stall(conn)
		if hidden := sent - conn.Backlog(); hidden > 1<<20 {
			r.Errorf("the kernel hid %d bytes", hidden)
		}
		for open := true; open; _, open = conn.Receive(nil) {
			conn.Send(make([]byte, 1000))
			if conn.Backlog() > protocol.MaxServerBytes+300 { // the goodbye is queued even when nothing else would be
				r.Fatalf("the backlog is %d", conn.Backlog())
			}
		}
		r.expectGoodbye(peer, protocol.ReasonSlow, "keep up")
	})
}

func TestCloseGivesUpOnAPeerThatStalls(t *testing.T) {
	for name, stall := range map[string]func(*rig, *Peer, *Conn){
		"silently":          func(*rig, *Peer, *Conn) {},
		"with a full queue": func(r *rig, _ *Peer, c *Conn) { r.stall(c) },
		"inside a frame": func(r *rig, p *Peer, _ *Conn) {
			_, err := p.Write([]byte{finalBit | opBinary, maskedBit | 100, 0, 0, 0, 0, 1})
			must.Succeed(r, err)
		},
	} {
		t.Run(name, func(t *testing.T) {
			onBothPaths(t, Config{CloseTimeout: 20 * time.Millisecond}, func(r *rig) {
				peer, conn := r.join()
				stall(r, peer, conn)
				conn.Close(kicked)
				r.expectCounted("kicked")
			})
		})
	}
}

func TestFlushWaitsForWritersThatHaveNotHadTheirTurn(t *testing.T) {
	r := newRig(t, Config{LibraryOnly: true}, false)
	// This connection's writer has not been started, as if the machine were too busy for it.
	_, healthy := r.join()
	starved := &Conn{hub: r.hub}
	socket := &librarySocket{conn: starved, ws: healthy.socket.(*librarySocket).ws}
	starved.socket = socket
	starved.Send([]byte("frame"))
	written := make(chan int64, 2)
	r.hub.Flush(func() { written <- r.hub.Stats().MessagesOut })
	select {
	case <-written:
		t.Fatal("Flush reported before the write")
	case <-time.After(10 * writeGrace):
	}
	starved.ended = EndLost
	socket.writeQueued()
	<-written
}

func TestFlushDoesNotWaitForAStalledReader(t *testing.T) {
	onBothPaths(t, Config{MaxBacklog: 8 << 20}, func(r *rig) {
		_, stalled := r.join()
		peer, healthy := r.join()
		flushed := make(chan struct{}, 2)
		for range 40 {
			stalled.Send(make([]byte, 64<<10))
			healthy.Send([]byte("frame"))
			r.hub.Flush(func() { flushed <- struct{}{} })
			r.until("the broadcast is reported", func() bool { return len(flushed) > 0 })
			<-flushed
			_, err := peer.Receive()
			must.Succeed(r, err)
		}
		if _, open := stalled.Receive(nil); !open || stalled.Backlog() < 1<<20 || len(flushed) > 0 {
			r.Errorf("open %v, backlog %d, %d reports too many", open, stalled.Backlog(), len(flushed))
		}
	})
}

func TestFlushWithNothingSentReportsAtOnce(t *testing.T) {
	calls := 0
	NewHub(Config{}).Flush(func() { calls++ })
	if calls != 1 {
		t.Errorf("%d calls", calls)
	}
}
