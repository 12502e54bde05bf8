package httpd_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/app"
	"glimwick/server/internal/engine"
	"glimwick/server/internal/engine/admission"
	"glimwick/server/internal/httpd/api"
	"glimwick/server/internal/rating"
	"glimwick/server/internal/service/tournament"
	"glimwick/server/internal/service/webhook"
	"glimwick/server/internal/store"
	"glimwick/server/internal/testkit/client"
	"glimwick/server/internal/testkit/httpdtest"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// A contest is one tournament on a rig.
type contest struct {
	*rig
	api.NewTournament
}

func (r *rig) tournament(settings string, entrants int) *contest {
	r.t.Helper()
	c := &contest{r, decode[api.NewTournament](r.t, r.do("POST", "/api/tournaments", settings).expect(r.t, http.StatusCreated))}
	for n := 1; n <= entrants; n++ {
		c.checkIn(fmt.Sprint("Player ", n), passOf(n)).expect(r.t, http.StatusOK, fmt.Sprintf(`"number":%d`, n))
	}
	return c
}

func passOf(entrant int) string { return fmt.Sprint("the pass of entrant ", entrant) }

func (c *contest) checkIn(name, pass string, headers ...string) reply {
	return c.do("POST", "/api/tournaments/"+c.Code+"/entrants", fmt.Sprintf(`{"name":%q,"pass":%q}`, name, pass), headers...)
}

func (c *contest) organise(method, path, body string) reply {
	return c.do(method, "/api/tournaments/"+c.Code+path, body, "Glimwick-Key", c.Key)
}

// twice is organise for a request that is doubled, and must change nothing the second time.
func (c *contest) twice(method, path, body string) {
	c.t.Helper()
	first := decode[tournament.View](c.t, c.organise(method, path, body).expect(c.t, http.StatusOK))
	second := decode[tournament.View](c.t, c.organise(method, path, body).expect(c.t, http.StatusOK))
	attempts := func(v tournament.View) (sum int) {
		for _, stage := range v.Stages {
			for _, heat := range stage.Heats {
				sum += heat.Attempt
			}
		}
		return sum
	}
	if attempts(first) != attempts(second) || first.Paused != second.Paused || first.Announcement != second.Announcement {
		c.t.Fatalf("%s %s gave %+v, and then %+v", method, path, first, second)
	}
}

// until follows the live bracket as a page does.
func (c *contest) until(what string, holds func(tournament.View) bool) (v tournament.View) {
	c.t.Helper()
	eventually(c.t, what, func() bool {
		v = decode[tournament.View](c.t, c.get(fmt.Sprintf("/api/tournaments/%s?after=%d", c.Code, v.Revision)).expect(c.t, http.StatusOK))
		return holds(v)
	})
	return v
}

// gathering returns a heat once it has a room.
func (c *contest) gathering(stage, heat int) tournament.HeatView {
	c.t.Helper()
	v := c.until("the heat has a room", func(v tournament.View) bool { return len(v.Stages) > stage && v.Stages[stage].Heats[heat].Room != "" })
	return v.Stages[stage].Heats[heat]
}

func (c *contest) seatAll(heat tournament.HeatView) {
	c.t.Helper()
	for _, line := range heat.Lines {
		c.join(protocol.Hello{Code: heat.Room, Token: passOf(line.Entrant)}).admitted(c.t)
	}
}

