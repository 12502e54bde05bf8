//go:build infra

package clustertest

import (
	"bytes"
	"net/http"
	"strings"
	"testing"

	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/testkit/testbed"
)

func TestAMapSavedOnOneNodeIsHostedFromAnyAndAllHaveOneDailyGarden(t *testing.T) {
	r, drawn := start(t, testbed.Options{}), arena.BuiltIns[0].Map
	// The words before the map make it longer than any other request that nodes relay.
	post := func(to *testbed.Server, path string) (made struct{ ID, Code string }) {
		response, err := http.Post(to.URL+path, "text/plain", strings.NewReader(strings.Repeat("Look!\n", 5000)+drawn.String()))
		r.check(err)
		defer response.Body.Close()
		var body bytes.Buffer
		if _, err := body.ReadFrom(response.Body); err != nil || response.StatusCode != http.StatusCreated {
			t.Fatalf("%s answered %d %s, %v", path, response.StatusCode, &body, err)
		}
		return decoded[struct{ ID, Code string }](reply{body: body.Bytes()})
	}
	id := post(r.Nodes[0], "/api/maps").ID
	garden := r.send(r.Nodes[0], "GET", "/api/daily", nil)
	day := decoded[struct{ Day string }](garden).Day
	for _, node := range r.Nodes {
		hosted := decoded[placed](r.send(node, "POST", "/api/rooms", map[string]string{"map": id})).Code
		for _, code := range []string{hosted, post(node, "/api/maps/try").Code} {
			if shown := r.details(node, code).Map; !bytes.Equal(shown.Terrain, drawn.Arena().Grid.Terrain) {
				t.Errorf("the room %q of %s has another arena", code, node.Name())
			}
		}
		type drawing struct{ Map struct{ Rows []string } }
		got, want := decoded[drawing](r.send(node, "GET", "/api/daily?day="+day, nil)).Map.Rows, decoded[drawing](garden).Map.Rows
		if len(got) == 0 || strings.Join(got, "") != strings.Join(want, "") {
			t.Errorf("%s has the garden %q, want %q", node.Name(), got, want)
		}
		r.join(node, "Ada", decoded[placed](r.send(node, "POST", "/api/daily", nil)).Code).awaitPlay()
	}
}
