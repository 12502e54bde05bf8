package httpd

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"
)

// None of these applies to a WebSocket once it is open.
const (
	writeTimeout   = 2 * time.Minute // the largest asset, to a phone with one bar
	idleTimeout    = 2 * time.Minute
	maxHeaderBytes = 64 << 10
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
		ErrorLog:          slog.NewLogLogger(s.Log.Handler(), slog.LevelInfo),
		ConnState: func(conn net.Conn, state http.ConnState) {
			unused.follow(conn, state)
			s.Descriptors.follow(conn, state)
		},
	}
}

// unusedConns are the spare connections that browsers open and send nothing on. Shutdown would wait five seconds for them.
type unusedConns struct {
	stopping context.Context
	// cancels has, for each net.Conn, the func that cancels its closing.
	cancels sync.Map
}

func (u *unusedConns) follow(conn net.Conn, state http.ConnState) {
	if state == http.StateNew {
		u.cancels.Store(conn, context.AfterFunc(u.stopping, func() { conn.Close() }))
		return
	}
	cancel, found := u.cancels.LoadAndDelete(conn)
	if found {
		cancel.(func() bool)()
	}
}
