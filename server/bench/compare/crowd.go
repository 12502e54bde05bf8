//go:build linux

package main

import (
	"errors"
	"slices"
	"sync"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"glimwick/server/internal/engine/prefetch"
)

const (
	// Each player has its turn once in a period, in one of its slots, so that input arrives evenly as people's does.
	slots    = 25
	slotTime = period / slots
	// seatsAtOnce is how many of a slot's seats are played together.
	seatsAtOnce = 16
)

// A player speaks one server's protocol over a rawConn.
type player interface {
	// receive takes one message and returns the frames in it, or errDrained.
	receive() (frames int, err error)
	// send sends one period's input.
	send(now time.Time) error
	// prefetch asks for the memory that the other two will touch.
	prefetch()
}

type seat struct {
	player
	rawConn   *rawConn
	slot      int
	lastFrame time.Time
	// A timed seat is read as soon as a frame has come, so its waits are exact. The first of each room is one.
	timed   bool
	dropped bool
}

// A crowd is the load: one goroutine that plays every seat. To cost less than any server, it does as the floor does: in its
// turn a seat is read once and then written, while the socket is in the cache. Only the timed seats are in an epoll set, which
// is looked at once in each slot and never waited for, so that no server pays for waking the crowd.
type crowd struct {
	epoll int
	done  sync.WaitGroup

	// mu guards the rest, and the players.
	mu       sync.Mutex
	seats    map[int32]*seat // by descriptor
	bySlot   [slots][]*seat
	nextSlot int
	tally    tally
	// A muted crowd sends nothing, and a paused one reads nothing either.
	muted, paused, closed bool
	// lost is why the first player was lost.
	lost error
}

func newCrowd() (*crowd, error) {
	epoll, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return nil, err
	}
	c := &crowd{epoll: epoll, seats: map[int32]*seat{}}
	c.done.Go(c.run)
	return c, nil
}

// with runs a function between two of the crowd's passes.
func (c *crowd) with(f func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	f()
}

func (c *crowd) add(s *seat) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	s.slot, s.lastFrame, c.nextSlot = c.nextSlot, time.Now(), (c.nextSlot+1)%slots
	c.seats[int32(s.rawConn.fd)], c.bySlot[s.slot] = s, append(c.bySlot[s.slot], s)
	if !s.timed {
		return nil
	}
	return unix.EpollCtl(c.epoll, unix.EPOLL_CTL_ADD, s.rawConn.fd, &unix.EpollEvent{Events: unix.EPOLLIN | unix.EPOLLET, Fd: int32(s.rawConn.fd)})
}

// drop needs the lock. It does nothing to a seat that has been dropped already.
func (c *crowd) drop(s *seat) {
	if !s.dropped {
		s.dropped = true
		delete(c.seats, int32(s.rawConn.fd))
		c.bySlot[s.slot] = slices.DeleteFunc(slices.Clone(c.bySlot[s.slot]), func(other *seat) bool { return other == s })
		s.rawConn.Close()
	}
}

func (c *crowd) lose(s *seat, cause error) {
	c.drop(s)
	if c.lost == nil {
		c.lost = cause
	}
}

func (c *crowd) close() {
	c.with(func() { c.closed = true })
	c.done.Wait()
	for _, s := range c.seats {
		s.rawConn.Close()
	}
	unix.Close(c.epoll)
}

func (c *crowd) run() {
	events := make([]unix.EpollEvent, 512)
	start, turn := time.Now(), 0
	for {
		c.mu.Lock()
		if c.closed {
			c.mu.Unlock()
			return
		}
		// Turns that are over a period late are given up, and the tally shows the input that was not offered.
		due := int(time.Since(start) / slotTime)
		if c.paused {
			turn = due + slots
		} else {
			for turn = max(turn, due-slots); turn <= due; turn++ {
				c.receiveTimed(events)
				c.playSlot(turn % slots)
			}
		}
		c.mu.Unlock()
		if wait := time.Duration(turn)*slotTime - time.Since(start); wait > 0 {
			// Like all of the crowd's calls, it is raw: after any other, the scheduler's monitor looks in every 20 µs. Waking early does no harm.
			length := unix.NsecToTimespec(int64(wait))
			_, _, _ = unix.RawSyscall(unix.SYS_NANOSLEEP, uintptr(unsafe.Pointer(&length)), 0, 0)
		}
	}
}

// playSlot takes a few seats at a time: it asks for their memory, reads them, and writes them.
func (c *crowd) playSlot(slot int) {
	for seats := range slices.Chunk(c.bySlot[slot], seatsAtOnce) {
		for _, s := range seats {
			prefetch.Value(s.rawConn)
			s.prefetch()
		}
		now := time.Now()
		for _, s := range seats {
			if !s.timed {
				c.receive(s, now)
			}
		}
		for _, s := range seats {
			c.send(s, now)
		}
	}
}

func (c *crowd) send(s *seat, now time.Time) {
	if c.muted || s.dropped {
		return
	}
	c.tally.inputs++
	if err := s.send(now); err != nil {
		c.lose(s, err)
	}
}

func (c *crowd) receiveTimed(events []unix.EpollEvent) {
	n, _, errno := unix.RawSyscall6(unix.SYS_EPOLL_PWAIT, uintptr(c.epoll), uintptr(unsafe.Pointer(&events[0])), uintptr(len(events)), 0, 0, 0)
	if errno != 0 { // a signal came, and the next slot finds them
		return
	}
	now := time.Now()
	for _, event := range events[:n] {
		c.receive(c.seats[event.Fd], now)
	}
}

// receive takes all that has arrived for a seat.
func (c *crowd) receive(s *seat, now time.Time) {
	s.rawConn.ready = true
	for {
		frames, err := s.receive()
		if err != nil {
			if !errors.Is(err, errDrained) {
				c.lose(s, err)
			}
			return
		}
		for range frames {
			c.tally.addFrame(now.Sub(s.lastFrame), s.timed)
			s.lastFrame = now
		}
	}
}

// takeTally returns what has been counted since the last call.
func (c *crowd) takeTally() (t tally, lost error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	t, c.tally = c.tally, tally{}
	now := time.Now()
	for _, s := range c.seats {
		t.bytesIn, t.bytesOut = t.bytesIn+s.rawConn.bytesIn, t.bytesOut+s.rawConn.bytesOut
		s.rawConn.bytesIn, s.rawConn.bytesOut = 0, 0
		t.addOpenWait(now.Sub(s.lastFrame))
	}
	return t, c.lost
}
