package doctor

// This file visits a server as a browser does: it fetches the page, and opens the socket.

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"time"

	"glimwick/server/internal/engine/transport"
	"glimwick/server/internal/httpd"
	"glimwick/shared/protocol"
)

// maxPageBytes is how much of a page is read.
const maxPageBytes = 256 << 10

// A site is a URL, and the one address at which it is visited. No proxy is used, and no redirect is followed.
type site struct {
	// url ends with a slash.
	url, addr string
	tls       *tls.Config
	timeout   time.Duration
	// password is set only once the site has asked for it as Glimwick does.
	password string
}

func (s site) connect(ctx context.Context, _ string) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, "tcp", s.addr)
}

func (s site) header() http.Header {
	header := http.Header{}
	if s.password != "" {
		header.Set(httpd.PasswordHeader, url.PathEscape(s.password))
	}
	return header
}

type page struct {
	status int
	header http.Header
	body   []byte
}

var baseTag = regexp.MustCompile(`<base href="([^"]*)">`)

func (p page) isGame() bool     { return bytes.Contains(p.body, []byte(`name="glimwick-build"`)) }
func (p page) isLocked() bool   { return p.header.Get("WWW-Authenticate") == httpd.PasswordHeader }
func (p page) isUnbuilt() bool  { return string(p.body) == httpd.NoBundle }
func (p page) isGlimwick() bool { return p.isGame() || p.isLocked() || p.isUnbuilt() }

// basePath is the one that the server behind a game's page has.
func (p page) basePath() string {
	if tag := baseTag.FindSubmatch(p.body); tag != nil {
		return string(tag[1])
	}
	return ""
}

func (s site) fetchPage(ctx context.Context) (page, error) {
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.url, nil)
	if err != nil {
		return page{}, err
	}
	request.Header = s.header()
	client := &http.Transport{
		DialContext:     func(ctx context.Context, _, addr string) (net.Conn, error) { return s.connect(ctx, addr) },
		TLSClientConfig: s.tls, DisableKeepAlives: true,
	}
	reply, err := client.RoundTrip(request)
	if err != nil {
		return page{}, err
	}
	defer reply.Body.Close()
	body, err := io.ReadAll(io.LimitReader(reply.Body, maxPageBytes))
	return page{reply.StatusCode, reply.Header, body}, err
}

// trySocket shows that messages pass both ways. Its hello has a version that no server speaks, so the answer is a
// goodbye, and no room or profile is made.
func (s site) trySocket(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	own, err := url.Parse(s.url)
	if err != nil {
		return err
	}
	header := s.header()
	header.Set("Origin", own.Scheme+"://"+own.Host)
	peer, err := transport.Dialer{TLS: s.tls, Connect: s.connect}.Dial(ctx, s.url+"ws?cookie=later", header)
	if err != nil {
		return err
	}
	defer peer.Leave()
	deadline, _ := ctx.Deadline()
	if err := errors.Join(peer.SetDeadline(deadline), peer.Send(protocol.Encode(&protocol.Hello{Version: 0}))); err != nil {
		return err
	}
	_, err = peer.Receive()
	return err
}

// isAlert reports whether a TLS server has refused a handshake.
func isAlert(err error) bool {
	failure, is := errors.AsType[*net.OpError](err)
	return is && failure.Op == "remote error"
}

func isTimeout(err error) bool {
	failure, is := errors.AsType[net.Error](err)
	return is && failure.Timeout()
}
