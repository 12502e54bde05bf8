//go:build linux

package main

import (
	"context"
	"errors"
	"io"
	"net"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// errDrained is temporary, so that crypto/tls goes on after it.
var errDrained net.Error = drained{}

type drained struct{}

func (drained) Error() string   { return "nothing more has arrived" }
func (drained) Timeout() bool   { return true }
func (drained) Temporary() bool { return true }

// A rawConn goes under a player, and under its TLS if it has any. It is an ordinary connection for the greetings.
// Once it is detached, Go's runtime knows nothing of it, it never blocks, and it has only Read, Write and Close.
type rawConn struct {
	net.Conn
	detached bool
	fd       int
	// ready is true from the start of a turn until a read comes up short, so that no second read is made in vain.
	ready             bool
	bytesIn, bytesOut int
}

// dial connects to a host and port.
func (w *rawConn) dial(ctx context.Context, address string) (_ net.Conn, err error) {
	w.Conn, err = new(net.Dialer).DialContext(ctx, "tcp", address)
	return w, err
}

// seat detaches the connection, for the crowd to play.
func (w *rawConn) seat(p player) (*seat, error) {
	defer w.Conn.Close()
	raw, err := w.Conn.(*net.TCPConn).SyscallConn()
	if err != nil {
		return nil, err
	}
	controlErr := raw.Control(func(fd uintptr) { w.fd, err = unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0) })
	w.detached = true
	return &seat{player: p, rawConn: w}, errors.Join(controlErr, err)
}

// transfer is recvfrom or sendto, which cost less than read and write, without telling the scheduler.
func transfer(call uintptr, fd int, data []byte) (int, syscall.Errno) {
	n, _, errno := syscall.RawSyscall6(call, uintptr(fd), uintptr(unsafe.Pointer(unsafe.SliceData(data))), uintptr(len(data)), 0, 0, 0)
	return int(n), errno
}

func (w *rawConn) Read(into []byte) (int, error) {
	if !w.detached {
		return w.Conn.Read(into)
	}
	if !w.ready {
		return 0, errDrained
	}
	n, errno := transfer(unix.SYS_RECVFROM, w.fd, into)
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
	if !w.detached {
		return w.Conn.Write(data)
	}
	n, errno := transfer(unix.SYS_SENDTO, w.fd, data)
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
	if !w.detached {
		return w.Conn.Close()
	}
	return errors.Join(unix.SetsockoptLinger(w.fd, unix.SOL_SOCKET, unix.SO_LINGER, &unix.Linger{Onoff: 1}), unix.Close(w.fd))
}
