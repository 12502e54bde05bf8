//go:build infra

package clustertest

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/service/cluster/directory"
	"glimwick/server/internal/testkit/client"
	"glimwick/server/internal/testkit/testbed"
	"glimwick/shared/protocol"
)

func (r *rig) refusalOf(server client.Server, hello protocol.Hello) protocol.Reason {
	r.t.Helper()
	_, err := server.Join(r.t.Context(), hello)
	goodbye, refused := errors.AsType[*client.GoodbyeError](err)
	if !refused {
		r.t.Fatalf("%+v got %v", hello, err)
	}
	return goodbye.Reason
}

func (r *rig) exists(from *testbed.Server, code string) bool {
	return decoded[struct{ Exists bool }](r.send(from, "GET", "/api/rooms/"+code, nil)).Exists
}

func TestThreeNodesAreOneGame(t *testing.T) {
	r := start(t, testbed.Options{})
	one, two, three := r.Nodes[0], r.Nodes[1], r.Nodes[2]

	code := r.lobby(one, true)
	ada, ben := r.join(one, "Ada", code), r.join(two, "Ben", strings.ToLower(code))
	begin(ada, ben)
	ada.commands <- "end"
	ben.awaitSaved()
	r.expectOnce(ben, three)
	r.expectReplay(three, ben.now().replay)
	for _, node := range r.Nodes {
		r.await("every node lists the room", func() bool {
			list := decoded[[]room.Summary](r.send(node, "GET", "/api/rooms", nil))
			return len(list) == 1 && list[0].People == 2 && list[0].Phase == "results"
		})
		if reason := r.refusalOf(client.Server{URL: node.URL}, protocol.Hello{Name: "Eve", Code: "CCCCCC"}); reason != protocol.ReasonNoSuchRoom {
			t.Errorf("a wrong code got %v", reason)
		}
		if !r.exists(node, code) || r.exists(node, "CCCCCC") {
			t.Errorf("%s does not tell an open room's code from a wrong one", node.URL)
		}
	}

	// An empty lobby is no node's, and wakes with its settings wherever it is next asked for.
	ada.leave()
	ben.leave()
	r.await("nothing is left", func() bool {
		return r.overview(two).Totals.Rooms == 0 && string(r.send(two, "GET", "/api/rooms", nil).body) == "[]\n"
	})
	if !r.exists(two, code) {
		t.Error("a dormant lobby is not found")
	}
	woken, err := client.Server{URL: three.URL}.Join(t.Context(), protocol.Hello{Name: "Ada", Code: code})
	r.check(err)
	woken.Peer.Leave()
	if woken.Roster.Settings.RoundSeconds != 600 {
		t.Errorf("the lobby woke as %+v", woken.Roster)
	}

	first := r.join(one, "Cleo", "")
	r.await("the others hear of the room", func() bool { return r.overview(two).Totals.Rooms == 2 && r.overview(three).Totals.Rooms == 2 })
	if second, third := r.join(two, "Dan", ""), r.join(three, "Eve", ""); second.code != first.code || third.code != first.code {
		t.Errorf("Play gave the rooms %s, %s and %s", first.code, second.code, third.code)
	}
}

func TestNewRoomsGoWhereThereIsHeadroomUntilAllAreFull(t *testing.T) {
	limits := []int{2, 4, 6}
	r := start(t, testbed.Options{NodeFlags: func(i int, _ string) []string { return []string{"--max-rooms", fmt.Sprint(limits[i])} }})
	// A lease can count a room in the tick that opens it, and still have the headroom of the tick before.
	lags := func(n directory.Node) bool {
		limit := limits[slices.IndexFunc(r.Nodes, func(s *testbed.Server) bool { return n.URL == s.URL+"/" })]
		return n.Headroom != 1-float64(n.Rooms)/float64(limit)
	}
	var owners []int
	for rooms := 1; rooms <= 12; rooms++ {
		owners = append(owners, slices.Index(r.Nodes, r.ownerOf(r.Nodes[0], r.lobby(r.Nodes[0], false))))
		r.await("the leases show it", func() bool {
			o := r.overview(r.Nodes[0])
			return o.Totals.Rooms == rooms && !slices.ContainsFunc(o.Nodes, lags)
		})
	}
	// Each has one, and then the largest has the most left.
	if first := slices.Sorted(slices.Values(owners[:3])); !slices.Equal(first, []int{0, 1, 2}) || owners[3] != 2 {
		t.Errorf("the rooms went to %v", owners)
	}
	if got := r.send(r.Nginx, "POST", "/api/rooms", nil); got.status != http.StatusServiceUnavailable {
		t.Errorf("a thirteenth room got %d %s", got.status, got.body)
	}
	if reason := r.refusalOf(client.Server{URL: r.Nginx.URL}, protocol.Hello{Name: "Eve"}); reason != protocol.ReasonServerFull {
		t.Errorf("Play got %v", reason)
	}
}

