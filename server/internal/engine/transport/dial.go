package transport

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"crypto/tls"
	"encoding/base64"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"time"
)

// A StatusError is a server's refusal of an HTTP request, such as a handshake.
type StatusError struct {
	StatusCode int
	// Body is the start of the answer's body.
	Body string
}

func (e *StatusError) Error() string {
	return fmt.Sprintf("the server answered %d %s: %q", e.StatusCode, http.StatusText(e.StatusCode), e.Body)
}

// Dial opens a WebSocket to an http or https URL, with any extra headers. ctx bounds only the opening.
func Dial(ctx context.Context, url string, header http.Header) (*Peer, error) {
	return Dialer{}.Dial(ctx, url, header)
}

// A Dialer is how a WebSocket is opened. Its fields may be nil.
type Dialer struct {
	// TLS is for an https URL: whom to trust, and where to keep sessions.
	TLS *tls.Config
	// Connect makes the TCP connection to a host and port.
	Connect func(ctx context.Context, address string) (net.Conn, error)
}

// connect returns the connection for a URL. Its TLS handshake, if it has one, comes with the first write.
func (d Dialer) connect(ctx context.Context, to *url.URL) (conn net.Conn, err error) {
	port, known := map[string]string{"http": "80", "https": "443"}[to.Scheme]
	if !known {
		return nil, fmt.Errorf("%q is not an http or https URL", to)
	}
	address := net.JoinHostPort(to.Hostname(), cmp.Or(to.Port(), port))
	if d.Connect != nil {
		conn, err = d.Connect(ctx, address)
	} else {
		conn, err = new(net.Dialer).DialContext(ctx, "tcp", address)
	}
	if err != nil || to.Scheme == "http" {
		return conn, err
	}
	config := cmp.Or(d.TLS.Clone(), new(tls.Config))
	config.ServerName = cmp.Or(config.ServerName, to.Hostname())
	return tls.Client(conn, config), nil
}

// Dial is the function Dial, with the Dialer's settings.
func (d Dialer) Dial(ctx context.Context, url string, header http.Header) (*Peer, error) {
	request, err := http.NewRequest(http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	conn, err := d.connect(ctx, request.URL)
	if err != nil {
		return nil, err
	}
	maps.Copy(request.Header, header)

	stop := context.AfterFunc(ctx, func() { _ = conn.SetDeadline(time.Now()) })
	early, err := handshake(conn, request)
	inTime := stop()
	if !inTime {
		err = ctx.Err()
	}
	if err != nil {
		conn.Close()
		return nil, fmt.Errorf("opening a WebSocket to %s: %w", url, err)
	}
	p := &Peer{Conn: conn, in: append(make([]byte, 0, readBuffer), early...)}
	if secure, ok := conn.(*tls.Conn); ok {
		p.secure = new(findTLSMemory(secure))
	}
	return p, nil
}

// handshake returns the bytes that came in after the reply.
func handshake(conn net.Conn, request *http.Request) (early []byte, err error) {
	var key [16]byte
	rand.Read(key[:])
	request.Header.Set("Upgrade", "websocket")
	request.Header.Set("Connection", "Upgrade")
	request.Header.Set("Sec-WebSocket-Version", "13")
	request.Header.Set("Sec-WebSocket-Key", base64.StdEncoding.EncodeToString(key[:]))
	if err := request.Write(conn); err != nil {
		return nil, err
	}
	reader := bufio.NewReader(conn)
	reply, err := http.ReadResponse(reader, request)
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusSwitchingProtocols {
		text, _ := io.ReadAll(io.LimitReader(reply.Body, 200)) // the status is enough without it
		return nil, &StatusError{StatusCode: reply.StatusCode, Body: string(bytes.TrimSpace(text))}
	}
	return reader.Peek(reader.Buffered())
}
