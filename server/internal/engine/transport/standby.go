package transport

// On the tuned path the library is needed for the hello, and seldom again before the end. Its two
// goroutines and its buffers would be a third of a player's memory, so it is dismissed whenever it
// is between messages, and a new one is called for the next frame that sift does not know.

// dismissLibrary is the reader's, after a message. If it reports true, the reader's work is over.
func (c *Conn) dismissLibrary() bool {
	w, last := c.wire, c.link.library
	if w == nil {
		return false
	}
	w.reading.Lock()
	w.keep(w.sift(w.pending))
	idle := w.owed == 0 && !w.failed && c.wantsMessage()
	if idle {
		c.link.library = nil
		w.park(true)
	}
	w.reading.Unlock()
	if idle {
		last.dismiss()
	}
	return idle
}

// wake has the library look at the wire, and calls a new one if there is none. It needs reading.
func (w *wire) wake() {
	w.park(false)
	w.fed.Signal()
	if c := w.conn; c.link.library == nil {
		c.link.reopen()
		c.reader.Go(c.read)
	}
}

// keepLibrary is for a connection that has ended, whose library says goodbye and is not dismissed again.
func (w *wire) keepLibrary() {
	w.reading.Lock()
	defer w.reading.Unlock()
	if w.conn.link.library == nil {
		w.wake()
	}
}
