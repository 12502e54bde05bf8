package app

import (
	"context"
	"net"
	"sync"

	"glimwick/server/internal/engine/transport"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/service/certificate"
)

// https is the server's certificate, and what goes with it. The zero value speaks plain http.
type https struct {
	tickets *certificate.TicketKeys
	stats   func() certificate.Stats

	// These are set only for a domain, and plain may be nil even then.
	domain  string
	manager *certificate.Manager
	plain   net.Listener
}

func newHTTPS(config Config) https {
	tickets := &certificate.TicketKeys{Store: config.Store, Log: config.Log, Now: config.Now}
	switch {
	case config.Domain != nil:
		wanted := *config.Domain
		wanted.PublicURL, wanted.Log, wanted.Now = config.HTTP.PublicURL, config.Log, config.Now
		manager := certificate.New(config.Store.Certificates, wanted)
		tickets.TLS = manager.TLS()
		return https{tickets: tickets, stats: manager.Stats, domain: wanted.Domain, manager: manager, plain: wanted.Plain}
	case config.Certificate != nil:
		tickets.TLS = config.Certificate.TLS()
		return https{tickets: tickets, stats: config.Certificate.Stats}
	}
	return https{}
}

// listen returns the listener to serve, which speaks TLS if there is a certificate to be had.
func (h https) listen(ctx context.Context, listener net.Listener, handshakes *transport.Handshakes) net.Listener {
	if h.tickets == nil {
		return listener
	}
	h.tickets.Refresh(ctx)
	return handshakes.Listen(listener, h.tickets.TLS)
}

// run comes after listen. It keeps the tickets' keys and a domain's certificate fresh, and serves the plain port, until ctx ends.
func (h https) run(ctx context.Context, web *httpd.Server) {
	var running sync.WaitGroup
	if h.tickets != nil {
		running.Go(func() { h.tickets.Run(ctx) })
	}
	if h.manager != nil {
		running.Go(func() { h.manager.Run(ctx) })
	}
	if h.plain != nil {
		server := web.PlainHTTP(ctx, h.manager)
		context.AfterFunc(ctx, func() { server.Close() })
		if err := server.Serve(h.plain); ctx.Err() == nil {
			web.Log.Error("the plain port has stopped", "error", err)
		}
	}
	running.Wait()
}
