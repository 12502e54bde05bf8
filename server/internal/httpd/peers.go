package httpd

// This file is how nodes call each other: over HTTP, so that it works while NATS is away.

import (
	"bytes"
	"context"
	"crypto/sha256"
	"crypto/tls"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/httpd/refusal"
	"glimwick/server/internal/service/cluster"
	"glimwick/server/internal/service/cluster/directory"
)

const (
	// nodeHeader holds the credential by which nodes know each other.
	nodeHeader = "Glimwick-Node"
	// dialTimeout is how long another node has to take a connection, and callTimeout to answer AskOthers.
	dialTimeout = time.Second
	callTimeout = 2 * time.Second
	// maxAnswerBytes bounds such an answer: the list of 100,000 rooms.
	maxAnswerBytes = 64 << 20
)

// Peers calls the other nodes, and relays requests to them. A lone server knows of none, so every request stays.
type Peers struct {
	rooms  cluster.Rooms
	build  string
	limits *Limits
	token  *Token
	advice *Advice
	log    *slog.Logger

	credential string
	transport  *http.Transport
	// relaying counts the relayed sockets.
	relaying atomic.Int64
	// stopping ends the relayed sockets, which http.Server.Shutdown knows nothing of.
	stopping context.Context
	stop     func()
}

func newPeers(parts Parts, s *Server) *Peers {
	// The credential travels, so it must not give away the secret, from which the key to the tickets is also made.
	credential := sha256.Sum256([]byte("password " + parts.Secret))
	p := &Peers{
		rooms: parts.Rooms, build: parts.Site.build, limits: s.Limits, token: s.Token, advice: s.Advice, log: s.Log,
		credential: hex.EncodeToString(credential[:]),
		transport: &http.Transport{
			DialContext:           (&net.Dialer{Timeout: dialTimeout}).DialContext,
			TLSClientConfig:       &tls.Config{ServerName: s.config.PeerName, ClientSessionCache: tls.NewLRUClientSessionCache(0)}, // each relayed socket is a handshake
			TLSHandshakeTimeout:   callTimeout,
			ResponseHeaderTimeout: RequestDeadline + callTimeout,
			IdleConnTimeout:       idleTimeout / 2,
			DisableCompression:    true,
		},
	}
	p.stopping, p.stop = context.WithCancel(context.Background())
	return p
}

// Close ends the relayed sockets, and the idle connections to other nodes.
func (p *Peers) Close() {
	p.stop()
	p.transport.CloseIdleConnections()
}

// sent reports whether a request is from another node.
func (p *Peers) sent(r *http.Request) bool { return same(r.Header.Get(nodeHeader), p.credential) }

// Routes returns the group of routes that AskOthers calls, which is closed to all but the other nodes.
func (p *Peers) Routes(e *echo.Echo) *echo.Group {
	return e.Group("/api/node", p.requireNode, WithDeadline)
}

func (p *Peers) requireNode(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if !p.sent(c.Request()) {
			return refusal.New(http.StatusForbidden, "Only the nodes of this cluster may ask this.")
		}
		return next(c)
	}
}

// AskOthers posts the same to every other node, side by side. It returns their answers, and how many gave none.
func AskOthers[T any](ctx context.Context, p *Peers, path string, body any) (answers []T, missed int) {
	status := p.rooms.Status()
	others := slices.DeleteFunc(status.Nodes, func(node directory.Node) bool { return node.ID == status.Self || node.Draining })
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), callTimeout)
	defer cancel()
	values, failures := make([]T, len(others)), make([]error, len(others))
	var asking sync.WaitGroup
	for i, node := range others {
		asking.Go(func() { failures[i] = p.ask(ctx, node.URL+"api/node/"+path, body, &values[i]) })
	}
	asking.Wait()
	for i, node := range others {
		if failures[i] == nil {
			answers = append(answers, values[i])
		} else {
			p.adviseOnSilence(node, failures[i])
		}
	}
	return answers, len(others) - len(answers)
}

func (p *Peers) adviseOnSilence(node directory.Node, err error) {
	p.advice.Warn("another node does not answer", "node", node.ID, "error", err, "fix", "if it is running, check its --node-url")
}

func (p *Peers) ask(ctx context.Context, url string, body, into any) error {
	text, err := json.Marshal(body)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(text))
	if err != nil {
		return err
	}
	request.Header.Set(nodeHeader, p.credential)
	reply, err := p.transport.RoundTrip(request)
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answered %s", url, reply.Status)
	}
	return json.NewDecoder(io.LimitReader(reply.Body, maxAnswerBytes)).Decode(into)
}
