package transport

import (
	"bytes"
	"errors"
	"net"
	"strconv"
	"strings"
	"testing"

	"glimwick/server/internal/testkit/must"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

func say(text string) []byte { return protocol.Encode(&protocol.Say{Text: text}) }

func TestWhatIsNoMessageGetsAGoodbyeWithTheCause(t *testing.T) {
	t.Parallel()
	for cause, send := range map[string]func(*Peer) error{
		"text message":           func(p *Peer) error { return p.SendText("hello") },
		"empty":                  func(p *Peer) error { return p.Send(nil) },
		"length 4294967295":      func(p *Peer) error { return p.Send([]byte{0xdd, 0xff, 0xff, 0xff, 0xff}) },
		"Command.target: 300":    func(p *Peer) error { return p.Send(protocol.Encode(&protocol.Command{Target: 300})) },
		"bad WebSocket frame":    func(p *Peer) error { _, err := p.Write(brokenFrames["unmasked pong"]); return err },
		"Only the first message": func(p *Peer) error { return p.Send(hello) },
		"more than 4096 bytes":   func(p *Peer) error { return p.Send(make([]byte, 8<<20)) },
	} {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			onBothPaths(t, Config{}, func(r *rig) {
				peer, conn := r.join()
				must.Succeed(r, send(peer))
				r.expectGoodbye(peer, protocol.ReasonMalformed, cause)
				if messages, open := conn.Receive(nil); open || len(messages) > 0 {
					r.Errorf("the loop got %v, open %v", messages, open)
				}
			})
		})
	}
}

func TestAMessageOfTheLargestSizePasses(t *testing.T) {
	onBothPaths(t, Config{}, func(r *rig) {
		peer, conn := r.join()
		data := say(strings.Repeat("a", protocol.MaxTextBytes))
		data = append(data, say(strings.Repeat("b", protocol.MaxClientBytes-len(data)-5))...)
		if len(data) != protocol.MaxClientBytes {
			r.Fatalf("the sample has %d bytes", len(data))
		}
		must.Succeed(r, peer.Send(data))
		r.receive(conn, 2)
	})
}

func TestABrokenFrameIsClosedAsAProtocolError(t *testing.T) {
	onBothPaths(t, Config{}, func(r *rig) {
		peer, _ := r.join()
		must.Succeed(r, peer.SendFrame(finalBit|0x3, nil))
		_, err := peer.Receive()
		if closed, ok := errors.AsType[*CloseError](err); !ok || closed.Code != closeProtocolError || !strings.Contains(closed.Reason, "unknown opcode") {
			r.Errorf("got %v", err)
		}
		r.expectCounted("malformed")
	})
}

func TestFragmentsWithPingsBetweenMakeOneMessage(t *testing.T) {
	onBothPaths(t, Config{}, func(r *rig) {
		peer, conn := r.join()
		data := say("in two parts")
		must.Succeed(r, errors.Join(peer.SendFrame(opBinary, data[:5]), peer.SendFrame(finalBit|opPing, nil), peer.SendFrame(finalBit, data[5:])))
		if got := r.receive(conn, 1)[0].(*protocol.Say); got.Text != "in two parts" {
			r.Errorf("got %q", got.Text)
		}
	})
}

func TestAMessageCutBetweenFragmentsIsNotDelivered(t *testing.T) {
	onBothPaths(t, Config{}, func(r *rig) {
		peer, conn := r.join()
		must.Succeed(r, peer.SendFrame(opBinary, say("valid by itself")))
		must.Succeed(r, SocketOf(peer.Conn).(*net.TCPConn).CloseWrite())
		<-conn.Done()
		if messages, _ := conn.Receive(nil); len(messages) > 0 {
			r.Errorf("the loop got %v", messages)
		}
		r.expectCounted(EndLost)
	})
}

func TestLastWordsOutliveTheConnection(t *testing.T) {
	onBothPaths(t, Config{}, func(r *rig) {
		peer, conn := r.join()
		must.Succeed(r, peer.Send(say("/leave")))
		peer.Leave()
		<-conn.Done()
		if messages, open := conn.Receive(nil); open || len(messages) != 1 {
			r.Errorf("the loop got %v, open %v", messages, open)
		}
		r.expectCounted(EndClosed)
	})
}

