package app

import (
	"context"
	"net"
	"sync"
	"time"

	"glimwick/server/internal/engine/admission/machine"
)

// withTLS returns the listener to serve, which speaks TLS if the server has a config for that.
func (a *App) withTLS(ctx context.Context, listener net.Listener, running *sync.WaitGroup) net.Listener {
	if a.tickets.TLS == nil {
		return listener
	}
	a.tickets.Refresh(ctx)
	running.Go(func() { a.tickets.Run(ctx) })
	return a.handshakes.Listen(listener, a.tickets.TLS)
}

// playCPU is the processor time that admission counts. Handshakes and playtests are left out: they use only what ticks leave,
// and a rush of them would make those who are playing seem costly, and so turn people away from a server with space.
func (a *App) playCPU() time.Duration {
	return machine.CPUTime() - a.handshakes.Spent() - a.playtests.Spent()
}
