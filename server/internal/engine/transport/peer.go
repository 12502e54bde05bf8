package transport

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"net"
	"slices"
	"sync"

	"glimwick/server/internal/engine/prefetch"
	"glimwick/shared/protocol"
)

// readBuffer is a Peer's first buffer, which holds several frames of a busy room.
const readBuffer = 4 << 10

// Peer is a client's end of a WebSocket, for tests and load.
//
// It does its own framing. The library hands every read and write to another goroutine, which
// would make a load generator as costly as the server that it measures; and a test needs a
// read that can time out and go on.
type Peer struct {
	// Conn is the connection under the framing, for its deadlines. Closing it drops the link with no close frame.
	net.Conn

	in        []byte // what has been read, and belongs to the goroutine that receives
	used      int    // how much of it has been returned
	fragments []byte

	mu  sync.Mutex
	out []byte

	secure *tlsMemory // nil without TLS
}

// Prefetch asks for the memory that receiving a frame and sending an input will touch.
func (p *Peer) Prefetch() {
	const usualFrame = 512
	prefetch.Value(p)
	prefetch.Slice(p.in[:min(cap(p.in), usualFrame)])
	prefetch.Slice(p.out)
	if p.secure != nil {
		p.secure.prefetch()
	}
}

// CloseError is the server's close frame.
type CloseError struct {
	Code   int
	Reason string
}

func (e *CloseError) Error() string {
	return fmt.Sprintf("the server closed the connection with code %d %q", e.Code, e.Reason)
}

// Receive returns the next message, which is valid until the next call. It answers pings on the
// way, so a peer that stops receiving stops answering. After a read deadline it may be called again.
func (p *Peer) Receive() ([]byte, error) {
	for {
		first, payload, err := p.frame()
		if err != nil {
			return nil, err
		}
		switch opcode := first & opcodeBits; {
		case opcode == opPing:
			_ = p.SendFrame(finalBit|opPong, payload) // a goodbye may still be there to read
		case opcode == opPong:
		case opcode == opClose:
			_ = p.SendFrame(finalBit|opClose, payload) // the server need not have waited for it
			if len(payload) < 2 {
				return nil, &CloseError{}
			}
			return nil, &CloseError{int(binary.BigEndian.Uint16(payload)), string(payload[2:])}
		case len(p.fragments)+len(payload) > protocol.MaxServerBytes:
			return nil, errServerTooLarge
		case first&finalBit == 0:
			p.fragments = append(p.fragments, payload...)
		case p.fragments != nil:
			payload, p.fragments = append(p.fragments, payload...), nil
			return payload, nil
		default:
			return payload, nil
		}
	}
}

var errServerTooLarge = fmt.Errorf("the server sent a message of more than %d bytes", protocol.MaxServerBytes)

// frame reads until a whole frame is there, and returns its first byte and its payload.
func (p *Peer) frame() (first byte, payload []byte, err error) {
	for {
		rest := p.in[p.used:]
		header, length := measureFrame(rest)
		if length > protocol.MaxServerBytes {
			return 0, nil, errServerTooLarge
		}
		size := header + int(length)
		if size <= len(rest) {
			p.used += size
			return rest[0], rest[header:size], nil
		}
		p.in, p.used = slices.Grow(append(p.in[:0], rest...), size-len(rest)), 0
		n, err := p.Read(p.in[len(p.in):cap(p.in)])
		p.in = p.in[:len(p.in)+n]
		if n == 0 && err != nil {
			return 0, nil, err
		}
	}
}

// Send writes one binary message. It is safe beside Receive, and from several goroutines.
func (p *Peer) Send(message []byte) error { return p.SendFrame(finalBit|opBinary, message) }

// SendText writes one text message, which the server refuses.
func (p *Peer) SendText(text string) error { return p.SendFrame(finalBit|opText, []byte(text)) }

// Leave sends a close frame, as a browser does when its tab is closed, and drops the link.
func (p *Peer) Leave() {
	const goingAway = 1001
	_ = p.SendFrame(finalBit|opClose, closePayload(goingAway, "")) // it may be gone already
	p.Close()
}

// SendFrame writes one frame that starts with the given byte.
func (p *Peer) SendFrame(first byte, payload []byte) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	out := appendHeader(p.out[:0], first, maskedBit, len(payload))
	out = binary.BigEndian.AppendUint32(out, rand.Uint32())
	mask := [4]byte(out[len(out)-4:])
	for i, b := range payload {
		out = append(out, b^mask[i%4])
	}
	p.out = out
	_, err := p.Write(out)
	return err
}