// briefMode is a folder with a mode that ends in a tie after half a second. Its column is its own, so that a spark picked up by chance decides nothing.
func briefMode(t *testing.T) string {
	const source = `game.mode { name = "Brief", description = "Brief.", goal = "Wait.", win = "points", columns = { { id = "nothing" } } }
		on("round.start", function() timer.after("end", 0.5) end)
		on("timer", function() game.finish { reason = "Time." } end)`
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "brief.lua"), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestATournamentGoesFromCheckInToAChampionThroughARestart(t *testing.T) {
	t.Parallel()
	config := app.Config{ScriptDir: briefMode(t), Store: httpdtest.OpenStore(t, store.Config{Now: func() time.Time { return time.Unix(1e9, 0) }})}
	posted := make(chan []byte, 8)
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		posted <- body
	}))
	defer receiver.Close()
	config.Webhooks = webhook.Config{URLs: []string{receiver.URL + "#tournament"}, PollEvery: 20 * time.Millisecond}
	c := start(t, config).tournament(`{"title":"Club night","heatSize":2,"advance":1,"game":"brief","waitSeconds":300}`, 3)
	cookie := []string{"Cookie", client.NewCookie()}
	c.checkIn("=Zoë", passOf(4), cookie...).expect(t, http.StatusOK)
	c.twice("POST", "/start", "")
	c.checkIn("Late", passOf(5)).expect(t, http.StatusConflict, "has closed")

	first, second := c.gathering(0, 0), c.gathering(0, 1)
	c.join(protocol.Hello{Code: first.Room, Token: passOf(2)}).refused(t, protocol.ReasonLocked)
	thrownAway := c.join(protocol.Hello{Code: second.Room, Token: passOf(2)}).admitted(t)
	c.twice("POST", "/reruns", `{"stage":1,"heat":2,"attempt":1}`)
	if err := thrownAway.await(); err != nil {
		t.Fatal(err)
	}
	thrownAway.refused(t, protocol.ReasonRoomClosed)
	c.seatAll(first)
	c.seatAll(c.gathering(0, 1))
	c.until("the break", func(v tournament.View) bool { return v.NextAt != 0 })

	c.Stop()
	c.rig = start(t, config)
	c.advance(time.Minute)
	final := c.gathering(1, 0)
	c.organise("POST", "/reruns", `{"stage":1,"heat":1,"attempt":1}`).expect(t, http.StatusConflict, "next stage")
	c.join(protocol.Hello{Code: final.Room, Token: passOf(4), Audience: true}).admitted(t)
	c.seatAll(final)
	v := c.until("a champion", func(v tournament.View) bool { return v.Phase == store.Finished })
	if len(v.Standings) != 4 || v.Standings[0].Name != v.Entrants[v.Champion-1].Name || !v.Standings[0].Won || v.Standings[2].Place != 3 {
		t.Errorf("it ended as %+v", v)
	}
	c.get("/api/rounds/"+v.Stages[1].Heats[0].Round).expect(t, http.StatusOK, "Club night")
	c.get("/t/"+c.Code).expect(t, http.StatusOK, "Club night", "1. "+v.Standings[0].Name)
	c.get("/api/tournaments/"+c.Code+".csv").expect(t, http.StatusOK, "'=Zoë")
	eventually(t, "the webhook is sent", func() bool { return len(posted) > 0 })
	if body := string(<-posted); !strings.Contains(body, "tournament.finished") || !strings.Contains(body, "Zoë") {
		t.Errorf("the webhook is %s", body)
	}

	c.get("/api/profile/export", cookie...).expect(t, http.StatusOK, c.Code, "=Zoë")
	c.do("DELETE", "/api/profile", "", cookie...).expect(t, http.StatusOK)
	c.until("the name is gone", func(v tournament.View) bool { return v.Entrants[3].Name == "" })
	if standings := c.get("/api/tournaments/"+c.Code+"/standings").expect(t, http.StatusOK, "Player 1").body; strings.Contains(standings, "Zoë") {
		t.Errorf("a deleted profile is still in %s", standings)
	}

	c.twice("POST", "/reruns", `{"stage":2,"heat":1,"attempt":1}`)
	c.gathering(1, 0)
	c.do("DELETE", "/api/tournaments/"+c.Code+"/entrants/"+fmt.Sprint(v.Champion), "", "Glimwick-Key", c.Key).expect(t, http.StatusOK)
	if again := c.until("a walkover", func(v tournament.View) bool { return v.Phase == store.Finished }); again.Champion == v.Champion {
		t.Errorf("without its first champion, it ended as %+v", again)
	}
}

