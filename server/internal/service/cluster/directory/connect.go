package directory

import (
	"fmt"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
)

// NATS is how to reach the servers.
type NATS struct {
	// URLs may hold a user and password, or a token. They are never logged.
	URLs []string
	// CredsFile holds a user's JWT and seed.
	CredsFile string
	// CAFile is whom to trust in place of the system's authorities. CertFile and KeyFile are this client's own.
	CAFile, CertFile, KeyFile string
	// Replicas is how many servers keep the bucket. With 0 it is three in a cluster, and else one.
	Replicas int
}

// connect keeps cut true while no server is connected.
func (n NATS) connect(name string, cut *atomic.Bool) (*nats.Conn, error) {
	options := []nats.Option{
		nats.Name("glimwick " + name),
		nats.MaxReconnects(-1), // the library would give up after 60
		nats.IgnoreAuthErrorAbort(),
		nats.ReconnectWait(500 * time.Millisecond),
		// A write that waited out an outage would be made long after its caller had been told that it failed.
		nats.ReconnectBufSize(-1),
		// A server that hangs is left for another within seconds, not minutes.
		nats.PingInterval(2 * time.Second), nats.MaxPingsOutstanding(2),
		nats.DisconnectErrHandler(func(*nats.Conn, error) { cut.Store(true) }),
		nats.ReconnectHandler(func(*nats.Conn) { cut.Store(false) }),
		// The library's own handler prints. Trouble says what matters.
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}),
	}
	if n.CredsFile != "" {
		options = append(options, nats.UserCredentials(n.CredsFile))
	}
	if n.CAFile != "" {
		options = append(options, nats.RootCAs(n.CAFile))
	}
	if n.CertFile != "" {
		options = append(options, nats.ClientCert(n.CertFile, n.KeyFile))
	}
	hosts := make([]string, len(n.URLs))
	for i, text := range n.URLs {
		u, err := url.Parse(text)
		if err != nil { // whose text repeats the URL
			return nil, fmt.Errorf("NATS URL number %d is not one like nats://host:4222", i+1)
		}
		hosts[i] = u.Host
	}
	conn, err := nats.Connect(strings.Join(n.URLs, ","), options...)
	if err != nil {
		return nil, fmt.Errorf("NATS at %s: %w; check --nats-url, and the credentials", strings.Join(hosts, ", "), err)
	}
	return conn, nil
}

func (n NATS) replicas(conn *nats.Conn) int {
	switch {
	case n.Replicas > 0:
		return n.Replicas
	case conn.ConnectedClusterName() != "":
		return 3
	}
	return 1
}
