package transport

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/testkit/must"
	"glimwick/shared/protocol"
)

func TestAcceptReturnsTheHelloAndKeepsWhatCameWithIt(t *testing.T) {
	onBothPaths(t, Config{}, func(r *rig) {
		must.Succeed(r, r.dial().Send(append(protocol.Encode(&protocol.Hello{Version: protocol.Version, Name: "Moss"}), say("hi")...)))
		got := <-r.accepted
		must.Succeed(r, got.err)
		if first := r.receive(got.conn, 1)[0].(*protocol.Say); got.hello.Name != "Moss" || first.Text != "hi" {
			r.Errorf("got %+v, then %+v", got.hello, first)
		}
	})
}

func TestAMissingUpgradeIsToldFromARefusedOrigin(t *testing.T) {
	onBothPaths(t, Config{}, func(r *rig) {
		client := http.Client{Transport: &http.Transport{TLSClientConfig: r.tls, DisableKeepAlives: true}}
		reply, err := client.Get(r.url)
		must.Succeed(r, err)
		reply.Body.Close()
		if err := (<-r.accepted).err; reply.StatusCode != http.StatusUpgradeRequired || !errors.Is(err, ErrNoUpgrade) {
			r.Errorf("plain request: %s, %v", reply.Status, err)
		}

		_, refused := Dialer{TLS: r.tls}.Dial(r.Context(), r.url, http.Header{"Origin": {"https://other.example"}})
		err = (<-r.accepted).err
		answer, ok := errors.AsType[*StatusError](refused)
		if !ok || answer.StatusCode != http.StatusForbidden || !errors.Is(err, ErrOrigin) || !strings.Contains(err.Error(), "other.example") {
			r.Errorf("other origin: the client got %v, the server %v", refused, err)
		}
	})
}

func TestOrigins(t *testing.T) {
	for _, c := range []struct {
		host, origin, allowed string
		ok                    bool
	}{
		{"game.example:8080", "", "", true},
		{"game.example:8080", "http://GAME.example:8080", "", true},
		{"[::1]:8080", "http://[::1]:8080", "", true},
		{"game.example:443", "https://game.example", "", true},
		{"game.example", "https://game.example:8443", "", false}, // nginx's $host drops the port
		{"game.example", "https://game.example:8443", "https://game.example:8443/play/", true},
		{"backend:8080", "https://game.example", "game.example", true},
		{"game.example", "https://game.example.other.example", "game.example", false},
		{"game.example", "null", "", false},
		{"game.example", "file://", "", false},
	} {
		request := &http.Request{Host: c.host, Header: http.Header{"Origin": {c.origin}}}
		if err := checkOrigin(request, []string{c.allowed}); (err == nil) != c.ok {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestABadOpeningGetsAGoodbye(t *testing.T) {
	for name, c := range map[string]struct {
		config Config
		first  []byte
		reason protocol.Reason
		text   string
	}{
		"no hello":        {Config{HelloTimeout: time.Millisecond}, nil, protocol.ReasonSilent, "No hello"},
		"another version": {Config{}, protocol.Encode(&protocol.Hello{Version: 99}), protocol.ReasonVersion, "not 99"},
		"not a hello":     {Config{}, say("hi"), protocol.ReasonMalformed, "must be a hello"},
	} {
		t.Run(name, func(t *testing.T) {
			onBothPaths(t, c.config, func(r *rig) {
				peer := r.dial()
				if c.first != nil {
					must.Succeed(r, peer.Send(c.first))
				}
				r.expectGoodbye(peer, c.reason, c.text)
				if goodbye, ok := errors.AsType[*HelloError]((<-r.accepted).err); !ok || goodbye.Reason != c.reason {
					r.Errorf("Accept returned %v", goodbye)
				}
			})
		})
	}
}

func TestLeavingBeforeTheHelloIsAnError(t *testing.T) {
	onBothPaths(t, Config{}, func(r *rig) {
		r.dial().Close()
		if got := <-r.accepted; got.err == nil || got.conn != nil {
			r.Errorf("got %+v", got)
		}
		r.expectCounted(EndLost)
	})
}

func TestShutdownWaitsForGoodbyesAndRefusesLatecomers(t *testing.T) {
	onBothPaths(t, Config{}, func(r *rig) {
		peer, _ := r.join()
		stopped := make(chan error)
		go func() { stopped <- r.hub.Shutdown(r.Context()) }()
		r.expectGoodbye(peer, protocol.ReasonStopping, "stopping")
		must.Succeed(r, <-stopped)

		latecomer := r.dial()
		_, err := latecomer.Receive()
		must.Succeed(r, err)
		latecomer.Close()
		err = (<-r.accepted).err
		if refused, ok := errors.AsType[*HelloError](err); !ok || refused.Reason != protocol.ReasonStopping {
			r.Errorf("a latecomer got %v", err)
		}
	})
}

func TestShutdownCutsWhoeverTakesNoGoodbye(t *testing.T) {
	onBothPaths(t, Config{CloseTimeout: time.Hour}, func(r *rig) {
		_, conn := r.join()
		r.stall(conn)
		ctx, cancel := context.WithCancel(r.Context())
		cancel()
		if err := r.hub.Shutdown(ctx); err == nil || r.hub.Stats().Open != 0 {
			r.Errorf("got %v, with %d open", err, r.hub.Stats().Open)
		}
	})
}
