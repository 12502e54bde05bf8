package httpd_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/app"
	"glimwick/server/internal/scoresheet"
	"glimwick/server/internal/service/replay"
	"glimwick/server/internal/service/webhook"
	"glimwick/server/internal/store"
	"glimwick/shared/protocol"
)

func TestARoundsResultsAreThereOnceItsIDIsAndLoseADeletedName(t *testing.T) {
	for name, recorded := range map[string]int64{"recorded": 1 << 20, "not recorded": 0} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			bodies := make(chan string, 10)
			receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
				body, _ := io.ReadAll(r.Body)
				bodies <- string(body)
			}))
			t.Cleanup(receiver.Close)
			r := start(t, app.Config{
				Replays:  replay.Config{Dir: t.TempDir(), MaxBytes: recorded, MaxAge: time.Hour},
				Webhooks: webhook.Config{URLs: []string{receiver.URL}, PollEvery: 20 * time.Millisecond},
			})
			ada := r.guest()
			host := ada.host("Ada <b>").inPlay(t)
			results := next(t, host, func(*protocol.Results) bool { return true }, "end")
			route, code := "/api/rounds/"+results.ID, host.welcome.Code

			got := r.get(route).expect(t, http.StatusOK, `"name":"Ada \u003cb\u003e"`)
			sheet := decode[scoresheet.Sheet](t, got)
			if len(sheet.Standings) != len(results.Standings) || sheet.Replay != results.Replay || (recorded > 0) != (results.Replay == results.ID) {
				t.Errorf("%+v is stored as %+v", results, sheet)
			}
			if strings.Contains(got.body, code) || strings.Contains(got.body, ada.profile().ID) {
				t.Errorf("anybody with the id gets the room's code or a profile's id: %s", got.body)
			}
			r.get(route+".csv").expect(t, http.StatusOK, "\ufeffplace,name,score,bot,won,team,banked,stolen,moths\r\n", ",Ada <b>,")
			r.get("/api/cups/"+results.ID).expect(t, http.StatusNotFound, "no such results")
			if body := <-bodies; !strings.Contains(body, results.ID) || !strings.Contains(body, `"room":"`+code) {
				t.Errorf("the webhook is %s", body)
			}
			id := decode[[]webhook.Status](t, r.admin(http.MethodGet, "/webhooks", "").expect(t, http.StatusOK, results.ID))[0].ID
			r.admin(http.MethodPost, "/webhooks/"+id+"/test", "").expect(t, http.StatusNoContent)
			r.admin(http.MethodPost, "/webhooks/other/test", "").expect(t, http.StatusNotFound)

			eventually(t, "the round is in the history", func() bool { return ada.profile().Rounds == 1 })
			ada.do(http.MethodGet, "/api/profile/export", "").expect(t, http.StatusOK, `"hasSheet": true`, `"id": "`+results.ID)
			ada.do(http.MethodDelete, "/api/profile", "").expect(t, http.StatusOK)
			if after := r.get(route).body + r.get(route+".csv").body; strings.Contains(after, "Ada <") || !strings.Contains(after, `"name":""`) {
				t.Errorf("after the deletion: %s", after)
			}
		})
	}
}

func TestAResultsPageHasItsFirstPlacesInItsPreview(t *testing.T) {
	r := start(t, app.Config{})
	cup := scoresheet.Sheet{Kind: scoresheet.Cup, ID: "CUP", Title: `"Friday"`, Standings: []scoresheet.Standing{{Name: "<Ada>", Place: 1, Score: 9}}}
	if _, err := r.Store.Rooms.SaveRooms(t.Context(), nil, store.RoomSheet{Sheet: cup}); err != nil {
		t.Fatal(err)
	}
	r.get("/cup/CUP").expect(t, http.StatusOK, "&#34;Friday&#34; · Glimwick", "Results: 1. &lt;Ada&gt; (9)")
	r.get("/api/cups/CUP").expect(t, http.StatusOK, `"finished":false`)
	for _, path := range []string{"/round/CUP", "/api/rounds/.csv", "/api/rounds/%00%ff", "/api/cups/CUP.csv.csv"} {
		r.get(path).expect(t, http.StatusNotFound)
	}
}
