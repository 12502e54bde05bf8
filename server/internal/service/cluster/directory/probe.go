package directory

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/nats-io/nats.go/jetstream"
)

// Probe connects as a node does, and asks whether JetStream is there. It writes nothing, and returns the server's version.
func (n NATS) Probe(ctx context.Context) (version string, err error) {
	conn, err := n.connect("doctor", new(atomic.Bool))
	if err != nil {
		return "", err
	}
	defer conn.Close()
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	js, err := jetstream.New(conn)
	if err == nil {
		_, err = js.AccountInfo(ctx)
	}
	if err != nil {
		return "", fmt.Errorf("NATS answers, and its JetStream does not: %w; start nats-server with --jetstream, and enable it for this account", err)
	}
	return conn.ConnectedServerVersion(), nil
}
