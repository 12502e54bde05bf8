package transport

import (
	"errors"
	"io"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A poller holds the tuned sockets' descriptors. They are taken away from Go's own poller, which would
// wake a thread for every packet. The few that cannot wait for a tick are watched by one goroutine,
// which lives for as long as there are sockets.
type poller struct {
	mu      sync.Mutex
	sockets []atomic.Pointer[tunedSocket] // by descriptor; replaced when it grows, so a copy can be read with no lock
	count   int
	epoll   *os.File
	fd      int // epoll's
}

// adopt returns a tuned socket on a duplicate of conn's descriptor, and the caller must close SocketOf(conn). early is
// what has been read from it already. It returns nil for a connection that is neither a socket nor from
// Handshakes.Listen, or when descriptors have run out.
func (p *poller) adopt(c *Conn, conn net.Conn, early []byte) socket {
	secure, conn := splitTLS(conn)
	fd, err := duplicate(conn)
	if err != nil {
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.count == 0 {
		if err := p.start(); err != nil {
			unix.Close(fd)
			return nil
		}
	}
	if fd >= len(p.sockets) {
		grown := make([]atomic.Pointer[tunedSocket], 2*fd+1)
		for i := range p.sockets {
			grown[i].Store(p.sockets[i].Load())
		}
		p.sockets = grown
	}
	if secure.tls != nil {
		secure.records.detached = true
	}
	s := &tunedSocket{conn: c, unparsed: early, secure: secure, descriptor: descriptor{poller: p, fd: fd, epoll: p.fd}}
	p.sockets[fd].Store(s)
	p.count++
	return s
}

func duplicate(conn net.Conn) (fd int, err error) {
	plain, ok := conn.(syscall.Conn)
	if !ok {
		return 0, errors.ErrUnsupported
	}
	raw, err := plain.SyscallConn()
	if err != nil {
		return 0, err
	}
	controlErr := raw.Control(func(own uintptr) { fd, err = unix.FcntlInt(own, unix.F_DUPFD_CLOEXEC, 0) })
	return fd, errors.Join(controlErr, err)
}

func (p *poller) table() []atomic.Pointer[tunedSocket] {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.sockets
}

func (p *poller) start() (err error) {
	p.fd, err = unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return err
	}
	_ = unix.SetNonblock(p.fd, true) // cannot fail on a new descriptor; it makes Go's poller take it
	p.epoll = os.NewFile(uintptr(p.fd), "epoll")
	raw, _ := p.epoll.SyscallConn() // fails only for a nil file
	go p.watch(raw)
	return nil
}

// watch returns when the epoll file is closed. An event for a descriptor that has since been
// reused does no harm: the new socket finds nothing to read, or finds it early.
func (p *poller) watch(epoll syscall.RawConn) {
	var events [128]unix.EpollEvent
	n := 0
	ready := func(fd uintptr) bool {
		found, _, errno := unix.RawSyscall6(unix.SYS_EPOLL_PWAIT, fd, uintptr(unsafe.Pointer(&events)), uintptr(len(events)), 0, 0, 0)
		n, _ = syscallResult(found, errno) // with no wait and a descriptor that is open, it cannot fail
		return n > 0
	}
	for epoll.Read(ready) == nil {
		sockets := p.table()
		for _, event := range events[:n] {
			if s := sockets[event.Fd].Load(); s != nil {
				s.flush()
				s.poll()
			}
		}
	}
}

// A descriptor is a socket that never blocks: read and write return 0 and no error when they would have
// had to wait. The Conn's mu is held for every call. Once it is closed, its number may be another connection's.
type descriptor struct {
	poller    *poller
	fd, epoll int
	watched   uint32
	closed    bool
}

func (d *descriptor) read(p []byte) (int, error) {
	n, _, errno := unix.RawSyscall6(unix.SYS_RECVFROM, uintptr(d.fd), uintptr(unsafe.Pointer(&p[0])), uintptr(len(p)), 0, 0, 0)
	if n == 0 {
		return 0, io.EOF
	}
	return syscallResult(n, errno)
}

func (d *descriptor) write(p []byte) (int, error) {
	n, _, errno := unix.RawSyscall6(unix.SYS_SENDTO, uintptr(d.fd), uintptr(unsafe.Pointer(unsafe.SliceData(p))), uintptr(len(p)), unix.MSG_NOSIGNAL, 0, 0)
	return syscallResult(n, errno)
}

// syscallResult reads the result of a call that cannot block. Such a call is made raw, since the
// scheduler would otherwise wake its monitor, and might hand the processor to another thread in the middle of a tick.
func syscallResult(n uintptr, errno syscall.Errno) (int, error) {
	switch errno {
	case 0:
		return int(n), nil
	case unix.EAGAIN, unix.EINTR:
		return 0, nil
	}
	return 0, errno
}

// watch says for which events the poller's goroutine is to call the socket's poll and flush.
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
	_, err := syscallResult(0, errno)
	return err
}

// close clears the table's entry before it frees the number, which the kernel may hand out again at once.
func (d *descriptor) close() {
	_ = d.watch(false, false) // closing does as much, unless a child process is starting and holds a copy
	d.closed = true
	p := d.poller
	p.mu.Lock()
	p.sockets[d.fd].Store(nil)
	p.count--
	if p.count == 0 {
		p.epoll.Close()
	}
	p.mu.Unlock()
	unix.Close(d.fd)
}
