package transport

import (
	"crypto/tls"
	"errors"
	"net"
	"testing"
	"testing/synctest"
	"time"
)

// pipeListener accepts the connections that are sent to it.
type pipeListener struct {
	net.Listener
	conns chan net.Conn
}

func (l pipeListener) Accept() (net.Conn, error) { return <-l.conns, nil }

// handshaker returns a function that begins a handshake through h, with one turn, and gives the server's result.
// A client that is not attentive sends its hello and then reads nothing.
func handshaker(t *testing.T, h *Handshakes, config *tls.Config) func(attentive bool) <-chan error {
	h.turns = make(chan struct{}, 1)
	conns := make(chan net.Conn, 1)
	listener := h.Listen(pipeListener{conns: conns}, config)
	return func(attentive bool) <-chan error {
		server, client := net.Pipe()
		t.Cleanup(func() { client.Close() })
		conns <- server
		accepted, _ := listener.Accept()
		if !attentive {
			client = deafConn{client}
		}
		result := make(chan error, 1)
		go func() { result <- accepted.(*tls.Conn).Handshake() }()
		go func() { _ = tls.Client(client, certificate.Client()).Handshake() }()
		synctest.Wait()
		return result
	}
}

type deafConn struct{ net.Conn }

func (deafConn) Read([]byte) (int, error) { return 0, net.ErrClosed }

func TestHandshakesWaitForTheTickAndGiveUpInALongQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tick := make(chan struct{})
		begin := handshaker(t, NewHandshakes(func() { <-tick }), certificate.Server())
		first, late := begin(true), begin(true)
		if err := <-late; !errors.Is(err, errHandshakeQueue) {
			t.Errorf("one that never got a turn ended with %v", err)
		}
		next := begin(true)
		if len(first)+len(next) > 0 {
			t.Error("a handshake ran during the tick")
		}
		close(tick)
		if err := errors.Join(<-first, <-next); err != nil {
			t.Error(err)
		}
	})
}

func TestAHandshakeThatWaitsForItsPeerHoldsNobodyUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		begin := handshaker(t, NewHandshakes(func() {}), certificate.Server())
		if stalled, next := begin(false), begin(true); len(stalled) > 0 || len(next) == 0 || <-next != nil {
			t.Error("the second handshake did not finish at once, and before the first")
		}
	})
}

func TestASlowCertificateHoldsOthersUpForOneTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config, h, delays := certificate.Server(), NewHandshakes(func() {}), make(chan time.Duration, 2)
		get := config.GetCertificate
		config.GetCertificate = func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
			time.Sleep(<-delays)
			return get(hello)
		}
		delays <- time.Minute
		delays <- 0
		begin, began := handshaker(t, h, config), time.Now()
		slow, next := begin(true), begin(true)
		if err := <-next; err != nil || time.Since(began) != longestTurn {
			t.Errorf("the next ended with %v after %v", err, time.Since(began))
		}
		if err := <-slow; err != nil || h.Spent() != longestTurn {
			t.Errorf("the slow one ended with %v, and %v were spent", err, h.Spent())
		}
	})
}
