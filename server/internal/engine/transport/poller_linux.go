package transport

import (
	"io"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A poller holds the wires' descriptors. They are taken away from Go's own poller, which would
// wake a thread for every packet. The few that cannot wait for a tick are watched by one goroutine,
// which lives for as long as there are wires.
type poller struct {
	mu    sync.Mutex
	wires []atomic.Pointer[wire] // by descriptor; replaced when it grows, so a copy can be read with no lock
	count int
	epoll *os.File
	fd    int // epoll's
}

// adopt takes a connection over and closes it. It returns nil for one that is more than a socket,
// as under TLS, or when descriptors have run out; the library can still have that.
func (p *poller) adopt(conn net.Conn) *wire {
	plain, ok := conn.(syscall.Conn)
	if !ok {
		return nil
	}
	raw, err := plain.SyscallConn()
	fd := -1
	if err != nil || raw.Control(func(own uintptr) { fd, err = unix.FcntlInt(own, unix.F_DUPFD_CLOEXEC, 0) }) != nil || err != nil {
		return nil
	}

	p.mu.Lock()
	defer p.mu.Unlock()
	if p.count == 0 && p.start() != nil {
		unix.Close(fd)
		return nil
	}
	conn.Close()
	both := &struct { // one object, as for a Conn
		descriptor descriptor
		wire       wire
	}{descriptor: descriptor{poller: p, fd: fd, epoll: p.fd}}
	w := &both.wire
	w.Conn, w.socket = conn, &both.descriptor
	w.fed.L, w.moved.L = &w.reading, &w.mu
	if fd >= len(p.wires) {
		grown := make([]atomic.Pointer[wire], 2*fd+1)
		for i := range p.wires {
			grown[i].Store(p.wires[i].Load())
		}
		p.wires = grown
	}
	p.wires[fd].Store(w)
	p.count++
	return w
}

func (p *poller) table() []atomic.Pointer[wire] {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.wires
}

func (p *poller) start() (err error) {
	if p.fd, err = unix.EpollCreate1(unix.EPOLL_CLOEXEC); err != nil {
		return err
	}
	_ = unix.SetNonblock(p.fd, true) // cannot fail on a new descriptor; it makes Go's poller take it
	p.epoll = os.NewFile(uintptr(p.fd), "epoll")
	raw, _ := p.epoll.SyscallConn() // fails only for a nil file
	go p.watch(raw)
	return nil
}

// watch returns when the epoll file is closed. An event for a descriptor that has since been
// reused does no harm: the new wire finds nothing to read, or finds it early.
func (p *poller) watch(epoll syscall.RawConn) {
	var events [128]unix.EpollEvent
	n := 0
	ready := func(fd uintptr) bool {
		found, _, errno := unix.RawSyscall6(unix.SYS_EPOLL_PWAIT, fd, uintptr(unsafe.Pointer(&events)), uintptr(len(events)), 0, 0, 0)
		n, _ = outcome(found, errno) // with no wait and a descriptor that is open, it cannot fail
		return n > 0
	}
	for epoll.Read(ready) == nil {
		wires := p.table()
		for _, event := range events[:n] {
			if w := wires[event.Fd].Load(); w != nil {
				w.drain()
				w.pull()
			}
		}
	}
}

// A descriptor is a rawSocket. Its wire's lock is held for every call.
type descriptor struct {
	poller    *poller
	fd, epoll int
	watched   uint32
}

func (d *descriptor) receive(p []byte) (int, error) {
	n, _, errno := unix.RawSyscall6(unix.SYS_RECVFROM, uintptr(d.fd), uintptr(unsafe.Pointer(&p[0])), uintptr(len(p)), 0, 0, 0)
	if n == 0 {
		return 0, io.EOF
	}
	return outcome(n, errno)
}

func (d *descriptor) send(p []byte) (int, error) {
	n, _, errno := unix.RawSyscall6(unix.SYS_SENDTO, uintptr(d.fd), uintptr(unsafe.Pointer(&p[0])), uintptr(len(p)), unix.MSG_NOSIGNAL, 0, 0)
	return outcome(n, errno)
}

// outcome reads the result of a call that cannot block. Such a call is made raw, since the
// scheduler would otherwise wake its monitor, and might hand the processor to another thread in the middle of a tick.
func outcome(n uintptr, errno syscall.Errno) (int, error) {
	switch errno {
	case 0:
		return int(n), nil
	case unix.EAGAIN, unix.EINTR:
		return 0, nil
	}
	return 0, errno
}

func (d *descriptor) watch(readable, writable bool) error {
	event, change := unix.EpollEvent{Fd: int32(d.fd)}, unix.EPOLL_CTL_MOD
	if readable {
		event.Events |= unix.EPOLLIN
	}
	if writable {
		event.Events |= unix.EPOLLOUT
	}
	switch {
	case event.Events == d.watched:
		return nil
	case event.Events == 0:
		change = unix.EPOLL_CTL_DEL
	case d.watched == 0:
		change = unix.EPOLL_CTL_ADD
	}
	d.watched = event.Events
	_, _, errno := unix.RawSyscall6(unix.SYS_EPOLL_CTL, uintptr(d.epoll), uintptr(change), uintptr(d.fd), uintptr(unsafe.Pointer(&event)), 0, 0)
	_, err := outcome(0, errno)
	return err
}

// close gives up the place in the table before the number, which the kernel may hand out again at once.
func (d *descriptor) close() error {
	_ = d.watch(false, false) // closing does as much, unless a child process is starting and holds a copy
	p := d.poller
	p.mu.Lock()
	p.wires[d.fd].Store(nil)
	if p.count--; p.count == 0 {
		p.epoll.Close()
	}
	p.mu.Unlock()
	return unix.Close(d.fd)
}
