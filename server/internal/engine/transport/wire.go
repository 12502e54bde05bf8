package transport

import (
	"encoding/binary"
	"net"
	"sync"
	"time"
)

// A rawSocket is a socket that never blocks, and that no goroutine waits on.
type rawSocket interface {
	// receive and send return 0 and no error when they would have had to wait.
	receive(p []byte) (int, error)
	send(p []byte) (int, error)
	// watch says what the wire wants to be told of at once, by calls of pull and drain.
	watch(readable, writable bool) error
	close() error
}

// A wire is the tuned path: a connection that is read when the loop asks for its messages, and written by whoever
// sends. The library sits on it as on any net.Conn, and gets whatever sift does not know.
//
// Locks are taken in this order: reading, the Conn's mu, mu.
type wire struct {
	conn *Conn

	mu     sync.Mutex
	socket rawSocket // nil once closed: by then its descriptor may be another connection's
	spill  []byte    // what the socket had no space for
	broken bool      // a write has failed
	// These say why bytes cannot wait for the next tick; see rewatch.
	hungry, awaited, pinged bool

	reading sync.Mutex
	parked  bool // the library is waiting or dismissed, so it has dealt with all that it was given
	failed  bool // no more bytes will come
	sieve
	fed sync.Cond // the library waits here for bytes

	// Under mu too, but not touched by a usual tick.
	written int64     // how much has left the spill, ever
	moved   sync.Cond // the library waits here for its own bytes to leave the spill
	expiry  *time.Timer

	net.Conn // closed, and kept for its addresses
}

// scratchBytes is the most that one tick reads from a connection: all that a player sends in the longest stall.
const scratchBytes = 16 << 10

// scratch is shared by all wires, so that it stays in the cache and a connection needs no buffer of its own.
var scratch = sync.Pool{New: func() any { return new([scratchBytes]byte) }}

// send writes one message, unless it is empty, and then any ping, in one system call.
func (w *wire) send(parts [][]byte, size int, ping []byte) {
	buffer := scratch.Get().(*[scratchBytes]byte)
	defer scratch.Put(buffer)
	out := buffer[:0]
	if size > 0 {
		out = appendHeader(out, finalBit|opBinary, 0, size)
		for _, part := range parts {
			out = append(out, part...)
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if ping != nil {
		out = append(appendHeader(out, finalBit|opPing, 0, len(ping)), ping...)
		w.pinged = true
		defer w.rewatch()
	}
	w.put(out)
}

func (w *wire) ponged() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.pinged = false
	w.rewatch()
}

// maxHeader is the size of the longest header that the server writes.
const maxHeader = 10

func appendHeader(out []byte, first, masked byte, size int) []byte {
	switch {
	case size < length16:
		return append(out, first, masked|byte(size))
	case size < 1<<16:
		return binary.BigEndian.AppendUint16(append(out, first, masked|length16), uint16(size))
	}
	return binary.BigEndian.AppendUint64(append(out, first, masked|length64), uint64(size))
}

// Write is the library's. Its bytes go behind the spill, and like a net.Conn's it returns when they have left.
func (w *wire) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.put(p)
	for end := w.written + int64(len(w.spill)); w.written < end && !w.broken; {
		w.moved.Wait()
	}
	if w.broken {
		return 0, errLost
	}
	return len(p), nil
}

// put writes what the socket takes, and spills the rest. It needs mu.
func (w *wire) put(p []byte) {
	if len(w.spill) == 0 && len(p) > 0 {
		p = p[w.try(p):]
	}
	if len(p) > 0 && !w.broken {
		w.setSpill(append(w.spill, p...))
	}
}

// drain is called when the socket has space again.
func (w *wire) drain() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.spill) > 0 {
		n := w.try(w.spill)
		w.written += int64(n)
		w.setSpill(w.spill[n:])
	}
}

// try returns how much the socket took. A failure ends nothing: that is left to the reader, once
// it has delivered the peer's last words.
func (w *wire) try(p []byte) (n int) {
	if !w.broken {
		var err error
		n, err = w.socket.send(p)
		w.broken = err != nil
	}
	return n
}

func (w *wire) setSpill(spill []byte) {
	if w.spill = spill; len(spill) == 0 || w.broken {
		w.spill = nil
	}
	w.conn.backlog.Store(int64(len(w.spill)))
	w.moved.Broadcast()
	w.rewatch()
}

// rewatch asks for bytes at once only while somebody waits for them: the library (for the hello, the
// rest of a frame or the peer's close), or a ping, whose round trip must not be rounded up to a tick.
// It needs mu.
func (w *wire) rewatch() {
	urgent := w.hungry && (w.awaited || w.pinged || w.expiry != nil)
	if w.socket != nil && w.socket.watch(urgent, len(w.spill) > 0) != nil {
		go w.Close() // the kernel is out of memory, and the peer can resume
	}
}

// SetDeadline is called once, when the connection ends. The loop may have stopped reading by then.
func (w *wire) SetDeadline(t time.Time) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.socket == nil {
		return net.ErrClosed
	}
	w.expiry = time.AfterFunc(time.Until(t), func() { w.Close() })
	w.rewatch()
	return nil
}

// Close releases the descriptor, and fails whatever the library is waiting for.
func (w *wire) Close() error {
	w.reading.Lock()
	defer w.reading.Unlock()
	defer w.wake()
	w.mu.Lock()
	defer w.mu.Unlock()
	socket := w.socket
	if socket == nil {
		return net.ErrClosed
	}
	if w.expiry != nil {
		w.expiry.Stop()
	}
	w.socket, w.broken, w.failed = nil, true, true
	w.setSpill(nil)
	return socket.close()
}
