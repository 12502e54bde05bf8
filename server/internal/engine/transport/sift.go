package transport

// This file is the tuned path's reading. Nearly all that a client sends is a small binary message in
// one frame, or the answer to a ping. Those are taken here, and any other frame goes to the library.

import (
	"io"

	"glimwick/shared/protocol"
)

const (
	maskBytes = 4
	// maxControl is the most that a control frame may carry.
	maxControl = 125
)

// A sieve is where a wire has got to in its peer's frames.
type sieve struct {
	pending    []byte // read from the socket, and not yet taken by anybody
	owed       uint64 // the bytes of the current frame that the library has still to get
	fragmented bool   // the library is inside a message of several frames
}

// pull reads the socket once. It never waits, and does nothing while the library is at work, so
// that messages keep their order.
func (w *wire) pull() {
	w.reading.Lock()
	defer w.reading.Unlock()
	if !w.parked {
		return
	}
	buffer := scratch.Get().(*[scratchBytes]byte)
	defer scratch.Put(buffer)
	w.mu.Lock()
	n, err := w.socket.receive(buffer[:])
	w.mu.Unlock()

	if len(w.pending) == 0 {
		w.pending = append(w.pending, w.sift(buffer[:n])...)
	} else if n > 0 {
		w.keep(w.sift(append(w.pending, buffer[:n]...)))
	}
	if w.failed = err != nil; w.failed || w.hasFood() {
		w.wake()
	}
}

// Read is the library's. It gets one frame at a time, so that when it asks for more it has
// finished with the last, and the frames that follow can be sifted.
func (w *wire) Read(p []byte) (int, error) {
	w.reading.Lock()
	defer w.reading.Unlock()
	w.keep(w.sift(w.pending))
	for !w.hasFood() {
		if w.failed {
			return 0, io.EOF
		}
		w.park(true)
		w.fed.Wait()
	}
	n := copy(p, w.pending[:min(w.owed, uint64(len(w.pending)))])
	w.owed -= uint64(n)
	w.keep(w.pending[n:])
	return n, nil
}

func (s *sieve) hasFood() bool { return s.owed > 0 && len(s.pending) > 0 }

func (s *sieve) keep(rest []byte) {
	if s.pending = rest; len(rest) == 0 {
		s.pending = nil
	}
}

func (w *wire) park(parked bool) {
	w.parked = parked
	awaited := w.owed > 0 || w.fragmented || !w.conn.greeted.Load()
	w.mu.Lock()
	defer w.mu.Unlock()
	w.hungry, w.awaited = parked, awaited
	w.rewatch()
}

// sift takes the usual frames from the start of data, and returns the rest: a frame that has not
// all come yet, or one that is now owed to the library.
func (w *wire) sift(data []byte) (rest []byte) {
	for w.owed == 0 {
		header, length := measureFrame(data)
		if header > len(data) {
			break
		}
		first, masked := data[0], data[1]&maskedBit != 0
		if masked {
			header += maskBytes
		}
		pong := first == finalBit|opPong && length <= maxControl
		message := first == finalBit|opBinary && length <= protocol.MaxClientBytes && !w.fragmented && w.conn.wantsMessage()
		if !masked || !pong && !message {
			if w.owed = uint64(header) + min(length, 1<<63); first&opcodeBits < opClose {
				w.fragmented = first&finalBit == 0
			}
			break
		}
		size := header + int(length)
		if size > len(data) {
			break
		}
		mask, payload := [maskBytes]byte(data[header-maskBytes:]), data[header:size]
		for i := range payload {
			payload[i] ^= mask[i%maskBytes]
		}
		now := w.conn.age()
		if w.conn.meter(size, now); pong {
			w.conn.takePong(payload, now)
		} else {
			w.conn.takeMessage(payload, now)
		}
		data = data[size:]
	}
	return data
}
