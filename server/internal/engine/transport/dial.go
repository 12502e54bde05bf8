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
	return DialTLS(ctx, url, header, nil)
}

// DialTLS is Dial with the settings for an https URL, such as whom to trust and where to keep sessions. They may be nil.
func DialTLS(ctx context.Context, url string, header http.Header, config *tls.Config) (*Peer, error) {
	request, err := http.NewRequest(http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	var conn net.Conn
	switch host, port := request.URL.Hostname(), request.URL.Port(); request.URL.Scheme {
	case "http":
		conn, err = new(net.Dialer).DialContext(ctx, "tcp", net.JoinHostPort(host, cmp.Or(port, "80")))
	case "https":
		conn, err = (&tls.Dialer{Config: config}).DialContext(ctx, "tcp", net.JoinHostPort(host, cmp.Or(port, "443")))
	default:
		err = fmt.Errorf("%q is not an http or https URL", url)
	}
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
	return &Peer{Conn: conn, in: append(make([]byte, 0, readBuffer), early...)}, nil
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
