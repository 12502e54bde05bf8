// Package client plays Glimwick with no browser, over a real socket: one Player for a test, or
// thousands for a Load.
package client

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"glimwick/server/internal/engine/transport"
	"glimwick/shared/protocol"
)

// requestTimeout bounds a request, and the way from dialling to the first frame.
const requestTimeout = 30 * time.Second

// Server says where a game server is.
type Server struct {
	// URL is the address of its home page, with the base path if it has one.
	URL string
	// AdminToken, if set, goes with every request, and lifts the limits on one address.
	AdminToken string
	// Password, if set, goes with every request, and opens a private server.
	Password string
	// Newcomer gives up the admin token's other power, which is to get into a server that is full.
	Newcomer bool
	// Cookie, if set, goes with every request as that header. It is how a player has a profile.
	Cookie string
	// ForwardedFor, if set, is the player's address to a server that trusts this machine as its proxy.
	ForwardedFor string
	// TLS, if set, says whom to trust at an https URL, and where sessions are kept.
	TLS *tls.Config
	// Connect, if set, makes the TCP connection under a player's socket.
	Connect func(ctx context.Context, address string) (net.Conn, error)
}

// InNewBrowser returns the server as one more browser sees it: its first TLS handshake is a full one, and later ones resume.
func (s Server) InNewBrowser() Server {
	s.TLS = cmp.Or(s.TLS.Clone(), new(tls.Config))
	s.TLS.ClientSessionCache = tls.NewLRUClientSessionCache(protocol.MaxHops + 1) // a session for each node on its way
	return s
}

// NewCookie returns that of a new profile, as the home page would give it.
func NewCookie() string { return "glimwick_profile=1." + rand.Text() }

// ParseServer takes a server's address as people write it: with or without its scheme, or as that of its socket.
func ParseServer(address, adminToken string) (Server, error) {
	text := strings.TrimSpace(address)
	if !strings.Contains(text, "://") {
		text = "http://" + text
	}
	u, err := url.Parse(text)
	if err != nil {
		return Server{}, fmt.Errorf("%q is not a URL like http://127.0.0.1:8080: %w", address, errors.Unwrap(err))
	}
	scheme := map[string]string{"http": "http", "ws": "http", "https": "https", "wss": "https"}[u.Scheme]
	if scheme == "" || u.Hostname() == "" {
		return Server{}, fmt.Errorf("%q is not a URL like http://127.0.0.1:8080: it needs http or https, and a host", address)
	}
	base := strings.TrimSuffix(strings.TrimRight(u.EscapedPath(), "/"), "/ws")
	return Server{URL: scheme + "://" + u.Host + base, AdminToken: strings.TrimSpace(adminToken)}, nil
}

// CreateRoom opens a hosted room, with settings by their names in the protocol, and returns its code.
func (s Server) CreateRoom(ctx context.Context, settings map[string]any) (code string, err error) {
	body, err := json.Marshal(settings)
	if err != nil {
		return "", err
	}
	var reply struct{ Code string }
	err = s.Post(ctx, "/api/rooms", body, &reply)
	return reply.Code, err
}

// Get decodes the JSON that one of the server's paths answers with.
func (s Server) Get(ctx context.Context, path string, into any) error {
	return s.call(ctx, http.MethodGet, path, nil, into)
}

// Post sends a body to one of the server's paths, and decodes the JSON that it answers with.
func (s Server) Post(ctx context.Context, path string, body []byte, into any) error {
	return s.call(ctx, http.MethodPost, path, body, into)
}

// direct goes past any proxy in the environment, as the socket does, and leaves no connection behind.
func (s Server) direct() *http.Client {
	return &http.Client{Transport: &http.Transport{DisableKeepAlives: true, TLSClientConfig: s.TLS}, Timeout: requestTimeout}
}

func (s Server) call(ctx context.Context, method, path string, body []byte, into any) error {
	request, err := http.NewRequestWithContext(ctx, method, s.URL+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header = s.header()
	request.Header.Set("Content-Type", "application/json")
	reply, err := s.direct().Do(request)
	if err != nil {
		return fmt.Errorf("no server answers at %s: %w", s.URL, errors.Unwrap(err))
	}
	defer reply.Body.Close()

	decoder := json.NewDecoder(io.LimitReader(reply.Body, 16<<20))
	if reply.StatusCode >= http.StatusMultipleChoices {
		var refusal struct{ Error string }
		_ = decoder.Decode(&refusal) // another kind of server has no such text
		if reply.StatusCode == http.StatusServiceUnavailable && method == http.MethodPost && refusal.Error != "" {
			return &GoodbyeError{&protocol.Goodbye{Reason: protocol.ReasonServerFull, Text: refusal.Error}}
		}
		return fmt.Errorf("%s %s: %w", method, request.URL,
			&transport.StatusError{StatusCode: reply.StatusCode, Body: cmp.Or(refusal.Error, "Is this a Glimwick server?")})
	}
	if err := decoder.Decode(into); err != nil {
		return fmt.Errorf("%s %s: the answer is not a Glimwick server's: %w", method, request.URL, err)
	}
	return nil
}

func (s Server) header() http.Header {
	header := http.Header{}
	if s.AdminToken != "" {
		header.Set("Authorization", "Bearer "+s.AdminToken)
	}
	if s.Password != "" {
		header.Set("Glimwick-Password", url.PathEscape(s.Password))
	}
	if s.Newcomer {
		header.Set("Glimwick-Newcomer", "1")
	}
	if s.Cookie != "" {
		header.Set("Cookie", s.Cookie)
	}
	if s.ForwardedFor != "" {
		header.Set("X-Forwarded-For", s.ForwardedFor)
	}
	return header
}
