package transport

// This file puts a connection of ours between crypto/tls and the socket. Through it handshakes take
// turns (handshakes.go), and the tuned path takes the socket over (tls_linux.go).

import (
	"crypto/tls"
	"net"
	"runtime"
	"sync/atomic"
)

// Listen returns a listener that speaks TLS, whose WebSockets the tuned path can take. Its connections are
// *tls.Conn, so net/http runs their handshakes and serves HTTP/2 as usual. It adds to the config's callbacks,
// and then uses the config itself, so that session ticket keys may be set on it later.
func (h *Handshakes) Listen(inner net.Listener, config *tls.Config) net.Listener {
	config.GetConfigForClient = inTurn(h, config.GetConfigForClient)
	// A client that was asked to repeat its hello gave its turn up meanwhile, and needs another for the signature.
	config.GetCertificate = inTurn(h, config.GetCertificate)
	return tls.NewListener(recordListener{inner}, config)
}

// inTurn returns a callback of a tls.Config that waits for the handshake's turn, and then calls next, if there is one.
func inTurn[T any](h *Handshakes, next func(*tls.ClientHelloInfo) (*T, error)) func(*tls.ClientHelloInfo) (*T, error) {
	return func(hello *tls.ClientHelloInfo) (*T, error) {
		if conn, ours := hello.Conn.(*recordConn); ours && conn.turn.Load() == nil {
			turn, err := h.awaitTurn(hello.Context())
			if err != nil {
				return nil, err
			}
			conn.turn.Store(turn)
		}
		if next == nil {
			return nil, nil
		}
		return next(hello)
	}
}

type recordListener struct{ net.Listener }

func (l recordListener) Accept() (net.Conn, error) {
	// The last connection's goroutine reads its hello and joins the queue first. Otherwise a rush would make
	// thousands of them ready to run, all ahead of a tick that is preempted.
	runtime.Gosched()
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &recordConn{Conn: conn}, nil
}

// A recordConn is what a tls.Conn reads its records from, and writes them to. That is the socket, until the
// tuned path detaches it. From then on it is two slices, and the tuned path makes the system calls.
type recordConn struct {
	detached bool
	in, out  []byte

	net.Conn
	// turn is held while the handshake computes, which ends when it next uses the socket.
	turn atomic.Pointer[turn]
	// writeErr fails the later writes at once. Closing would otherwise wait 5 s to send a stalled peer an alert.
	writeErr error
}

func (c *recordConn) Read(p []byte) (int, error) {
	if !c.detached {
		c.endTurn()
		return c.Conn.Read(p)
	}
	if len(c.in) == 0 {
		return 0, errWouldBlock
	}
	n := copy(p, c.in)
	c.in = c.in[n:]
	return n, nil
}

// Write never fails once the socket is detached, since crypto/tls cannot go on after a write that did.
func (c *recordConn) Write(p []byte) (n int, err error) {
	if c.detached {
		c.out = append(c.out, p...)
		return len(p), nil
	}
	c.endTurn()
	if c.writeErr == nil {
		n, c.writeErr = c.Conn.Write(p)
	}
	return n, c.writeErr
}

func (c *recordConn) Close() error {
	c.endTurn()
	return c.Conn.Close()
}

func (c *recordConn) endTurn() {
	if turn := c.turn.Swap(nil); turn != nil {
		turn.end()
	}
}

// NetConn returns the socket, as the method of a tls.Conn does.
func (c *recordConn) NetConn() net.Conn { return c.Conn }

// SocketOf returns the connection at the bottom of conn, which is conn itself without TLS.
// It is what to close from another goroutine: a tls.Conn's Close writes an alert, which waits for the peer,
// or lands in the buffers of a tuned socket that has just taken the connection over.
func SocketOf(conn net.Conn) net.Conn {
	if layer, ok := conn.(interface{ NetConn() net.Conn }); ok {
		return SocketOf(layer.NetConn())
	}
	return conn
}

// errWouldBlock says that no more has arrived. It is temporary, so crypto/tls keeps the part of a record
// that it has, and goes on with it at the next read.
var errWouldBlock net.Error = wouldBlock{}

type wouldBlock struct{}

func (wouldBlock) Error() string   { return "no more bytes have arrived" }
func (wouldBlock) Timeout() bool   { return true }
func (wouldBlock) Temporary() bool { return true }
