//go:build infra

package clustertest

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/service/cluster/directory"
	"glimwick/server/internal/testkit/client"
	"glimwick/server/internal/testkit/testbed"
	"glimwick/shared/protocol"
)

// expectServed checks that whoever comes in through a node can host, follow an invite and press Play.
// It returns the lobbies that it has left open.
func (r *rig) expectServed(entry *testbed.Server) (codes []string) {
	r.t.Helper()
	for range 6 {
		codes = append(codes, r.lobby(entry, false))
	}
	for _, code := range []string{codes[0], ""} {
		p, err := client.Server{URL: entry.URL}.Join(r.t.Context(), protocol.Hello{Name: "Ada", Code: code})
		r.check(err)
		p.Peer.Leave()
	}
	return codes[1:]
}

func TestANodeThatIsCutOffIsPassedOver(t *testing.T) {
	r := start(t, testbed.Options{})
	leaving, staying, cutOff := r.Nodes[0], r.Nodes[1], r.Nodes[2]
	database, nats := r.wire(cutOff, "--database-url"), r.wire(cutOff, "--nats-url")
	r.check(cutOff.Stop())
	r.check(cutOff.Start(t.Context()))
	r.awaitNodes(3)
	awaitNoDatabase := func(want bool) {
		for _, node := range r.Nodes {
			r.await("the leases say who has the database", func() bool {
				return !node.Running() || slices.ContainsFunc(r.overview(node).Nodes, func(n directory.Node) bool { return n.NoDatabase }) == want
			})
		}
	}

	database.Lock()
	awaitNoDatabase(true)
	codes := slices.Concat(r.expectServed(staying), r.expectServed(cutOff), r.expectServed(leaving))
	r.check(leaving.Stop())
	for _, code := range codes {
		r.await("the one node that can has every room", func() bool { return r.ownerOf(staying, code) == staying })
	}
	database.Unlock()
	awaitNoDatabase(false)

	nats.Lock()
	defer nats.Unlock()
	r.await("it knows, and so does the other", func() bool {
		heard := slices.ContainsFunc(r.overview(staying).Nodes, func(n directory.Node) bool { return n.URL == cutOff.URL+"/" && !n.Quiet })
		return r.overview(cutOff).DirectoryError != "" && !heard
	})
	r.expectServed(cutOff)
}

func TestANodeStopsWhileNATSAndPostgreSQLHangAndItsRoomOutlastsTheCluster(t *testing.T) {
	r := start(t, testbed.Options{Nodes: 1})
	node := r.Nodes[0]
	code := r.lobby(node, false)
	ada := r.join(node, "Ada", code)
	ada.commands <- "start"
	ada.awaitPlay()

	for _, server := range r.NATS.Servers {
		server.Freeze()
	}
	r.await("it is trying other NATS servers", func() bool { return strings.Contains(r.overview(node).DirectoryError, "no NATS server") })
	r.Postgres.Freeze() // only now, as a connection that is open is waited for longest
	began := time.Now()
	r.check(node.Stop())
	// Its own deadlines come to 4 s, and the rest is for a busy machine. To wait out the database would take longer.
	if took := time.Since(began); took > 6*time.Second {
		t.Errorf("it took %v to stop", took)
	} else {
		t.Logf("it stopped in %v", took.Round(time.Millisecond))
	}

	r.Postgres.Thaw()
	for _, server := range r.NATS.Servers {
		server.Thaw()
	}
	r.check(node.Start(t.Context()))
	ada.await("has her seat back", func(s seen) bool { return len(s.gaps) > 0 })

	// The checkpoint is still there when the operator closes the room, and must not bring it back.
	if got := r.asAdmin(node, "DELETE", "rooms/"+code, nil); got.status != http.StatusNoContent {
		t.Errorf("closing the room: %d %s", got.status, got.body)
	}
	if reason := r.refusalOf(client.Server{URL: node.URL}, protocol.Hello{Name: "Ben", Code: code}); reason != protocol.ReasonNoSuchRoom {
		t.Errorf("a closed room's link got %v", reason)
	}
}
