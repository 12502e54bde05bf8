//go:build linux

package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"glimwick/server/internal/engine/prefetch"
)

// sizes are those of the floor's messages, in bytes.
type sizes struct{ frame, input int }

// serveFloor is the least that any server can do over TCP: for each connection and tick, one read
// and one write, by the same system calls as Glimwick's. It speaks to the benchmark as the peers do; see peers/clock.ts.
func serveFloor(frameSize int) error {
	listener, err := unix.Socket(unix.AF_INET, unix.SOCK_STREAM|unix.SOCK_NONBLOCK, 0)
	if err != nil {
		return err
	}
	err = errors.Join(
		unix.SetsockoptInt(listener, unix.IPPROTO_TCP, unix.TCP_NODELAY, 1), // connections inherit it
		unix.Bind(listener, &unix.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}}),
		unix.Listen(listener, unix.SOMAXCONN),
	)
	address, nameErr := unix.Getsockname(listener)
	if err := errors.Join(err, nameErr); err != nil {
		return err
	}
	f := &floor{listener: listener, frame: make([]byte, frameSize)}
	go f.run()
	fmt.Printf("127.0.0.1:%d\n", address.(*unix.SockaddrInet4).Port)
	for lines := bufio.NewScanner(os.Stdin); lines.Scan() && err == nil; {
		f.mu.Lock()
		err, f.log = json.NewEncoder(os.Stdout).Encode(f.log), tickLog{}
		f.mu.Unlock()
	}
	return err
}

type floor struct {
	listener    int
	connections []int
	frame       []byte
	input       [4096]byte

	mu  sync.Mutex
	log tickLog
}

func (f *floor) run() {
	start := time.Now()
	for slot := time.Duration(1); ; {
		time.Sleep(slot*period - time.Since(start))
		began := time.Now()
		f.tick()
		// As in Glimwick, a slot that came during a tick is run at once, and only earlier ones are skipped.
		took := time.Since(began)
		next := max(slot+1, time.Since(start)/period)
		f.mu.Lock()
		f.log.TickMs = append(f.log.TickMs, took.Seconds()*1000)
		if took > period || next > slot+1 {
			f.log.Overruns++
		}
		f.mu.Unlock()
		slot = next
	}
}

func (f *floor) tick() {
	for {
		fd, _, err := unix.Accept4(f.listener, unix.SOCK_NONBLOCK)
		if err != nil {
			break
		}
		f.connections = append(f.connections, fd)
	}
	// A room's reads and then its writes cost less than each connection's read and write by turns.
	open := f.connections[:0]
	for room := range slices.Chunk(f.connections, roomSize) {
		for _, fd := range room {
			_, _ = transfer(unix.SYS_RECVFROM, fd, f.input[:]) // the write notices an end
		}
		for _, fd := range room {
			if _, errno := transfer(unix.SYS_SENDTO, fd, f.frame); errno == 0 || errno == unix.EAGAIN {
				open = append(open, fd)
			} else {
				unix.Close(fd)
			}
		}
	}
	f.connections = open
}

func (c cores) startFloor(name string, size sizes) (*session, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	s, err := c.newSession(name, self, floorCommand, fmt.Sprint(size.frame))
	if err == nil {
		s.server = floorServer{logged{s.process}, size.frame, make([]byte, size.input), make([]byte, 16<<10)}
	}
	return s, err
}

type floorServer struct {
	logged
	frameSize      int
	input, scratch []byte
}

func (f floorServer) open(int) (func(int) (*seat, error), error) {
	return func(int) (*seat, error) {
		w := new(rawConn)
		if _, err := w.dial(context.Background(), f.address); err != nil {
			return nil, err
		}
		return w.seat(&floorPlayer{server: &f, rawConn: w})
	}, nil
}

// A floorPlayer tells frames by their size, as they have no header.
type floorPlayer struct {
	server  *floorServer
	rawConn *rawConn
	part    int
}

func (p *floorPlayer) prefetch() { prefetch.Value(p) }

func (p *floorPlayer) receive() (frames int, err error) {
	n, err := p.rawConn.Read(p.server.scratch)
	frames, p.part = (p.part+n)/p.server.frameSize, (p.part+n)%p.server.frameSize
	return frames, err
}

func (p *floorPlayer) send(time.Time) error {
	_, err := p.rawConn.Write(p.server.input)
	return err
}
