package httpd

// This file is how nodes call each other: over HTTP, so that it works while NATS is away.

import (
	"bytes"
	"context"
	"crypto/cipher"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/service/cluster/directory"
)

const (
	// nodeHeader holds the password by which nodes know each other.
	nodeHeader = "Glimwick-Node"
	// dialPatience is how long another node has to take a connection, and callPatience to answer one of askAll.
	dialPatience = time.Second
	callPatience = 2 * time.Second
	// maxAnswerBytes bounds such an answer: the list of 100,000 rooms.
	maxAnswerBytes = 64 << 20
)

// peers is what a node needs to deal with the others.
type peers struct {
	password  string
	tickets   cipher.AEAD
	transport *http.Transport
	// relaying counts the relayed sockets.
	relaying atomic.Int64
	// stopping ends the relayed sockets, which http.Server.Shutdown knows nothing of.
	stopping context.Context
	stop     func()
}

func newPeers(secret string) *peers {
	// The password travels, so it must not give away the key to the tickets.
	password := sha256.Sum256([]byte("password " + secret))
	p := &peers{password: hex.EncodeToString(password[:]), tickets: ticketCipher(secret), transport: &http.Transport{
		DialContext:           (&net.Dialer{Timeout: dialPatience}).DialContext,
		TLSHandshakeTimeout:   callPatience,
		ResponseHeaderTimeout: loopPatience + callPatience,
		IdleConnTimeout:       idleTimeout / 2,
		DisableCompression:    true,
	}}
	p.stopping, p.stop = context.WithCancel(context.Background())
	return p
}

func (p *peers) close() {
	p.stop()
	p.transport.CloseIdleConnections()
}

func (p *peers) sent(r *http.Request) bool {
	return subtle.ConstantTimeCompare([]byte(r.Header.Get(nodeHeader)), []byte(p.password)) == 1
}

// requireNode closes a group of routes to all but the other nodes.
func (s *Server) requireNode(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if !s.peers.sent(c.Request()) {
			return refusal(http.StatusForbidden, "Only the nodes of this cluster may ask this.")
		}
		return next(c)
	}
}

// An answer is one node's, to askAll.
type answer[T any] struct {
	from  directory.Node
	value T
	err   error
}

// askAll posts the same to every other node, side by side. On a lone server there are no answers.
func askAll[T any](ctx context.Context, s *Server, path string, body any) (answers []answer[T]) {
	if s.Node == nil {
		return nil
	}
	for _, node := range s.Node.Directory.Nodes() {
		if node.ID != s.Node.Self.ID && !node.Draining {
			answers = append(answers, answer[T]{from: node})
		}
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), callPatience)
	defer cancel()
	var asking sync.WaitGroup
	for i := range answers {
		a := &answers[i]
		asking.Go(func() {
			if a.err = s.peers.ask(ctx, a.from.URL+"api/node/"+path, body, &a.value); a.err != nil {
				s.advise("another node does not answer", "node", a.from.ID, "error", a.err, "fix", "if it is running, check its --node-url")
			}
		})
	}
	asking.Wait()
	return answers
}

func (p *peers) ask(ctx context.Context, url string, body, into any) error {
	text, err := json.Marshal(body)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(text))
	if err != nil {
		return err
	}
	request.Header.Set(nodeHeader, p.password)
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