func TestCheckInIsSafeToRepeatAndKeepsToTheRules(t *testing.T) {
	c := start(t, app.Config{}).tournament(`{}`, 2)
	c.checkIn("Player 1", passOf(1)).expect(t, http.StatusOK, `"number":1`)
	cookie := []string{"Cookie", client.NewCookie()}
	c.checkIn("PLAYER 1", passOf(3), cookie...).expect(t, http.StatusOK, `"number":3`, "PLAYER 1 2")
	c.checkIn("Cy", passOf(33), cookie...).expect(t, http.StatusOK, `"number":3`)
	c.checkIn(" ", passOf(4)).expect(t, http.StatusBadRequest, "blank")
	c.checkIn("Di", "short").expect(t, http.StatusBadRequest, "from 16 to 64")
	c.organise("POST", "/start", "").expect(t, http.StatusConflict, "needs 4 people")
	c.organise("PUT", "/settings", `{"heatSize":6,"advance":4}`).expect(t, http.StatusBadRequest, "advance")
	c.organise("PUT", "/settings", `{"game":"chess"}`).expect(t, http.StatusBadRequest, "no mode")

	path := "/api/tournaments/" + c.Code
	c.do("POST", path+"/start", "", "Glimwick-Key", passOf(1)).expect(t, http.StatusForbidden)
	c.do("DELETE", path+"/entrants/2", "", "Glimwick-Key", passOf(1)).expect(t, http.StatusForbidden)
	c.do("DELETE", path+"/entrants/2", "", "Glimwick-Key", passOf(2)).expect(t, http.StatusOK)
	c.checkIn("Back", passOf(2)).expect(t, http.StatusOK, `"number":4`)
	c.twice("DELETE", "/entrants/3", "")
	c.checkIn("Cy", passOf(333), cookie...).expect(t, http.StatusConflict, "no longer")

	c.twice("POST", "/announcements", `{"number":1,"text":"Soon"}`)
	c.organise("POST", "/announcements", `{"number":1,"text":"From a stale page"}`).expect(t, http.StatusConflict)
	c.get("/api/tournaments/WRONG").expect(t, http.StatusNotFound)
	c.do("POST", "/api/admin/bans", `{"address":"127.0.0.1"}`, asAdmin...).expect(t, http.StatusOK)
	c.checkIn("Eve", passOf(5)).expect(t, http.StatusForbidden, "banned")
	c.do("DELETE", path, "", asAdmin...).expect(t, http.StatusOK, "calledOff")
}

func TestATournamentReservesItsSpaceUntilItEnds(t *testing.T) {
	r := start(t, app.Config{Engine: engine.Config{Limits: admission.Limits{MaxConnections: 6}}})
	c, rival := r.tournament(`{"heatSize":4,"advance":2}`, 5), r.tournament(`{}`, 4)
	c.twice("POST", "/start", "")
	rival.organise("POST", "/start", "").expect(t, http.StatusServiceUnavailable, "full")
	r.join(protocol.Hello{}).admitted(t)
	r.join(protocol.Hello{}).refused(t, protocol.ReasonServerFull)

	heat := c.gathering(0, 0)
	r.join(protocol.Hello{Code: heat.Room, Audience: true}).refused(t, protocol.ReasonServerFull)
	c.twice("PUT", "/pause", `{"paused":true}`)
	c.seatAll(heat)
	eventually(t, "an entrant may watch", func() bool {
		return r.join(protocol.Hello{Code: heat.Room, Audience: true, Token: passOf(2)}).welcome != nil
	})
	c.twice("DELETE", "", "")
	eventually(t, "the space is free", func() bool { return rival.organise("POST", "/start", "").status == http.StatusOK })
}

func TestAReservationCountsAgainstTheLimitOnRooms(t *testing.T) {
	r := start(t, app.Config{Engine: engine.Config{Limits: admission.Limits{MaxRooms: 4}}})
	c, rival := r.tournament(`{"heatSize":2}`, 4), r.tournament(`{}`, 4)
	c.organise("POST", "/start", "").expect(t, http.StatusOK, `"advance":1`)
	c.gathering(0, 0)
	c.gathering(0, 1)
	rival.organise("POST", "/start", "").expect(t, http.StatusServiceUnavailable)
	r.do("POST", "/api/rooms", "{}").expect(t, http.StatusCreated)
	r.do("POST", "/api/rooms", "{}").expect(t, http.StatusServiceUnavailable) // the fourth is the final's
	c.twice("DELETE", "", "")
	eventually(t, "the rooms are free", func() bool { return rival.organise("POST", "/start", "").status == http.StatusOK })
}

