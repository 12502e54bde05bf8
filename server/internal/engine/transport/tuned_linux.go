package transport

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"glimwick/server/internal/engine/prefetch"
	"glimwick/shared/protocol"
)

// A tunedSocket is the tuned path: a non-blocking socket with no goroutine and no buffer of its own.
// It is read when the loop asks for its messages, and written by whoever sends.
//
// Take reading before the Conn's mu.
type tunedSocket struct {
	conn *Conn

	// reading is held from a read until its frames are delivered, which keeps them in order. It guards the next two.
	reading  sync.Mutex
	parser   frameParser
	unparsed []byte // an incomplete frame, or what did not fit the inbox

	// The Conn's mu guards the rest.
	descriptor  descriptor
	secure      recordLayer
	writeBuffer []byte // what the socket had no space for, already encrypted under TLS
	// writeDone is set once the close frame is queued or a write has failed, and readDone once the peer has no more to say.
	writeDone, readDone bool
	pingDue             time.Duration // on the Conn's clock
	pingPayload         [4]byte       // random, so that only a peer that reads can answer
	releaser            *time.Timer   // calls release; nil until the connection ends
}

func (s *tunedSocket) prefetch() {
	prefetch.Value(s)
	if s.secure.tls != nil {
		prefetch.Value(s.secure.records)
		s.secure.memory.prefetch()
	}
}

// poll reads the socket once, and handles the frames that are complete.
func (s *tunedSocket) poll() {
	s.reading.Lock()
	defer s.reading.Unlock()
	buffer := scratch.Get().(*[scratchBytes]byte)
	defer scratch.Put(buffer)

	data, arrived, readErr := s.read(buffer[:])
	now := s.conn.age()
	s.conn.limitBytes(arrived, now)
	if len(s.unparsed) > 0 {
		data = append(s.unparsed, data...)
	}
	rest, paused := s.parse(data, now)
	if len(rest) == 0 {
		s.unparsed = nil
	} else {
		s.unparsed = append(s.unparsed[:0], rest...)
	}
	if readErr != nil && !paused { // if paused, the last messages come first, and a later read fails again
		s.conn.end(EndLost, nil)
		s.stopReading()
	}
}

// read leaves the bytes with the kernel while the inbox is full. arrived counts TLS's own bytes too, so that
// the byte rate also bounds records that carry no data.
func (s *tunedSocket) read(buffer []byte) (data []byte, arrived int, err error) {
	s.conn.mu.Lock()
	defer s.conn.mu.Unlock()
	s.updateWatch()
	if !s.mayRead() {
		return nil, 0, nil
	}
	if s.secure.tls != nil {
		return s.readTLS(buffer)
	}
	arrived, err = s.descriptor.read(buffer)
	return buffer[:arrived], arrived, err
}

// mayRead needs the Conn's mu.
func (s *tunedSocket) mayRead() bool { return !s.readDone && !s.conn.paused() }

// parse handles the frames in data until one is incomplete or the inbox is full, and returns the rest.
func (s *tunedSocket) parse(data []byte, now time.Duration) (rest []byte, paused bool) {
	c := s.conn
	for len(data) > 0 {
		c.mu.Lock()
		ended, paused := c.ended != "", c.paused()
		c.mu.Unlock()
		if paused {
			return data, true
		}
		if ended {
			// Closing with bytes unread would reset the connection, and the peer could lose its goodbye.
			rest, closed := s.parser.skipToClose(data)
			if closed {
				s.stopReading()
			}
			return rest, false
		}
		f, err := s.parser.next(data)
		if err != nil {
			s.reject(err)
			continue
		}
		if f.size == 0 {
			break
		}
		s.handle(f, now)
		data = data[f.size:]
	}
	return data, false
}

func (s *tunedSocket) handle(f frame, now time.Duration) {
	switch f.opcode {
	case opBinary:
		s.conn.handleMessage(f.payload, now)
	case opPing:
		s.writeControl(opPong, f.payload)
	case opPong:
		s.handlePong(f.payload, now)
	case opClose:
		s.writeControl(opClose, f.payload)
		s.conn.end(EndClosed, nil)
		s.stopReading()
	}
}

func (s *tunedSocket) reject(cause error) {
	if text, ok := errors.AsType[violation](cause); ok {
		s.writeControl(opClose, closePayload(closeProtocolError, string(text)))
	}
	s.conn.unreadable(cause)
}

func (s *tunedSocket) stopReading() {
	s.conn.mu.Lock()
	defer s.conn.mu.Unlock()
	s.readDone = true
	s.updateWatch()
}

// send writes a message, and a ping if one is due, in one system call.
func (s *tunedSocket) send(buffer []byte) {
	c := s.conn
	began, size := c.age(), len(buffer)-maxHeader
	header := appendHeader(make([]byte, 0, maxHeader), finalBit|opBinary, 0, size)
	out := buffer[maxHeader-len(header):]
	copy(out, header)
	s.write(s.appendPingIfDue(out, began))
	c.hub.out.count(size)
	c.hub.writing.Add(int64(c.age() - began))
}

// ping is needed only by a connection that is sent no messages, since send adds the ping to one.
func (s *tunedSocket) ping() {
	s.conn.mu.Lock()
	defer s.conn.mu.Unlock()
	s.write(s.appendPingIfDue(nil, s.conn.age()))
}

