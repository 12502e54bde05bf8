package httpd_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/app"
	"glimwick/server/internal/engine"
	"glimwick/server/internal/engine/admission"
	"glimwick/shared/protocol"
)

func TestARoomIsCreatedWithItsSettingsAndItsFirstVisitorIsHost(t *testing.T) {
	r := start(t, app.Config{})
	code := r.create(`{"title": "Friday", "public": true, "seats": 4, "roundSeconds": 6e1, "mode": "teams", "password": null}`)
	r.join(protocol.Hello{Name: "Ada", Code: code}).admitted(t)
	r.get("/api/rooms").expect(t, 200, code, `"title":"Friday"`, `"seats":4`, `"mode":"teams"`)
	r.get("/api/admin/rooms/"+strings.ToLower(code), asAdmin...).expect(t, 200, `"name":"Ada"`, `"host":true`, `"phase":"lobby"`)
	for _, body := range []string{"", "{}", "\ufeff{}\r\n"} {
		r.create(body)
	}
}

func TestABadRequestForARoomSaysWhatIsWrong(t *testing.T) {
	r := start(t, app.Config{})
	for body, want := range map[string][]string{
		`{"roundSeconds": 5}`:    {"roundSeconds", "30", "600"},
		`{"seats": 2.5}`:         {"seats"},
		`{"colour": "red"}`:      {"colour"},
		`{"title": ["a"]}`:       {"title", "must be a text"},
		`{"password": false}`:    {"password", "must be a text"},
		`[]`:                     {"must be a JSON object"},
		`{"seats": 4} {}`:        {"not valid JSON"},
		`roundSeconds=60`:        {"not valid JSON"},
		`{"seats": 1e999999999}`: {"error"},
	} {
		r.do(http.MethodPost, "/api/rooms", body).expect(t, 400, want...)
	}
	r.do(http.MethodPost, "/api/rooms", strings.Repeat(" ", 17<<10)).expect(t, 413, "16384 bytes")
	r.get("/api/admin/rooms", asAdmin...).expect(t, 200, "[]")
}

func TestAFullServerSaysSo(t *testing.T) {
	r := start(t, app.Config{Engine: engine.Config{Limits: admission.Limits{MaxRooms: 1}}})
	r.create("")
	r.do(http.MethodPost, "/api/rooms", "", asAdmin...).expect(t, 503, `{"error":`)
}

func TestUnlistedRoomsAndPasswordsAreInNoOpenReply(t *testing.T) {
	r := start(t, app.Config{})
	unlisted := r.create(`{"title": "Hideout", "password": "hunter2"}`)
	public := r.create(`{"title": "\"><img src=x>", "public": true, "password": "hunter2"}`)
	for _, code := range []string{unlisted, public} {
		r.join(protocol.Hello{Code: code, Password: "hunter2"}).admitted(t)
	}
	for _, path := range []string{"/", "/api/rooms", "/api/rooms/" + unlisted, "/readyz", "/r/" + unlisted, "/r/" + public} {
		for _, secret := range []string{unlisted, "Hideout", "hunter2", "<img"} {
			if body := r.get(path).body; strings.Contains(body, secret) {
				t.Errorf("%s gives away %s: %s", path, secret, body)
			}
		}
	}
	if r.get("/r/"+unlisted).body != r.get("/r/CCCCCC").body {
		t.Error("an unlisted room's page tells that the room exists")
	}
	r.get("/r/"+public).expect(t, 200, `og:title" content="&#34;&gt;&lt;img src=x&gt;`)
	r.get("/api/admin/rooms", asAdmin...).expect(t, 200, unlisted, public)
}

func TestThePublicListIsACopyThatIsRenewedEachSecond(t *testing.T) {
	r := start(t, app.Config{})
	r.get("/api/rooms").expect(t, 200, "[]")
	code := r.create(`{"public": true}`)
	r.join(protocol.Hello{Code: code}).admitted(t)
	r.get("/api/rooms").expect(t, 200, "[]")
	r.advance(time.Second)
	r.get("/api/rooms").expect(t, 200, code)
}

func TestAdminRoutesNeedTheTokenEvenThoseThatDoNotExist(t *testing.T) {
	r := start(t, app.Config{})
	for path, status := range map[string]int{"/loop": 200, "/rooms": 200, "/rooms/CCCCCC": 404, "/unheard-of": 404} {
		r.get("/api/admin"+path).expect(t, 401)
		r.get("/api/admin"+path, "Authorization", "Bearer "+adminToken+"x").expect(t, 401)
		r.get("/api/admin"+path, asAdmin...).expect(t, status)
	}
	r.get("/api/admin/loop", asAdmin...).expect(t, 200, `"budgetMs":50`)
}

func TestStoppingTellsEveryPlayer(t *testing.T) {
	r := start(t, app.Config{})
	r.get("/healthz").expect(t, 200)
	r.get("/readyz").expect(t, 200)
	player := r.join(protocol.Hello{}).admitted(t)
	told := make(chan error)
	go func() {
		err := player.await()
		player.peer.Leave()
		told <- err
	}()
	r.Stop()
	if err := <-told; err != nil {
		t.Fatal(err)
	}
	player.refused(t, protocol.ReasonStopping)
	if open := r.Hub.Stats().Open; open != 0 {
		t.Errorf("%d sockets are still open", open)
	}
}

func TestAServerWhoseLoopDoesNotAnswerIsAliveButNotReady(t *testing.T) {
	r := start(t, app.Config{})
	r.Stop()
	for path, want := range map[string]int{"/healthz": 200, "/readyz": 503} {
		got := httptest.NewRecorder()
		r.Web.Echo.ServeHTTP(got, httptest.NewRequest(http.MethodGet, path, nil))
		if got.Code != want {
			t.Errorf("%s: status %d, want %d", path, got.Code, want)
		}
	}
}
