//go:build linux

package main

import (
	"errors"
	"slices"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// Each player sends once in a period, in one of its slots, so that input arrives evenly as people's does.
	slots    = 25
	slotTime = period / slots
)

// A player speaks one server's protocol over a rawConn.
type player interface {
	// receive takes one message and returns the frames in it, or errDrained.
	receive() (frames int, err error)
	// send sends one period's input.
	send(now time.Time) error
}

type seat struct {
	player
	rawConn   *rawConn
	slot      int
	lastFrame time.Time
}

// A crowd is the load: one goroutine that plays every seat. It never waits in epoll, but looks
// once in each slot, so that no server pays for waking it.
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
	return unix.EpollCtl(c.epoll, unix.EPOLL_CTL_ADD, s.rawConn.fd, &unix.EpollEvent{Events: unix.EPOLLIN | unix.EPOLLET, Fd: int32(s.rawConn.fd)})
}

// drop needs the lock. It does nothing to a seat that has been dropped already.
func (c *crowd) drop(s *seat) {
	if fd := int32(s.rawConn.fd); c.seats[fd] == s {
		delete(c.seats, fd)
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
			c.receiveAll(events)
			for turn = max(turn, due-slots); turn <= due; turn++ {
				if !c.muted {
					c.sendSlot(turn % slots)
				}
			}
		}
		c.mu.Unlock()
		if wait := time.Duration(turn)*slotTime - time.Since(start); wait > 0 {
			_ = unix.Nanosleep(new(unix.NsecToTimespec(int64(wait))), nil) // waking early does no harm
		}
	}
}

func (c *crowd) sendSlot(slot int) {
	now := time.Now()
	for _, s := range c.bySlot[slot] {
		c.tally.inputs++
		if err := s.send(now); err != nil {
			c.lose(s, err)
		}
	}
}

// receiveAll reads whatever has arrived, but lets input have its turn after one round of the seats.
func (c *crowd) receiveAll(events []unix.EpollEvent) {
	for left, n := len(c.seats), len(events); left > 0 && n == len(events); left -= n {
		n, _ = unix.EpollWait(c.epoll, events, 0)
		now := time.Now()
		for _, event := range events[:max(n, 0)] {
			c.receive(c.seats[event.Fd], now)
		}
	}
}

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
			c.tally.addFrame(now.Sub(s.lastFrame))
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