func TestAReservationCountsAgainstTheLimitOnLoad(t *testing.T) {
	// With so low a limit, the capacity is the least that there is, about 100 players, however fast the machine is.
	r := start(t, app.Config{Engine: engine.Config{Limits: admission.Limits{MaxLoad: 0.0001}}})
	c, rival := r.tournament(`{"heatSize":32}`, 60), r.tournament(`{"heatSize":32}`, 60)
	c.organise("POST", "/start", "").expect(t, http.StatusOK)
	c.gathering(0, 0)
	rival.organise("POST", "/start", "").expect(t, http.StatusServiceUnavailable, "full")
	c.twice("DELETE", "", "")
	eventually(t, "the load is free", func() bool { return rival.organise("POST", "/start", "").status == http.StatusOK })
}

func TestOneNetworkCannotReserveTheWholeServer(t *testing.T) {
	t.Parallel()
	r := start(t, app.Config{})
	for range 2 {
		r.tournament(`{"heatSize":32}`, 125).organise("POST", "/start", "").expect(t, http.StatusOK)
	}
	third := r.tournament(`{}`, 7)
	third.organise("POST", "/start", "").expect(t, http.StatusConflict, "2 tournaments running")
	third.twice("DELETE", "/entrants/7", "")
	third.organise("POST", "/start", "").expect(t, http.StatusOK)
}

func TestAStageToWhichNobodyComesPausesTheTournamentAndALongPauseEndsIt(t *testing.T) {
	t.Parallel()
	c := start(t, app.Config{}).tournament(`{"waitSeconds":5}`, 4)
	c.twice("POST", "/start", "")
	v := c.until("it pauses", func(v tournament.View) bool { return v.Paused })
	if heat := v.Stages[0].Heats[0]; heat.Attempt != 2 || heat.State != tournament.Drawn {
		t.Errorf("its heat is %+v", heat)
	}
	c.advance(3 * time.Hour)
	c.until("it is called off", func(v tournament.View) bool { return v.Phase == store.CalledOff })
}

func TestEntrantsAreSeededByRatingAndEveryTextPassesTheWordList(t *testing.T) {
	var config app.Config
	config.Engine.Rooms.Options.Words, _ = text.ParseList([]byte("turnip"))
	c := start(t, config).tournament(`{}`, 3)
	c.checkIn("Turnip", passOf(4)).expect(t, http.StatusBadRequest, "does not allow")
	c.organise("PUT", "/settings", `{"title":"Turnip cup"}`).expect(t, http.StatusBadRequest, "does not allow")
	c.organise("POST", "/announcements", `{"number":1,"text":"a turnip"}`).expect(t, http.StatusBadRequest, "does not allow")

	cookie := client.NewCookie()
	_, secret, _ := strings.Cut(cookie, "=")
	won := store.Result{Round: "round", Finished: true, Ranked: true}
	c.Store.Results.Record(store.Entry{Key: store.KeyOf(secret), Name: "Ace", Result: won, Evidence: rating.Weigh([]rating.Side{
		{Members: []rating.Rating{{}}, Place: 1}, {Members: []rating.Rating{{}}, Place: 2},
	})[0]})
	eventually(t, "the win is stored", func() bool { return strings.Contains(c.get("/api/profile", "Cookie", cookie).body, "Ace") })
	c.checkIn("Ace", passOf(4), "Cookie", cookie).expect(t, http.StatusOK)
	c.organise("POST", "/start", "").expect(t, http.StatusOK, `"lines":[{"entrant":4},{"entrant":1},{"entrant":2},{"entrant":3}]`)
}
