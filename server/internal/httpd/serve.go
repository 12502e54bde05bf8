package httpd

import (
	"context"
	"errors"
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

// stopTimeout is how long requests, goodbyes and saving get, side by side, when the server stops.
const stopTimeout = 4 * time.Second

// Serve runs the game on the listener, which it closes. When ctx ends it takes no more connections,
// tells every player, saves the rooms, and returns.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	// The saved rooms of a cluster are no one node's. Each is taken over when its owner has gone.
	if s.Node == nil {
		if err := s.Keeper.Restore(context.WithoutCancel(ctx), s.Loop); err != nil {
			return errors.Join(err, listener.Close())
		}
	}
	var running sync.WaitGroup
	running.Go(func() { s.play(ctx) })
	running.Go(func() { s.scripts.Run(ctx) })
	running.Go(func() { s.admin.recorder.Run(ctx) })
	running.Go(func() { s.keepReports(ctx) })
	if s.Node != nil {
		if err := s.Node.Await(ctx); err != nil && ctx.Err() == nil {
			stop()
			running.Wait()
			return errors.Join(err, listener.Close())
		}
		running.Go(func() { s.keepCatchingUp(ctx) })
	}

	web := &http.Server{
		Handler:           s.echo,
		ReadHeaderTimeout: s.config.RequestTimeout / 3,
		ReadTimeout:       s.config.RequestTimeout,
		WriteTimeout:      writeTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          slog.NewLogLogger(s.log.Handler(), slog.LevelInfo),
		ConnState:         s.withinDescriptors(closeUnusedOn(ctx)),
	}
	var failure error
	running.Go(func() {
		if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			failure = err
		}
		stop()
	})

	<-ctx.Done()
	grace, cancel := context.WithTimeout(context.Background(), stopTimeout)
	defer cancel()
	late := web.Shutdown(grace)
	running.Wait()
	if late = errors.Join(late, s.Hub.Shutdown(grace), web.Close()); late != nil {
		s.log.Warn("stopped without waiting for everybody", "error", late)
	}
	return failure
}

// play runs the loop until ctx ends, and then stores what it has left. Only after that may another node have its rooms.
func (s *Server) play(ctx context.Context) {
	var running sync.WaitGroup
	writing, stopWriting := context.WithCancel(context.WithoutCancel(ctx))
	running.Go(func() { s.Store.Run(writing, s.deliver) })
	running.Go(func() { s.Shelf.Run(writing) })
	running.Go(func() { s.Keeper.Run(ctx) })
	if s.Node != nil {
		running.Go(func() { s.Node.Run(ctx) })
		defer s.peers.close()
		defer s.Node.Leave()
	}
	s.Loop.Run(ctx)
	stopWriting()
	s.saveRooms()
	running.Wait()
}

// saveRooms writes the copies that the loop made as it stopped.
func (s *Server) saveRooms() {
	ctx, cancel := context.WithTimeout(context.Background(), stopTimeout)
	defer cancel()
	if err := s.Keeper.Flush(ctx); err != nil {
		s.log.Error("the rooms could not be saved, and will return from their last checkpoints", "error", err)
	}
}

// closeUnusedOn closes, when ctx ends, the spare connections that browsers open and send nothing on.
// Shutdown would wait five seconds for them.
func closeUnusedOn(ctx context.Context) func(net.Conn, http.ConnState) {
	var unused sync.Map // a net.Conn, to the func that spares it
	return func(conn net.Conn, state http.ConnState) {
		if state == http.StateNew {
			unused.Store(conn, context.AfterFunc(ctx, func() { conn.Close() }))
		} else if spare, found := unused.LoadAndDelete(conn); found {
			spare.(func() bool)()
		}
	}
}
