//go:build infra

package clustertest

import (
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"glimwick/server/internal/service/cluster/directory"
	"glimwick/server/internal/testkit/client"
	"glimwick/server/internal/testkit/testbed"
	"glimwick/shared/protocol"
)

func TestBothWaysToAnotherNodeKeepWhoAndWhereThePlayerIs(t *testing.T) {
	r := start(t, testbed.Options{Nodes: 2, Direct: true, Flags: []string{"--base-path", "/play/"}})
	code := r.lobby(r.Nginx, false)
	owner := r.ownerOf(r.Nginx, code)
	entry := r.others(owner)[0]
	relays := func() bool {
		return strings.Contains(string(r.send(entry, "GET", "/debug/pprof/goroutine?debug=1", nil, "Authorization", "Bearer "+r.AdminToken).body), "ReverseProxy")
	}

	cookie, _, _ := strings.Cut(r.send(entry, "GET", "/play/", nil).header.Get("Set-Cookie"), ";")
	p, err := client.Server{URL: entry.URL + "/play", Cookie: cookie}.Join(t.Context(), protocol.Hello{Name: "Ada", Code: code})
	r.check(err)
	defer p.Peer.Leave()
	own := decoded[struct{ ID string }](r.send(entry, "GET", "/play/api/profile", nil, "Cookie", cookie))
	if got := r.asAdmin(owner, "GET", "rooms/"+code, nil); own.ID == "" || !strings.Contains(string(got.body), own.ID) || relays() {
		t.Errorf("profile %q went straight there: %v; the room is %s", own.ID, !relays(), got.body)
	}

	// A browser with no cookie, behind a proxy that ends https.
	request, _ := http.NewRequest("GET", entry.URL+"/play/ws?node="+r.overview(owner).Self, nil)
	request.Header = http.Header{
		"Connection": {"Upgrade"}, "Upgrade": {"websocket"}, "Sec-Websocket-Version": {"13"}, "Sec-Websocket-Key": {"MDEyMzQ1Njc4OWFiY2RlZg=="},
		"Origin": {entry.URL}, "X-Forwarded-For": {"203.0.113.7"}, "X-Forwarded-Proto": {"https"},
	}
	reply, err := http.DefaultTransport.RoundTrip(request)
	r.check(err)
	defer reply.Body.Close()
	if cookies := reply.Cookies(); len(cookies) != 1 || !cookies[0].Secure || cookies[0].Path != "/play/" || !relays() {
		t.Fatalf("by relay: %s, with the cookies %v", reply.Status, cookies)
	}
	owner.Kill()
	_, _ = io.Copy(io.Discard, reply.Body)
	r.await("the relay ends, though the client has not hung up", func() bool { return !relays() })
}

func TestPlayFindsARoomJustAfterTheNodeThatDrewItHasDied(t *testing.T) {
	r := start(t, testbed.Options{Nodes: 2})
	ada := r.join(r.Nginx, "Ada", "")
	owner := r.ownerOf(r.Nginx, ada.code)
	survivor := r.others(owner)[0]
	r.await("the room draws Play", func() bool {
		return slices.ContainsFunc(r.overview(survivor).Nodes, func(n directory.Node) bool { return n.VariedAppeal > 0 })
	})
	owner.Kill()
	r.join(survivor, "Ben", "").awaitPlay()
}
