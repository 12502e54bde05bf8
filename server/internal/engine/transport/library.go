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
	"sync"
	"sync/atomic"
	"time"

	"nhooyr.io/websocket"

	"glimwick/shared/protocol"
)

// sendBuffer is the kernel's share of a backlog. Left alone it grows to megabytes, and hides a stalled reader.
const sendBuffer = 16 << 10

// Why a read failed, apart from a bad frame.
var (
	errClosed = errors.New("the peer closed the connection")
	errLost   = errors.New("the link broke")
)

// A librarySocket is the library's path: one goroutine reads and one writes. It is also the net.Conn
// that the library sees, and works round the library's faults in Read and Write.
//
// No call is given a context that can end, because the library would then drop the connection
// with no close frame. A deadline on the network connection is what ends a wait.
type librarySocket struct {
	net.Conn
	conn *Conn
	ws   *websocket.Conn
	// early is what the client sent straight after its request. The library has its own copy.
	early []byte

	reader     sync.WaitGroup
	readBuffer []byte
	outbox     outbox

	closing atomic.Bool // the last message has been written
	closed  atomic.Bool // and the close frame after it
}

// upgrade has the library do the handshake, for both paths. It answers the request, whether it fails or not.
func upgrade(w http.ResponseWriter, r *http.Request) (s *librarySocket, err error) {
	s = new(librarySocket)
	// Hub.Accept has checked the origin, by a rule that takes URLs and says what it refused.
	s.ws, err = websocket.Accept(hijacker{w, s}, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	return s, err
}

// hijacker puts the socket under the library, and follows Unwrap through middleware, as the library does not.
type hijacker struct {
	http.ResponseWriter
	socket *librarySocket
}

func (h hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	early, _ := buffers.Peek(buffers.Reader.Buffered()) // cannot fail: it is there
	h.socket.Conn, h.socket.early = conn, bytes.Clone(early)
	if tcp, ok := SocketOf(conn).(interface{ SetWriteBuffer(int) error }); ok {
		_ = tcp.SetWriteBuffer(sendBuffer) // without it a backlog only shows later
	}
	buffers.Writer.Reset(h.socket)
	return h.socket, buffers, nil
}

// start needs the Conn's mu.
func (s *librarySocket) start(c *Conn) {
	s.conn, s.early, s.readBuffer = c, nil, make([]byte, 256)
	s.outbox.filled.L = &c.mu
	// At its own limit the library would close before a goodbye could be sent. readMessage has the limit.
	s.ws.SetReadLimit(-1)
	s.reader.Go(s.readLoop)
	go s.writeLoop()
}

// discard frees the library's state and closes its connection, with no close frame.
func (s *librarySocket) discard() { _ = s.ws.CloseNow() } // fails only when it is closed already

// Read never returns io.EOF, which between two fragments the library takes for the end of the message.
func (s *librarySocket) Read(p []byte) (int, error) {
	n, err := s.Conn.Read(p)
	if err != nil && n == 0 {
		return 0, errLost
	}
	s.conn.limitBytes(n, s.conn.age())
	return n, nil
}

// Write drops whatever follows the close frame. The library answers the peer's answer with a second
// close frame, which a browser may report as a failure.
func (s *librarySocket) Write(p []byte) (int, error) {
	if s.closing.Load() {
		if s.closed.Load() {
			return len(p), nil
		}
		s.closed.Store(p[0] == finalBit|opClose) // only control frames are left, each written whole
	}
	return s.Conn.Write(p)
}

// poll has nothing to do, as readLoop fills the inbox.
func (*librarySocket) poll() {}

func (s *librarySocket) readLoop() {
	c := s.conn
	for c.awaitInboxSpace() {
		data, err := s.readMessage()
		switch {
		case err == nil:
			c.handleMessage(data, c.age())
		case errors.Is(err, errClosed):
			c.end(EndClosed, nil)
		case errors.Is(err, errLost):
			c.end(EndLost, nil)
		default:
			c.unreadable(err)
		}
	}
}

// readMessage returns the next message, which is valid until the next call.
func (s *librarySocket) readMessage() ([]byte, error) {
	kind, message, err := s.ws.Reader(context.Background())
	if err == nil && kind != websocket.MessageBinary {
		return nil, errText
	}
	size := 0
	for err == nil {
		if size == len(s.readBuffer) {
			s.readBuffer = append(s.readBuffer, make([]byte, size)...)
		}
		var n int
		n, err = message.Read(s.readBuffer[size:])
		size += n
		if size > protocol.MaxClientBytes {
			return nil, errTooLarge
		}
	}
	var failure *net.OpError
	switch {
	case errors.Is(err, io.EOF):
		return s.readBuffer[:size], nil
	case websocket.CloseStatus(err) != -1:
		return nil, errClosed
	case errors.Is(err, errLost), errors.Is(err, net.ErrClosed), errors.Is(err, context.DeadlineExceeded), errors.As(err, &failure):
		return nil, errLost
	}
	return nil, fmt.Errorf("%w: %w", errBadFrame, err)
}

// writeLoop writes until the connection has ended, then says goodbye and releases it.
func (s *librarySocket) writeLoop() {
	c := s.conn
	allWritten := s.writeQueued()
	if allWritten && c.goodbye != nil {
		s.sayGoodbye(c.goodbye)
	}
	s.discard()
	s.reader.Wait()
	c.released()
}

// writeMessage counts the message if it is written.
func (s *librarySocket) writeMessage(message []byte) error {
	err := s.ws.Write(context.Background(), websocket.MessageBinary, message)
	if err == nil {
		s.conn.hub.out.count(len(message))
	}
	return err
}

// sayGoodbye ends with a close frame, and reads on until the peer's. Closing with bytes unread would
// reset the connection, and the peer could lose its goodbye. The frame has the reason's name and
// not the goodbye's text, since one of over 123 bytes is not sent at all.
func (s *librarySocket) sayGoodbye(goodbye *protocol.Goodbye) {
	if err := s.writeMessage(protocol.Encode(goodbye)); err != nil {
		return
	}
	s.closing.Store(true)
	_ = s.ws.Close(protocol.CloseCodeBase+websocket.StatusCode(goodbye.Reason), goodbye.Reason.String()) // it is released either way
}

// ping returns when readLoop has read the pong.
func (s *librarySocket) ping() {
	c := s.conn
	sent := c.age()
	c.pinged(sent)
	// A ping fails when the connection is gone, or when a write to a full socket has kept it waiting.
	if err := s.ws.Ping(context.Background()); err == nil {
		c.ponged(sent, c.age())
	}
	c.resetIfOpen(c.pingTimer, c.hub.config.PingEvery)
}

func (s *librarySocket) beginClose(timeout time.Duration) {
	_ = s.SetDeadline(time.Now().Add(timeout)) // fails only when it is closed already
	s.outbox.filled.Signal()
}

// release fails whatever the two goroutines wait for, and writeLoop does the rest.
func (s *librarySocket) release() (wasOpen bool) { return SocketOf(s.Conn).Close() == nil }

// prefetch has nothing to do, as the goroutines of this path do its reading and writing.
func (*librarySocket) prefetch() {}
