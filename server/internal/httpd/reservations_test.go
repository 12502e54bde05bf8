package httpd_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/app"
	"glimwick/server/internal/httpd/api"
	"glimwick/shared/protocol"
)

func TestAReservationIsStoredBeforeItIsAnsweredAndItsTitleIsTextInACalendar(t *testing.T) {
	r := start(t, app.Config{})
	const body = `{"reserveHours": 48, "startsAt": "2001-09-10T21:00:00+02:00", "title": "a,b;c\\n 🏮🏮🏮🏮🏮🏮🏮🏮🏮🏮🏮🏮🏮🏮🏮🏮"}`
	made := decode[api.RoomCreated](t, r.do(http.MethodPost, "/api/rooms", body).expect(t, http.StatusCreated))
	key, found := strings.CutPrefix(made.HostURL, r.URL+"/r/"+made.Code+"#host=")
	if !found {
		t.Fatalf("the answer is %+v", made)
	}
	r.get("/api/rooms/"+made.Code).expect(t, http.StatusOK, `"reserved":true`)
	r.get("/api/reservations/"+made.Code).expect(t, http.StatusOK, `"startsAt":1000148400000`)
	calendar := r.get("/api/reservations/"+made.Code+".ics").expect(t, http.StatusOK, "DTSTART:20010910T190000Z\r\n", `SUMMARY:a\,b\;c\\n 🏮`, "🏮\r\n 🏮")
	if strings.Contains(calendar.body, key) {
		t.Error("the calendar gives the host's key away")
	}
	r.join(protocol.Hello{Name: "Ada", Code: made.Code, HostKey: key}).admitted(t)
	r.advance(49 * time.Hour)
	r.get("/api/reservations/"+made.Code).expect(t, http.StatusNotFound, "over")

	for body, words := range map[string]string{
		`{"reserveHours": 337}`:                                   "to 336",
		`{"reserveHours": 1, "startsAt": "tonight"}`:              "with its zone",
		`{"reserveHours": 1, "startsAt": "2002-01-01T00:00:00Z"}`: "between now",
	} {
		r.do(http.MethodPost, "/api/rooms", body).expect(t, http.StatusBadRequest, words)
	}
}
