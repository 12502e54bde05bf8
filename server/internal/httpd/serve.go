package httpd

import (
	"context"
	"log"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"glimwick/server/internal/engine/transport"
)

// None of these applies to a WebSocket once it is open.
const (
	writeTimeout   = 2 * time.Minute // the largest asset, to a phone with one bar
	idleTimeout    = 2 * time.Minute
	maxHeaderBytes = 64 << 10
)

// These are the limits of the port that redirects to https.
const (
	plainTimeout        = 5 * time.Second
	maxPlainHeaderBytes = 16 << 10
)

// HTTP returns the http.Server to run. When stopping ends, it closes the connections that have sent nothing.
func (s *Server) HTTP(stopping context.Context) *http.Server {
	unused := &unusedConns{stopping: stopping}
	return &http.Server{
		Handler:           s.Echo,
		ReadHeaderTimeout: s.config.RequestTimeout / 3,
		ReadTimeout:       s.config.RequestTimeout,
		WriteTimeout:      writeTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          log.New(serverLog{s.Log}, "", 0),
		ConnState: func(conn net.Conn, state http.ConnState) {
			unused.follow(conn, state)
			s.Descriptors.follow(conn, state)
		},
	}
}

// PlainHTTP returns the http.Server for the port that redirects to https. It shares the descriptors with the other,
// and closes a connection after one short reply.
func (s *Server) PlainHTTP(stopping context.Context, handler http.Handler) *http.Server {
	server := s.HTTP(stopping)
	server.Handler, server.MaxHeaderBytes = handler, maxPlainHeaderBytes
	server.ReadHeaderTimeout, server.ReadTimeout, server.WriteTimeout = plainTimeout, plainTimeout, plainTimeout
	server.SetKeepAlivesEnabled(false)
	return server
}

// serverLog takes net/http's own lines. Any stranger can fail a handshake, and scanners do all day, so those are for debugging.
type serverLog struct{ log *slog.Logger }

func (l serverLog) Write(line []byte) (int, error) {
	message := strings.TrimSpace(string(line))
	if strings.HasPrefix(message, "http: TLS handshake error") {
		l.log.Debug(message)
	} else {
		l.log.Info(message)
	}
	return len(line), nil
}

// unusedConns are the spare connections that browsers open and send nothing on. Shutdown would wait five seconds for them.
type unusedConns struct {
	stopping context.Context
	// cancels has, for each net.Conn, the func that cancels its closing.
	cancels sync.Map
}

func (u *unusedConns) follow(conn net.Conn, state http.ConnState) {
	if state == http.StateNew {
		u.cancels.Store(conn, context.AfterFunc(u.stopping, func() { transport.SocketOf(conn).Close() }))
		return
	}
	cancel, found := u.cancels.LoadAndDelete(conn)
	if found {
		cancel.(func() bool)()
	}
}
