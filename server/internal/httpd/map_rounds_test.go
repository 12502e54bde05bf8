package httpd_test

import (
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/app"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/httpd/api"
	"glimwick/server/internal/service/gallery"
	"glimwick/server/internal/service/replay"
	"glimwick/server/internal/store"
	"glimwick/server/internal/testkit/httpdtest"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

func TestDeletingAMapHarmsNeitherItsRoundNorItsCheckpointNorItsReplay(t *testing.T) {
	t.Parallel()
	config := app.Config{Store: httpdtest.OpenStore(t, store.Config{}), Replays: replay.Config{Dir: t.TempDir(), MaxBytes: 1 << 20, MaxAge: time.Hour}}
	r, ada := start(t, config), asAuthor("A")
	id := r.saveMap("", drawing("Gone"), ada...).ID
	code := r.create(`{"map": "` + id + `"}`)
	token := r.join(protocol.Hello{Code: code}, ada...).admitted(t).inPlay(t).welcome.Token
	r.do(http.MethodDelete, "/api/maps/"+id, "", ada...).expect(t, http.StatusNoContent)
	r.Stop()

	r = start(t, config)
	host := r.join(protocol.Hello{Code: code, Token: token}, ada...).admitted(t)
	got := decode[room.Details](t, r.get("/api/admin/rooms/"+code, asAdmin...))
	if !slices.Equal(got.Map.Terrain, arena.BuiltIns[0].Arena().Grid.Terrain) || got.Round != 1 {
		t.Errorf("after a restart the room is %+v", got)
	}
	next(t, host, func(f *protocol.Frame) bool { return f.Phase == protocol.PhasePlay }, "resume")
	results := next(t, host, func(*protocol.Results) bool { return true }, "end")
	var recorded *replay.Replay
	eventually(t, "the replay is whole", func() bool {
		recorded, _ = replay.Read(strings.NewReader(r.get("/api/replays/" + results.Replay + "/file").body))
		return recorded != nil && recorded.Finished()
	})
	if _, err := recorded.Verify(); err != nil {
		t.Error(err)
	}
}

func TestATriedDrawingLeavesAReplayOnlyWhereUploadsAreOpen(t *testing.T) {
	t.Parallel()
	for uploads, want := range map[gallery.Uploads]int{gallery.Open: 2, gallery.Approval: 1, gallery.Off: 1} {
		dir := t.TempDir()
		r := start(t, app.Config{MapUploads: uploads, Replays: replay.Config{Dir: dir, MaxBytes: 1 << 20, MaxAge: time.Hour}})
		tried := decode[api.RoomCreated](t, r.do(http.MethodPost, "/api/maps/try", drawing("A")).expect(t, http.StatusCreated))
		for _, code := range []string{tried.Code, ""} { // the second is Play, which is always recorded
			player := r.join(protocol.Hello{Code: code}).admitted(t)
			next(t, player, func(f *protocol.Frame) bool { return f.Phase == protocol.PhasePlay && f.Elapsed > 0 })
		}
		r.Stop()
		if files, err := os.ReadDir(dir); len(files) != want {
			t.Errorf("with uploads %s, the replays are %v (%v), want %d", uploads, files, err, want)
		}
	}
}

func TestATryThatEndsAfterMidnightCountsForTheDayOnWhichItWasOpened(t *testing.T) {
	t.Parallel()
	var config app.Config
	config.Engine.Rooms.Options = room.DefaultOptions()
	config.Engine.Rooms.Options.RoundSeconds = 1
	r, ada := start(t, config), asAuthor("A")
	board := func(query string) api.Daily { return decode[api.Daily](t, r.get("/api/daily"+query, ada...)) }
	r.advance(time.UnixMilli(board("").EndsAt).Sub(r.Web.Now()) - time.Second)
	tried := decode[api.DailyTry](t, r.do(http.MethodPost, "/api/daily", "", ada...).expect(t, http.StatusCreated))
	player := r.join(protocol.Hello{Code: tried.Code}, ada...).admitted(t)
	r.advance(time.Second)
	next(t, player, func(m protocol.Message) bool {
		if frame, is := m.(*protocol.Frame); is { // only a person's own play counts
			_ = player.peer.Send(protocol.Encode(&protocol.Inputs{Seen: frame.Step, First: frame.Step + 1, Inputs: make([]motion.Input, 12)}))
		}
		saved, is := m.(*protocol.Saved)
		return is && saved.State == protocol.SaveDone
	})
	if then, now := board("?day="+tried.Day), board(""); then.You == nil || now.Day == tried.Day || now.People != 0 {
		t.Errorf("its own day has %+v, and %s has %+v", then.Entries, now.Day, now.Entries)
	}
}

func TestTheDailyGardenDoesNotFollowFromItsDate(t *testing.T) {
	var gardens [2]store.DailyGarden
	for i := range gardens {
		r := start(t, app.Config{})
		var err error
		if gardens[i], err = r.Store.Daily.Garden(t.Context(), decode[api.Daily](t, r.get("/api/daily")).Day); err != nil {
			t.Fatal(err)
		}
	}
	if a, b := gardens[0], gardens[1]; a.Day != b.Day || a.Seed == b.Seed {
		t.Errorf("one server has the seed %d for %s, and another %d for %s", a.Seed, a.Day, b.Seed, b.Day)
	}
}