func TestTheOperatorReachesEveryNodeThroughAny(t *testing.T) {
	r := start(t, testbed.Options{})
	var guests []*guest
	for i := range 3 {
		guests = append(guests, r.join(r.Nginx, fmt.Sprint("Guest ", i), r.lobby(r.Nodes[0], false)))
	}
	far := slices.IndexFunc(guests, func(g *guest) bool { return r.ownerOf(r.Nginx, g.code) != r.Nodes[0] })
	if far < 0 {
		t.Fatal("one node has every room")
	}
	desk := r.Nodes[0]
	r.await("the totals", func() bool { return r.overview(desk).Totals == struct{ Rooms, Players int }{3, 3} })

	signedIn := r.send(desk, "POST", "/api/admin-session", map[string]string{"token": r.AdminToken})
	cookie, _, _ := strings.Cut(signedIn.header.Get("Set-Cookie"), ";")
	panel := []string{"Cookie", cookie, "X-CSRF-Token", decoded[struct{ CSRF string }](signedIn).CSRF}
	expect := func(status int, to *testbed.Server, method, path string, body any) {
		t.Helper()
		if got := r.send(to, method, path, body, panel...); got.status != status {
			t.Errorf("%s %s at %s: %d %s", method, path, to.Name(), got.status, got.body)
		}
	}

	expect(http.StatusNoContent, r.Nodes[1], "POST", "/api/admin/announcements", map[string]string{"text": "Tea at five"})
	for _, g := range guests {
		g.await("hears it", func(s seen) bool { return slices.Contains(s.chat, "Tea at five") })
	}
	expect(http.StatusNoContent, desk, "POST", "/api/admin/rooms/"+guests[far].code+"/players/1/kick", nil)
	guests[far].await("is kicked", func(s seen) bool { return s.goodbye != nil && s.goodbye.Reason == protocol.ReasonKicked })

	// The address is the player's own on whichever node has the room.
	lobby := r.lobby(desk, false)
	for _, node := range r.Nodes {
		p, err := client.Server{URL: node.URL, ForwardedFor: "203.0.113.7"}.Join(t.Context(), protocol.Hello{Name: "Mal", Code: lobby})
		r.check(err)
		defer p.Peer.Leave()
	}
	banned := r.asAdmin(r.others(r.ownerOf(desk, lobby))[0], "POST", "bans", map[string]string{"address": "203.0.113.7"})
	if decoded[struct{ Expelled int }](banned).Expelled != 3 {
		t.Errorf("the ban: %s", banned.body)
	}
	for _, node := range r.Nodes {
		if reason := r.refusalOf(client.Server{URL: node.URL, ForwardedFor: "203.0.113.7"}, protocol.Hello{Name: "Mal"}); reason != protocol.ReasonBanned {
			t.Errorf("through %s, the banned got %v", node.Name(), reason)
		}
	}
	if got := r.send(desk, "POST", "/api/node/news", map[string]string{"announcement": "Forged"}, panel...); got.status != http.StatusForbidden {
		t.Errorf("a stranger spoke as a node: %d", got.status)
	}

	// A node that starts later knows the session and the ban, and signing out ends the session everywhere.
	r.check(r.Nodes[2].Stop())
	r.check(r.Nodes[2].Start(t.Context()))
	r.awaitNodes(3)
	r.await("the new node shows the ban", func() bool {
		return len(decoded[[]any](r.send(r.Nodes[2], "GET", "/api/admin/bans", nil, panel...))) == 1
	})
	watched := guests[(far+1)%3].code
	r.await("the operator watches", func() bool {
		return r.send(desk, "POST", "/api/admin/rooms/"+watched+"/watch", nil, panel...).status == http.StatusOK
	})
	expect(http.StatusNoContent, r.others(r.ownerOf(desk, watched))[0], "DELETE", "/api/admin-session", nil)
	if left := r.details(desk, watched).Spectators; len(left) > 0 {
		t.Errorf("after signing out, %+v is watching", left)
	}
	for _, node := range r.Nodes {
		expect(http.StatusUnauthorized, node, "GET", "/api/admin/loop", nil)
	}
}

func TestAProfileBanHoldsOnEveryNodeForABrowserThatRecoversAndDeletesIt(t *testing.T) {
	r := start(t, testbed.Options{})
	first := []string{"Cookie", client.NewCookie()}
	code := decoded[map[string]string](r.send(r.Nodes[0], "POST", "/api/profile/recovery-code", nil, first...))
	id := decoded[struct{ ID string }](r.send(r.Nodes[0], "GET", "/api/profile", nil, first...)).ID
	r.asAdmin(r.Nodes[0], "POST", "bans", map[string]string{"profile": id})

	cookie, _, _ := strings.Cut(r.send(r.Nodes[1], "POST", "/api/profile/recover", code).header.Get("Set-Cookie"), ";")
	deleted := r.send(r.Nodes[2], "DELETE", "/api/profile?id="+id, nil, "Cookie", cookie)
	if deleted.status != http.StatusOK || deleted.header.Get("Set-Cookie") != "" {
		t.Fatalf("deleting gave %+v", deleted)
	}
	for _, node := range r.Nodes {
		if reason := r.refusalOf(client.Server{URL: node.URL, Cookie: cookie}, protocol.Hello{Name: "Mal"}); reason != protocol.ReasonBanned {
			t.Errorf("through %s, the banned got %v", node.Name(), reason)
		}
	}
}
