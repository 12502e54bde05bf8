package wiretest

import (
	"sync"
	"testing"

	"glimwick/server/internal/app"
	"glimwick/server/internal/engine/transport"
	"glimwick/server/internal/testkit/client"
	"glimwick/server/internal/testkit/httpdtest"
	"glimwick/shared/protocol"
)

func TestStoppingTellsEverybodyAndLeavesNoSocket(t *testing.T) {
	t.Parallel()
	server := httpdtest.Start(t, app.Config{Socket: transport.Config{SilenceTimeout: timeout}})
	site := client.Server{URL: server.URL}
	var players []*client.Player
	for _, watch := range []bool{false, false, true} {
		p, err := site.Join(t.Context(), protocol.Hello{Name: "Fern", Watch: watch})
		if err != nil {
			t.Fatal(err)
		}
		defer p.Peer.Close()
		players = append(players, p)
	}

	var stopping sync.WaitGroup
	stopping.Go(server.Stop)
	for _, p := range players {
		expectGoodbye(t, p, protocol.ReasonStopping, "stopping")
	}
	stopping.Wait()
	if stats := server.Hub.Stats(); stats.Open != 0 || stats.Disconnects["stopping"] != 3 {
		t.Errorf("got %+v", stats)
	}
}
