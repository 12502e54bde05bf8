package transport

// This file is the queue between Conn.Send and the goroutine that writes on the library's path.

import (
	"slices"
	"sync"
)

// keptBuffer is the most memory that an emptied batch holds on to.
const keptBuffer = 32 << 10

// An outbox is guarded by the Conn's mu.
type outbox struct {
	queued  writeBatch
	filled  sync.Cond // the writer waits here while nothing is queued
	writing bool
}

// A writeBatch is messages that wait to be written. A connection has two, which Send and the writer
// swap, so that neither allocates once they have grown.
type writeBatch struct {
	data       []byte
	ends       []int        // where in data each message ends
	broadcasts []*broadcast // those that wait for these messages
}

func (b *writeBatch) reset() {
	if cap(b.data) > keptBuffer {
		b.data, b.ends = nil, nil
	}
	clear(b.broadcasts)
	b.data, b.ends, b.broadcasts = b.data[:0], b.ends[:0], b.broadcasts[:0]
}

func (s *librarySocket) send(buffer []byte) {
	message, batch := buffer[maxHeader:], &s.outbox.queued
	s.conn.backlog.Add(int64(len(message)))
	batch.data = append(batch.data, message...)
	batch.ends = append(batch.ends, len(batch.data))
	// A writer that is still in an earlier write is waiting for its peer, and no broadcast waits with it.
	if b := s.conn.hub.broadcast.Load(); !s.outbox.writing && !slices.Contains(batch.broadcasts, b) {
		b.expect()
		batch.broadcasts = append(batch.broadcasts, b)
	}
	s.outbox.filled.Signal()
}

// writeQueued is the only writer of messages, so they never interleave. It returns when the
// connection has ended, and reports whether all that was queued has been written.
func (s *librarySocket) writeQueued() (allWritten bool) {
	var batch writeBatch
	var err error
	for s.takeBatch(&batch) {
		for _, b := range batch.broadcasts {
			b.begin()
		}
		start := 0
		for _, end := range batch.ends {
			// On a failure it is the reader that ends the connection, once it has delivered the peer's last messages.
			if err == nil {
				err = s.writeMessage(batch.data[start:end])
			}
			s.conn.backlog.Add(int64(start - end))
			start = end
		}
		s.conn.mu.Lock()
		s.outbox.writing = false
		s.conn.mu.Unlock()
		for _, b := range batch.broadcasts {
			b.finish()
		}
		batch.reset()
	}
	return err == nil
}

// takeBatch waits for messages and swaps them for an empty batch. It reports false when no more will come.
func (s *librarySocket) takeBatch(empty *writeBatch) bool {
	c, o := s.conn, &s.outbox
	c.mu.Lock()
	defer c.mu.Unlock()
	for len(o.queued.ends) == 0 && c.ended == "" {
		o.filled.Wait()
	}
	o.queued, *empty = *empty, o.queued
	o.writing = len(empty.ends) > 0
	return o.writing
}
