package app

import (
	"context"
	"net"
	"sync"
	"time"

	"glimwick/server/internal/engine/admission/machine"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/service/certificate"
)

// domain is the server's own certificate, and the plain port that goes with it. Either may be nil.
type domain struct {
	certificate *certificate.Manager
	plain       net.Listener
}

// newDomain also makes the config serve that certificate, and expect it of the other nodes.
func newDomain(config *Config) domain {
	if config.Domain == nil {
		return domain{}
	}
	wanted := *config.Domain
	wanted.PublicURL, wanted.Log, wanted.Now = config.HTTP.PublicURL, config.Log, config.Now
	manager := certificate.New(config.Store.Certificates, wanted)
	config.TLS, config.HTTP.PeerName = manager.TLS(), wanted.Domain
	return domain{manager, wanted.Plain}
}

// run keeps the certificate fresh and serves the plain port, until ctx ends.
func (d domain) run(ctx context.Context, web *httpd.Server) {
	if d.certificate == nil {
		return
	}
	var serving sync.WaitGroup
	defer serving.Wait()
	if d.plain != nil {
		server := web.PlainHTTP(ctx, d.certificate)
		defer server.Close()
		serving.Go(func() {
			if err := server.Serve(d.plain); ctx.Err() == nil {
				web.Log.Error("the plain port has stopped", "error", err)
			}
		})
	}
	d.certificate.Run(ctx)
}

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
