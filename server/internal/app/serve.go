package app

import (
	"context"
	"errors"
	"net"
	"net/http"
	"sync"
	"time"
)

// stopTimeout is how long requests, goodbyes and saving get, side by side, when the server stops.
const stopTimeout = 4 * time.Second

// Serve runs the game on the listener, which it closes. When ctx ends it takes no more connections,
// tells every player, saves the rooms, and returns.
func (a *App) Serve(ctx context.Context, listener net.Listener) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if err := a.role.restore(context.WithoutCancel(ctx)); err != nil {
		return errors.Join(err, listener.Close())
	}
	var running sync.WaitGroup
	running.Go(func() { a.play(ctx) })
	running.Go(func() { a.scripts.Run(ctx) })
	running.Go(func() { a.recorder.Run(ctx) })
	running.Go(func() { a.audit.Run(ctx) })
	running.Go(func() { a.webhooks.Run(ctx) })
	running.Go(func() { a.nodes.ExpireSessions(ctx) })
	failure := a.role.await(ctx)
	if failure != nil && ctx.Err() == nil {
		stop()
		running.Wait()
		return errors.Join(failure, listener.Close())
	}
	running.Go(func() { a.role.serve(ctx) })
	running.Go(func() { a.tournaments.Run(ctx) })
	running.Go(func() { a.backups.Run(ctx) })

	web := a.Web.HTTP(ctx)
	listener = a.https.listen(ctx, listener, a.handshakes)
	running.Go(func() {
		failure = web.Serve(listener)
		stop()
	})
	running.Go(func() { a.https.run(ctx, a.Web) })
	if a.Started != nil && ctx.Err() == nil {
		a.Started()
	}

	<-ctx.Done()
	a.playtests.Stop()
	grace, cancel := context.WithTimeout(context.Background(), stopTimeout)
	defer cancel()
	late := web.Shutdown(grace)
	running.Wait()
	late = errors.Join(late, a.Hub.Shutdown(grace), web.Close())
	if late != nil {
		a.log.Warn("stopped without waiting for everybody", "error", late)
	}
	if errors.Is(failure, http.ErrServerClosed) {
		return nil
	}
	return failure
}

// play runs the loop until ctx ends, and then stores what it has left. Only after that may another node have its rooms.
func (a *App) play(ctx context.Context) {
	var running sync.WaitGroup
	// The writers outlast the loop, whose rooms hand over results and the ends of replays as they stop.
	writing, stopWriting := context.WithCancel(context.WithoutCancel(ctx))
	running.Go(func() { a.progress.Run(writing) })
	running.Go(func() { a.replays.Run(writing) })
	running.Go(func() { a.reports.Run(writing) })
	running.Go(func() { a.checkpoints.Run(ctx) })
	running.Go(func() { a.role.run(ctx) })
	a.Engine.Loop.Run(ctx)

	stopWriting()
	a.saveRooms()
	running.Wait()
	a.role.leave()
	a.Web.Peers.Close()
}

// saveRooms writes the copies that the rooms made as the loop stopped.
func (a *App) saveRooms() {
	ctx, cancel := context.WithTimeout(context.Background(), stopTimeout)
	defer cancel()
	if err := a.checkpoints.Flush(ctx); err != nil {
		a.log.Error("the rooms could not be saved, and will return from their last checkpoints", "error", err)
	}
}
