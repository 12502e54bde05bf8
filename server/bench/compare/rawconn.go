//go:build linux

package main

import (
	"errors"
	"io"
	"net"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

var errDrained = errors.New("nothing more has arrived")

// A rawConn is a connection that Go's runtime knows nothing of, and that never blocks. It goes under a
// transport.Peer, which needs only Read and Write.
type rawConn struct {
	net.Conn
	fd int
	// ready is true from an epoll event until a read comes up short, so that no read is made in vain.
	ready             bool
	bytesIn, bytesOut int
}

// detach takes a TCP connection away from the runtime.
func detach(conn net.Conn) (*rawConn, error) {
	defer conn.Close()
	raw, err := conn.(*net.TCPConn).SyscallConn()
	if err != nil {
		return nil, err
	}
	w := &rawConn{}
	controlErr := raw.Control(func(fd uintptr) { w.fd, err = unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0) })
	return w, errors.Join(controlErr, err)
}

// transfer is read or write, without telling the scheduler.
func transfer(call uintptr, fd int, data []byte) (int, syscall.Errno) {
	n, _, errno := syscall.RawSyscall(call, uintptr(fd), uintptr(unsafe.Pointer(unsafe.SliceData(data))), uintptr(len(data)))
	return int(n), errno
}

func (w *rawConn) Read(into []byte) (int, error) {
	if !w.ready {
		return 0, errDrained
	}
	n, errno := transfer(syscall.SYS_READ, w.fd, into)
	w.ready = n == len(into)
	switch {
	case errno == syscall.EAGAIN:
		return 0, errDrained
	case errno != 0:
		return 0, errno
	case n == 0:
		return 0, io.EOF
	}
	w.bytesIn += n
	return n, nil
}

// Write fails on a full buffer, which holds minutes of input.
func (w *rawConn) Write(data []byte) (int, error) {
	n, errno := transfer(syscall.SYS_WRITE, w.fd, data)
	if errno != 0 {
		return 0, errno
	}
	w.bytesOut += n
	if n < len(data) {
		return n, io.ErrShortWrite
	}
	return n, nil
}

// Close resets the connection, which then holds no port for a minute.
func (w *rawConn) Close() error {
	return errors.Join(unix.SetsockoptLinger(w.fd, unix.SOL_SOCKET, unix.SO_LINGER, &unix.Linger{Onoff: 1}), unix.Close(w.fd))
}
