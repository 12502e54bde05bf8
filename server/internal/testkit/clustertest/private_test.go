//go:build infra

package clustertest

import (
	"net/http"
	"strings"
	"testing"

	"glimwick/server/internal/engine/transport"
	"glimwick/server/internal/testkit/client"
	"glimwick/server/internal/testkit/testbed"
	"glimwick/shared/protocol"
)

func TestOneCookieOpensAPrivateClusterByRelayAndByTicket(t *testing.T) {
	const password = "the garden gate"
	r := start(t, testbed.Options{Nodes: 2, Direct: true, Flags: []string{"--server-password", password}})
	code, err := client.Server{URL: r.Nginx.URL, Password: password}.CreateRoom(t.Context(), nil)
	r.check(err)
	owner := r.ownerOf(r.Nginx, code)
	entry := r.others(owner)[0]
	cookie, _, _ := strings.Cut(r.send(entry, "POST", "/api/access", map[string]string{"password": password}).header.Get("Set-Cookie"), ";")
	if got := r.send(owner, "GET", "/api/rooms", nil, "Cookie", cookie); got.status != http.StatusOK {
		t.Errorf("the other node answers the cookie with %d", got.status)
	}
	if got := r.asAdmin(entry, "GET", "rooms", nil); !strings.Contains(string(got.body), code) {
		t.Errorf("one node cannot ask the other: %s", got.body)
	}

	answer := func(url string, header http.Header) protocol.Message {
		peer, err := transport.Dial(t.Context(), url, header)
		r.check(err)
		defer peer.Leave()
		r.check(peer.Send(protocol.Encode(&protocol.Hello{Version: protocol.Version, Name: "Ada", Code: code})))
		data, err := peer.Receive()
		r.check(err)
		messages, err := new(protocol.Reader).ReadServer(data, nil)
		r.check(err)
		return messages[0]
	}
	browser := http.Header{"Cookie": {cookie}}
	sent, is := answer(entry.URL+"/ws", browser).(*protocol.Goodbye)
	if !is || sent.Direct == "" {
		t.Fatalf("no way to the room's node: %+v", sent)
	}
	relay, direct := entry.URL+"/ws?node="+sent.Node, "http"+strings.TrimPrefix(sent.Direct, "ws")
	for url, header := range map[string]http.Header{relay: browser, direct: nil} {
		if got, is := answer(url, header).(*protocol.Welcome); !is {
			t.Errorf("%s: %+v", url, got)
		}
	}

	_, query, _ := strings.Cut(sent.Direct, "?")
	for _, url := range []string{relay, owner.URL + "/ws", owner.URL + "/api/rooms?" + query} {
		if got := r.send(&testbed.Server{URL: url}, "GET", "", nil); got.status != http.StatusUnauthorized {
			t.Errorf("%s answers a stranger with %d", url, got.status)
		}
	}
}
