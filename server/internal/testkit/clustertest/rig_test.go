//go:build infra

package clustertest

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/service/cluster/directory"
	"glimwick/server/internal/service/replay"
	"glimwick/server/internal/store"
	"glimwick/server/internal/testkit/client"
	"glimwick/server/internal/testkit/testbed"
)

// timeout is for what has no promised time. It only ends a test that has failed.
const timeout = time.Minute

type rig struct {
	*testbed.Cluster
	t *testing.T
}

func start(t *testing.T, options testbed.Options) *rig {
	t.Parallel()
	// A busy test machine must not make the nodes full.
	options.Flags = append(options.Flags, "--max-load", "0")
	cluster, err := testbed.Start(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	r := &rig{cluster, t}
	t.Cleanup(func() {
		database, _ := url.Parse(r.Postgres.URL)
		password, _ := database.User.Password()
		for _, node := range r.Nodes {
			if log := node.Log(); t.Failed() || regexp.MustCompile("panic|"+password+"|"+r.AdminToken).MatchString(log) {
				t.Errorf("the log of %s:\n%s", node.Name(), log)
			}
		}
		if t.Failed() {
			for _, server := range append([]*testbed.Process{r.Nginx.Process, r.Postgres.Process}, r.NATS.Servers...) {
				t.Logf("the log of %s:\n%s", server.Name(), server.Log())
			}
		}
		r.check(cluster.Close())
	})
	r.awaitNodes(len(r.Nodes))
	return r
}

func (r *rig) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// within waits for something to hold, and returns how long that took.
func (r *rig) within(limit time.Duration, what string, holds func() bool) time.Duration {
	r.t.Helper()
	began := time.Now()
	for !holds() {
		if time.Since(began) > limit {
			r.t.Fatalf("not within %v: %s", limit, what)
		}
		time.Sleep(20 * time.Millisecond)
	}
	return time.Since(began)
}

func (r *rig) await(what string, holds func() bool) {
	r.t.Helper()
	r.within(timeout, what, holds)
}

type reply struct {
	status int
	body   []byte
	header http.Header
}

// send has status 0 for no answer. headers are names and values in turn.
func (r *rig) send(to *testbed.Server, method, path string, body any, headers ...string) reply {
	text, _ := json.Marshal(body)
	request, _ := http.NewRequest(method, to.URL+path, bytes.NewReader(text))
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	response, err := (&http.Client{Timeout: 10 * time.Second}).Do(request)
	if err != nil {
		return reply{body: []byte(err.Error())}
	}
	defer response.Body.Close()
	text, _ = io.ReadAll(response.Body)
	return reply{response.StatusCode, text, response.Header}
}

func (r *rig) asAdmin(to *testbed.Server, method, path string, body any) reply {
	return r.send(to, method, "/api/admin/"+path, body, "Authorization", "Bearer "+r.AdminToken)
}

func decoded[T any](from reply) (value T) {
	_ = json.Unmarshal(from.body, &value) // a refusal leaves it zero
	return value
}

type overview struct {
	Self, DirectoryError string
	Nodes                []directory.Node
	Totals               struct{ Rooms, Players int }
}

func (r *rig) overview(from *testbed.Server) overview {
	return decoded[overview](r.asAdmin(from, "GET", "nodes", nil))
}

// awaitNodes waits until every node that runs sees so many.
func (r *rig) awaitNodes(count int) {
	r.t.Helper()
	for _, node := range r.Nodes {
		r.await("all see each other", func() bool {
			if !node.Running() {
				return true
			}
			o := r.overview(node)
			return o.DirectoryError == "" && len(o.Nodes) == count && !slices.ContainsFunc(o.Nodes, func(n directory.Node) bool { return n.Quiet })
		})
	}
}

type placed struct{ Code, Node string }

// ownerOf returns the node that has a room in its loop, as one node finds it, or nil.
func (r *rig) ownerOf(from *testbed.Server, code string) *testbed.Server {
	for _, open := range decoded[[]placed](r.asAdmin(from, "GET", "rooms", nil)) {
		for _, node := range r.overview(from).Nodes {
			if open == (placed{code, node.ID}) {
				return r.Nodes[slices.IndexFunc(r.Nodes, func(n *testbed.Server) bool { return strings.HasPrefix(node.URL, n.URL+"/") })]
			}
		}
	}
	return nil
}

func (r *rig) others(than *testbed.Server) []*testbed.Server {
	return slices.DeleteFunc(slices.Clone(r.Nodes), func(n *testbed.Server) bool { return n == than })
}

func (r *rig) details(from *testbed.Server, code string) room.Details {
	return decoded[room.Details](r.asAdmin(from, "GET", "rooms/"+code, nil))
}

// lobby opens one in which nothing but its people changes a score.
func (r *rig) lobby(through *testbed.Server, public bool) string {
	r.t.Helper()
	code, err := client.Server{URL: through.URL}.CreateRoom(r.t.Context(), map[string]any{
		"bots": 0, "moths": "off", "weather": "off", "density": 300, "speed": 150, "roundSeconds": 600, "public": public,
	})
	r.check(err)
	return code
}

type profile struct {
	Name       string
	Rounds, XP int
	History    []store.Result
}

func (r *rig) profileOf(g *guest, from *testbed.Server) profile {
	return decoded[profile](r.send(from, "GET", "/api/profile/export", nil, "Cookie", g.cookie))
}

// expectOnce checks that a guest has one round, and no XP but that round's.
func (r *rig) expectOnce(g *guest, from *testbed.Server) {
	r.t.Helper()
	p, xp := r.profileOf(g, from), 0
	for _, result := range p.History {
		xp += result.XP
	}
	if p.Name != g.name || p.Rounds != 1 || len(p.History) != 1 || p.XP != xp || xp == 0 {
		r.t.Errorf("after one round, %s has %+v", g.name, p)
	}
}

// expectReplay checks that a node serves a whole replay that verifies, and returns its segments.
func (r *rig) expectReplay(from *testbed.Server, id string) (segments int) {
	r.t.Helper()
	var recorded *replay.Replay
	r.await("the replay is whole", func() bool {
		var err error
		recorded, err = replay.Read(bytes.NewReader(r.send(from, "GET", "/api/replays/"+id+"/file", nil).body))
		return err == nil && recorded.Finished()
	})
	proof, err := recorded.Verify()
	r.check(err)
	return proof.Segments
}