// appendPingIfDue needs the Conn's mu.
func (s *tunedSocket) appendPingIfDue(out []byte, now time.Duration) []byte {
	if now < s.pingDue || s.conn.pingedAt.Load() != 0 {
		return out
	}
	s.conn.pinged(now)
	binary.BigEndian.PutUint32(s.pingPayload[:], rand.Uint32())
	return appendFrame(out, opPing, s.pingPayload[:])
}

// pingRounds is at how many moments in each Config.PingEvery the hub's connections are pinged.
const pingRounds = 4

// handlePong puts off both timers, so that neither ever wakes the process for a healthy player.
func (s *tunedSocket) handlePong(payload []byte, now time.Duration) {
	c := s.conn
	c.mu.Lock()
	defer c.mu.Unlock()
	sent := time.Duration(c.pingedAt.Load())
	if sent == 0 || !bytes.Equal(payload, s.pingPayload[:]) || c.ended != "" {
		return
	}
	now, every := max(now, sent), c.hub.config.PingEvery
	c.ponged(sent, now)
	// Each pong wakes the process, unless it comes with others. So all pings go out at the same few moments.
	s.pingDue = now + every - (c.opened.Sub(c.hub.started)+now)%(every/pingRounds)
	c.pingTimer.Reset(every + every/4)
	c.silenceTimer.Reset(c.hub.config.SilenceTimeout)
	s.updateWatch()
}

func (s *tunedSocket) writeControl(opcode byte, payload []byte) {
	s.conn.mu.Lock()
	defer s.conn.mu.Unlock()
	s.write(appendFrame(nil, opcode, payload))
	if opcode == opClose {
		s.writeDone = true
	}
}

// write sends frames. It needs the Conn's mu.
func (s *tunedSocket) write(data []byte) {
	if s.secure.tls == nil {
		s.writeRaw(data)
	} else if !s.writeDone && len(data) > 0 {
		s.writeTLS(data)
	}
}

// writeRaw gives the socket what it takes, and keeps the rest in the write buffer. It needs the Conn's mu.
func (s *tunedSocket) writeRaw(data []byte) {
	if s.writeDone || len(data) == 0 {
		return
	}
	if len(s.writeBuffer) == 0 {
		data = s.writeSome(data)
	}
	s.setWriteBuffer(append(s.writeBuffer, data...))
}

// flush is called by the poller when the socket may have space again.
func (s *tunedSocket) flush() {
	s.conn.mu.Lock()
	defer s.conn.mu.Unlock()
	if len(s.writeBuffer) > 0 {
		s.setWriteBuffer(s.writeSome(s.writeBuffer))
	}
}

// writeSome returns what is still to be written. A failure does not end the connection: poll does
// that, once it has delivered the peer's last messages.
func (s *tunedSocket) writeSome(data []byte) (rest []byte) {
	n, err := s.descriptor.write(data)
	if err != nil {
		s.writeDone = true
		return nil
	}
	return data[n:]
}

func (s *tunedSocket) setWriteBuffer(data []byte) {
	if len(data) == 0 {
		data = nil // frees its memory
	}
	s.writeBuffer = data
	s.conn.backlog.Store(int64(len(data)))
	s.updateWatch()
}

// updateWatch tells the poller what cannot wait for the next tick: the hello, a pong (whose round trip
// must not be rounded up to a tick), the peer's close frame, and space for the write buffer. When a
// connection that has ended waits for none of these, it is released. It needs the Conn's mu.
func (s *tunedSocket) updateWatch() {
	c := s.conn
	if s.descriptor.closed {
		return
	}
	wantsRead := s.mayRead() && (!c.greeted || c.pingedAt.Load() != 0 || c.ended != "")
	wantsWrite := len(s.writeBuffer) > 0
	err := s.descriptor.watch(wantsRead, wantsWrite)
	if err != nil {
		go c.end(EndLost, nil) // the kernel is out of memory, and the peer can resume
	}
	if s.releaser != nil && !wantsRead && !wantsWrite {
		s.releaser.Reset(0)
	}
}

func (s *tunedSocket) beginClose(timeout time.Duration) {
	c := s.conn
	if c.goodbye != nil && !s.writeDone {
		message, reason := protocol.Encode(c.goodbye), c.goodbye.Reason
		out := appendFrame(nil, opBinary, message)
		s.write(appendFrame(out, opClose, closePayload(protocol.CloseCodeBase+int(reason), reason.String())))
		c.hub.out.count(len(message))
	}
	s.writeDone = true
	s.releaser = time.AfterFunc(timeout, func() { s.release() })
	s.updateWatch()
}

func (s *tunedSocket) release() (wasOpen bool) {
	c := s.conn
	c.mu.Lock()
	wasOpen = !s.descriptor.closed
	if wasOpen {
		s.releaser.Stop()
		if s.secure.tls != nil && len(s.writeBuffer) == 0 {
			s.writeSome(s.secure.closeAlert())
		}
		s.descriptor.close()
		s.readDone = true
		s.setWriteBuffer(nil)
	}
	c.mu.Unlock()
	if wasOpen {
		c.released()
	}
	return wasOpen
}
