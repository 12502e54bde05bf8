package metrics_test

import (
	"sync"
	"testing"
	"time"

	"glimwick/server/internal/app"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/service/metrics"
	"glimwick/server/internal/testkit/client"
	"glimwick/server/internal/testkit/httpdtest"
	"glimwick/server/internal/text"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

func TestPlayersAndBytesAgreeWithWhatClientsCounted(t *testing.T) {
	running := httpdtest.Start(t, app.Config{HTTP: httpd.Config{AdminToken: "token"}})
	server := client.Server{URL: running.URL, AdminToken: "token"}
	// await polls what the admin page does.
	await := func(what string, holds func(newest metrics.Sample) bool) []metrics.Sample {
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
			var history metrics.History
			if err := server.Get(t.Context(), "/api/admin/history", &history); err != nil {
				t.Fatal(err)
			}
			if n := len(history.Samples); n > 0 && holds(history.Samples[n-1]) {
				return history.Samples
			}
		}
		t.Fatal("never: ", what)
		return nil
	}

	var players []*client.Player
	var playing sync.WaitGroup
	enough := make(chan struct{})
	for i := range 5 {
		p, err := server.Join(t.Context(), protocol.Hello{Name: "Wick", Watch: i == 4})
		if err != nil {
			t.Fatal(err)
		}
		players = append(players, p)
		playing.Go(func() { playUntil(enough, p) })
	}
	await("4 play and 1 watches", func(s metrics.Sample) bool { return s.Players == 4 && s.Spectators == 1 && s.InputsReplayed > 0 })
	close(enough)
	playing.Wait()

	var counted, shown struct{ frames, snapshots, bytesOut, bytesIn, left int64 }
	for _, p := range players {
		counted.frames, counted.snapshots = counted.frames+int64(p.Frames), counted.snapshots+int64(p.Snapshots)
		counted.bytesOut, counted.bytesIn, counted.left = counted.bytesOut+int64(p.BytesIn), counted.bytesIn+int64(p.BytesOut), counted.left+1
	}
	var split int64
	for running.Hub.Stats().Open > 0 {
		time.Sleep(time.Millisecond)
	}
	gone := time.Now().UnixMilli()
	for _, s := range await("a sample after all have left", func(s metrics.Sample) bool { return s.At > gone+50 && s.Players == 0 }) {
		shown.frames, shown.snapshots = shown.frames+s.Frames, shown.snapshots+s.Snapshots
		shown.bytesOut, shown.bytesIn, shown.left = shown.bytesOut+s.BytesOut, shown.bytesIn+s.BytesIn, shown.left+s.Disconnects["left"]
		split += s.FrameBytes + s.SnapshotBytes + s.OtherBytes
	}
	if shown != counted {
		t.Errorf("the samples add up to %+v, and the clients counted %+v", shown, counted)
	}
	// Only the goodbyes are not the rooms' to count.
	goodbye := len(protocol.Encode(text.Msg("You left the room.").Goodbye(protocol.ReasonLeft)))
	if want := counted.bytesOut - int64(len(players)*goodbye); split != want {
		t.Errorf("frames, snapshots and the rest add up to %d bytes, want %d", split, want)
	}
}

// playUntil leaves properly, and reads up to the goodbye, so that no byte is left on the way.
func playUntil(enough <-chan struct{}, p *client.Player) {
	defer p.Peer.Leave()
	for leaving := false; p.Read() == nil; {
		select {
		case <-enough:
			if !leaving {
				leaving = p.Command("leave", 0, "") == nil
			}
		default:
			_, _ = p.Play(time.Now(), motion.Input{}) // a failure shows in the counts
		}
	}
}
