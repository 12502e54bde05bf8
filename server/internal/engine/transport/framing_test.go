package transport

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/testkit/must"
	"glimwick/shared/protocol"
)

// framed returns one frame as a client sends it.
func framed(first byte, payload []byte) []byte {
	mask := []byte{0x37, 0xfa, 0x21, 0x3d}
	out := append(appendHeader(nil, first, maskedBit, len(payload)), mask...)
	for i, b := range payload {
		out = append(out, b^mask[i%len(mask)])
	}
	return out
}

func whole(text string) []byte { return framed(finalBit|opBinary, say(text)) }

// medley has a frame of every good kind, and medleyTexts is what it says.
var (
	medleyTexts = []string{"small", strings.Repeat("long", 35), "in three parts", "last"}
	medley      = slices.Concat(
		whole(medleyTexts[0]), framed(finalBit|opPong, []byte("unasked")), whole(medleyTexts[1]),
		framed(opBinary, say(medleyTexts[2])[:4]), framed(finalBit|opPing, []byte("ping")), framed(0, nil),
		framed(finalBit|opPong, nil), framed(finalBit, say(medleyTexts[2])[4:]), whole(medleyTexts[3]),
	)
)

// brokenFrames are each followed by a good one, which must not be delivered.
var brokenFrames = map[string][]byte{
	"unmasked":               append(appendHeader(nil, finalBit|opBinary, 0, len(say("x"))), say("x")...),
	"unmasked pong":          {finalBit | opPong, 0},
	"reserved bit":           framed(finalBit|0x40|opBinary, say("x")),
	"reserved opcode":        framed(finalBit|0x3, nil),
	"reserved control":       framed(finalBit|0xb, nil),
	"continuing nothing":     framed(finalBit, say("x")),
	"message in a message":   framed(opBinary, nil),
	"fragmented pong":        framed(opPong, nil),
	"long pong":              framed(finalBit|opPong, make([]byte, maxControl+1)),
	"one byte too large":     framed(finalBit|opBinary, make([]byte, protocol.MaxClientBytes+1)),
	"negative length":        {finalBit | opBinary, maskedBit | length64, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0, 0, 0, 0},
	"huge length":            append([]byte{finalBit | opBinary, maskedBit | length64, 0x7f, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, make([]byte, 9000)...),
	"half a close code":      framed(finalBit|opClose, []byte{3}),
	"too large in fragments": slices.Concat(framed(opBinary, make([]byte, protocol.MaxClientBytes)), framed(finalBit, []byte{0})),
	"close with a bad code":  framed(finalBit|opClose, []byte{0, 1}),
}

func texts(messages []protocol.Message) (all []string) {
	for _, m := range messages {
		all = append(all, m.(*protocol.Say).Text)
	}
	return all
}

func (r *rig) write(peer *Peer, data []byte) {
	r.Helper()
	_, err := peer.Write(data)
	must.Succeed(r, err)
}

func TestFramesSplitAtEveryByteOrAllInOneReadSayTheSame(t *testing.T) {
	onBothPaths(t, Config{MessageBurst: 10_000, SilenceTimeout: time.Hour}, func(r *rig) {
		peer, conn := r.join()
		for at := range medley {
			r.write(peer, medley[:at])
			r.hub.Poll()
			r.write(peer, medley[at:])
			if got := texts(r.receive(conn, len(medleyTexts))); !slices.Equal(got, medleyTexts) {
				r.Fatalf("split at %d: got %q", at, got)
			}
		}
	})
}

func TestAPingBetweenFragmentsIsAnswered(t *testing.T) {
	onBothPaths(t, Config{}, func(r *rig) {
		peer, _ := r.join()
		r.write(peer, medley)
		for {
			first, payload, err := peer.frame()
			must.Succeed(r, err)
			if first == finalBit|opPong && string(payload) == "ping" {
				return
			}
		}
	})
}

func TestABrokenFrameEndsTheConnectionAndNothingAfterItCounts(t *testing.T) {
	for name, broken := range brokenFrames {
		t.Run(name, func(t *testing.T) {
			onBothPaths(t, Config{CloseTimeout: 20 * time.Millisecond}, func(r *rig) {
				peer, conn := r.join()
				r.write(peer, slices.Concat(whole("before"), broken, whole("after")))
				r.expectCounted("malformed")
				if messages, open := conn.Receive(nil); open || !slices.Equal(texts(messages), []string{"before"}) {
					r.Errorf("the loop got %q, open %v", texts(messages), open)
				}
			})
		})
	}
}

func TestPartialWritesKeepEveryMessageWholeAndInOrder(t *testing.T) {
	onBothPaths(t, Config{PingEvery: time.Millisecond}, func(r *rig) {
		peer, conn := r.join()
		sizes := []int{1, 125, 126, 65535, 65536, 7, 300_001, scratchBytes, 440}
		for i, size := range sizes {
			conn.Send(bytes.Repeat([]byte{byte(i)}, size))
			must.Succeed(r, peer.SendFrame(finalBit|opPing, nil)) // its pong has to find a place between them
		}
		for i, size := range sizes {
			data, err := peer.Receive()
			must.Succeed(r, err)
			if !bytes.Equal(data, bytes.Repeat([]byte{byte(i)}, size)) {
				r.Fatalf("message %d has %d bytes, not %d, or is mixed", i, len(data), size)
			}
		}
		r.until("the backlog is gone", func() bool { return conn.Backlog() == 0 })
	})
}

func TestAPeerThatGoesInMidWriteIsReleased(t *testing.T) {
	onBothPaths(t, Config{}, func(r *rig) {
		peer, conn := r.join()
		r.stall(conn)
		peer.Close()
		r.until("it is counted", func() bool { conn.Send([]byte("more")); return r.hub.Stats().Disconnects[EndLost] == 1 })
		if conn.Backlog() != 0 {
			r.Errorf("the backlog is %d", conn.Backlog())
		}
	})
}

func TestAReusedDescriptorGetsNothingOfItsLastOwner(t *testing.T) {
	onBothPaths(t, Config{}, func(r *rig) {
		r.join() // keeps the poller going
		var gone []*Conn
		for i := range 30 {
			peer, conn := r.join()
			for _, old := range gone {
				old.Send([]byte("stale"))
				old.Close(kicked)
				old.socket.poll()
				old.socket.ping()
				old.mu.Lock()
				old.socket.send(append(make([]byte, maxHeader), "stale"...)) // past Send's own check
				old.mu.Unlock()
			}
			own := strconv.Itoa(i)
			conn.Send([]byte(own))
			r.write(peer, whole(own))
			data, err := peer.Receive()
			if got := fmt.Sprint(string(data), texts(r.receive(conn, 1)), err); got != own+"["+own+"] <nil>" {
				r.Fatalf("connection %d got %s", i, got)
			}
			r.write(peer, whole("cut short")[:9])
			peer.Close()
			<-conn.Done()
			gone = append(gone, conn)
		}
	})
}