func TestAPeersCloseFrameIsEchoed(t *testing.T) {
	onBothPaths(t, Config{}, func(r *rig) {
		peer, _ := r.join()
		must.Succeed(r, peer.SendFrame(finalBit|opClose, closePayload(3001, "done")))
		_, err := peer.Receive()
		if closed, ok := errors.AsType[*CloseError](err); !ok || *closed != (CloseError{3001, "done"}) {
			r.Errorf("got %v", err)
		}
		r.expectCounted(EndClosed)
	})
}

func TestTheBurstAfterTheLongestStallPasses(t *testing.T) {
	onBothPaths(t, Config{}, func(r *rig) {
		peer, conn := r.join()
		for range 300 {
			must.Succeed(r, peer.Send(protocol.Encode(&protocol.Inputs{})))
		}
		r.receive(conn, 300)
		if _, open := conn.Receive(nil); !open {
			r.Errorf("closed: %v", conn.goodbye)
		}
	})
}

func TestAFullInboxWaitsForTheLoopAndLosesNothing(t *testing.T) {
	const sent = 3 * inboxSize
	onBothPaths(t, Config{MessageBurst: 2 * sent}, func(r *rig) {
		peer, conn := r.join()
		for i := range sent {
			must.Succeed(r, peer.Send(say(strconv.Itoa(i))))
		}
		r.until("the inbox is full", func() bool {
			conn.mu.Lock()
			defer conn.mu.Unlock()
			return conn.paused()
		})
		messages, _ := conn.Receive(nil)
		if len(messages) != inboxSize {
			r.Fatalf("the inbox held %d", len(messages))
		}
		for i, m := range append(messages, r.receive(conn, sent-inboxSize)...) {
			if got := m.(*protocol.Say).Text; got != strconv.Itoa(i) {
				r.Fatalf("message %d is %q", i, got)
			}
		}
	})
}

func TestAFloodGetsItsGoodbyeThoughMoreIsOnTheWay(t *testing.T) {
	for name, c := range map[string]struct {
		first   byte
		payload []byte
		text    string
	}{
		"messages": {finalBit | opBinary, say(""), "60 messages"},
		"batches":  {finalBit | opBinary, bytes.Repeat(say(""), protocol.MaxClientBatch), "60 messages"},
		"pongs":    {finalBit | opPong, make([]byte, 125), "KiB a second"},
	} {
		t.Run(name, func(t *testing.T) {
			onBothPaths(t, Config{}, func(r *rig) {
				peer, conn := r.join()
				for open := true; open; _, open = conn.Receive(nil) {
					must.Succeed(r, peer.SendFrame(c.first, c.payload))
				}
				for range 100 {
					must.Succeed(r, peer.SendFrame(c.first, c.payload))
				}
				r.expectGoodbye(peer, protocol.ReasonFlooding, c.text)
			})
		})
	}
}

func TestInputsStayAsTheyCameUntilTheNextReceive(t *testing.T) {
	onBothPaths(t, Config{}, func(r *rig) {
		peer, conn := r.join()
		var held []protocol.Message
		sent := 0
		for _, burst := range []int{1, 1, 1, 2, 5, 1, 3, 1, 1} {
			for range burst {
				sent++
				must.Succeed(r, peer.Send(protocol.Encode(&protocol.Inputs{First: sent, Inputs: []motion.Input{{Aim: sent}}})))
			}
			r.until("they are in the inbox", func() bool {
				conn.mu.Lock()
				defer conn.mu.Unlock()
				return len(conn.inbox.messages) == burst
			})
			for i, m := range held {
				if got, want := m.(*protocol.Inputs), sent-burst-len(held)+1+i; got.First != want || got.Inputs[0].Aim != want {
					r.Fatalf("message %d has become %+v", want, got)
				}
			}
			held, _ = conn.Receive(nil)
		}
	})
}
