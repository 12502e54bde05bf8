//nolint:staticcheck // The project uses the WebSocket library by its old path, where every name is marked deprecated. Only this file does.
package transport

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"sync/atomic"

	"nhooyr.io/websocket"

	"glimwick/shared/protocol"
)

const (
	// sendBuffer is the kernel's share of a backlog. Left alone it grows to megabytes, and hides a stalled reader.
	sendBuffer = 16 << 10
	// controlBuffer is the library's on the tuned path. A control frame fits, so that it is written in one piece.
	controlBuffer = 128
)

// Why a read failed, apart from a breach of the WebSocket protocol.
var (
	errClosed   = errors.New("the peer closed the connection")
	errLost     = errors.New("the link broke")
	errText     = errors.New("a text message, where only binary ones are allowed")
	errTooLarge = fmt.Errorf("a message of more than %d bytes", protocol.MaxClientBytes)
)

// A link is one accepted WebSocket: the library on top, and the network connection under it, which
// the library reaches through Read and Write here. All that the library needs working around is in this file.
//
// No call is given a context that can end, because the library would then drop the connection
// with no close frame. A deadline on the network connection is what ends a wait.
type link struct {
	net.Conn
	wire    *wire          // the same as Conn on the tuned path, and otherwise nil
	library *library       // nil while the tuned path has no need of one; see standby.go
	meter   func(size int) // told of all bytes that are read

	closing atomic.Bool // the last message has been written
	closed  atomic.Bool // and the close frame after it
}

// A library is the WebSocket library's state, and the connection that it sees.
type library struct {
	*link
	ws        *websocket.Conn
	buffer    []byte // the reader's
	dismissed atomic.Bool
}

// Close leaves the link open when it is only the library that goes.
func (b *library) Close() error {
	if b.dismissed.Load() {
		return nil
	}
	return b.link.Close()
}

func (b *library) dismiss() {
	b.dismissed.Store(true)
	_ = b.ws.CloseNow() // it is released either way
}

// upgrade answers the request, whether it fails or not. With no poller, the library has the whole path.
func upgrade(w http.ResponseWriter, r *http.Request, p *poller) (*link, error) {
	l := new(link)
	return l, l.accept(hijacker{w, l, p}, r)
}

func (l *link) accept(w http.ResponseWriter, r *http.Request) (err error) {
	b := &library{link: l, buffer: make([]byte, 256)}
	l.library = b
	// Accept has checked the origin, by a rule that takes URLs and says what it refused.
	if b.ws, err = websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true}); err == nil {
		// At its own limit the library would close before a goodbye could be sent. receive has the limit.
		b.ws.SetReadLimit(-1)
	}
	return err
}

// reopen puts a new library on a tuned link. A handshake is the only way to get one, so it has one with nobody.
func (l *link) reopen() { _ = l.accept(nobody{l}, nobodysRequest) } // which cannot fail

var nobodysRequest = &http.Request{Method: http.MethodGet, ProtoMajor: 1, ProtoMinor: 1, Header: http.Header{
	"Upgrade": {"websocket"}, "Connection": {"Upgrade"}, "Sec-Websocket-Version": {"13"}, "Sec-Websocket-Key": {"AAAAAAAAAAAAAAAAAAAAAA=="},
}}

type nobody struct{ link *link }

func (nobody) Header() http.Header         { return http.Header{} }
func (nobody) WriteHeader(int)             {}
func (nobody) Write(p []byte) (int, error) { return len(p), nil }

func (n nobody) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	l := n.link
	return l.library, bufio.NewReadWriter(bufio.NewReaderSize(l, controlBuffer), bufio.NewWriterSize(l, controlBuffer)), nil
}

// hijacker slips the link under the library, and follows Unwrap through middleware, as the library does not.
type hijacker struct {
	http.ResponseWriter
	link   *link
	poller *poller
}

func (h hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	h.link.Conn = conn
	if secure, ok := conn.(interface{ NetConn() net.Conn }); ok {
		conn = secure.NetConn()
	}
	if tcp, ok := conn.(interface{ SetWriteBuffer(int) error }); ok {
		_ = tcp.SetWriteBuffer(sendBuffer) // without it a backlog only shows later
	}
	if h.poller != nil {
		h.link.wire = h.poller.adopt(h.link.Conn)
	}
	if w := h.link.wire; w != nil {
		early, _ := buffers.Peek(buffers.Reader.Buffered()) // cannot fail: it is there
		w.pending = bytes.Clone(early)
		h.link.Conn = w
		return nobody{h.link}.Hijack()
	}
	buffers.Writer.Reset(h.link)
	return h.link.library, buffers, nil
}

// Read never returns io.EOF, which between two fragments the library takes for the end of the message.
func (l *link) Read(p []byte) (int, error) {
	n, err := l.Conn.Read(p)
	if err != nil && n == 0 {
		return 0, errLost
	}
	l.meter(n)
	return n, nil
}

// Write drops whatever follows the close frame. The library answers the peer's answer with a second
// close frame, which a browser may report as a failure.
func (l *link) Write(p []byte) (int, error) {
	if l.closing.Load() {
		if l.closed.Load() {
			return len(p), nil
		}
		l.closed.Store(p[0] == finalBit|opClose) // only control frames are left, each written whole
	}
	return l.Conn.Write(p)
}

// receive returns the next message, which is valid until the next call.
func (l *link) receive() ([]byte, error) {
	kind, message, err := l.library.ws.Reader(context.Background())
	if err == nil && kind != websocket.MessageBinary {
		return nil, errText
	}
	size, buffer := 0, l.library.buffer
	for err == nil {
		if size == len(buffer) {
			buffer = append(buffer, make([]byte, size)...)
			l.library.buffer = buffer
		}
		var n int
		n, err = message.Read(buffer[size:])
		if size += n; size > protocol.MaxClientBytes {
			return nil, errTooLarge
		}
	}
	var failure *net.OpError
	switch {
	case errors.Is(err, io.EOF):
		return buffer[:size], nil
	case websocket.CloseStatus(err) != -1:
		return nil, errClosed
	case errors.Is(err, net.ErrClosed), errors.Is(err, context.DeadlineExceeded), errors.As(err, &failure):
		return nil, errLost
	}
	return nil, err
}

func (l *link) send(message []byte) error {
	return l.library.ws.Write(context.Background(), websocket.MessageBinary, message)
}

// ping returns when the pong has been read, which needs a receive to be under way.
func (l *link) ping() error { return l.library.ws.Ping(context.Background()) }

// closeWith sends a close frame and reads on until the peer's. Closing with bytes unread would
// reset the connection, and the peer could lose its goodbye. The frame has the reason's name and
// not the goodbye's text, since one of over 123 bytes is not sent at all.
func (l *link) closeWith(reason protocol.Reason) {
	l.closing.Store(true)
	_ = l.library.ws.Close(protocol.CloseCodeBase+websocket.StatusCode(reason), reason.String()) // it is released either way
}

func (l *link) release() { _ = l.library.ws.CloseNow() } // fails only when it has been released before
