package httpd_test

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/app"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/store"
	"glimwick/server/internal/testkit/httpdtest"
	"glimwick/shared/protocol"
)

// admin makes a request under /api/admin with the token.
func (r *rig) admin(method, path, body string) reply {
	r.t.Helper()
	return r.do(method, "/api/admin"+path, body, asAdmin...)
}

func (r *rig) inspect(code string) room.Details {
	r.t.Helper()
	return decode[room.Details](r.t, r.admin(http.MethodGet, "/rooms/"+code, "").expect(r.t, http.StatusOK))
}

// audited checks the whole audit log, oldest first.
func (r *rig) audited(want ...string) {
	r.t.Helper()
	var got []string
	for _, d := range slices.Backward(decode[struct{ Items []store.AuditEntry }](r.t, r.admin(http.MethodGet, "/audit", "")).Items) {
		got = append(got, strings.Join([]string{d.Via, d.Action, d.Subject, d.Detail}, "|"))
	}
	if !slices.Equal(got, want) {
		r.t.Errorf("the audit log is %q, want %q", got, want)
	}
}

func (v visit) typed(t *testing.T, text string) {
	t.Helper()
	if err := v.peer.Send(protocol.Encode(&protocol.Say{Text: text})); err != nil {
		t.Fatal(err)
	}
}

// hears reads up to a line of chat with the text in it.
func (v visit) hears(t *testing.T, text string) *protocol.Chat {
	t.Helper()
	_ = v.peer.SetReadDeadline(time.Now().Add(time.Minute))
	for {
		data, err := v.peer.Receive()
		if err != nil {
			t.Fatalf("never heard %q: %v", text, err)
		}
		messages, _ := new(protocol.Reader).ReadServer(data, nil)
		for _, message := range messages {
			if line, is := message.(*protocol.Chat); is && strings.Contains(line.Text, text) {
				return line
			}
		}
	}
}

// sentAway reads up to the goodbye, and returns its text.
func (v visit) sentAway(t *testing.T, reason protocol.Reason) string {
	t.Helper()
	_ = v.peer.SetReadDeadline(time.Now().Add(time.Minute))
	if err := v.await(); err != nil {
		t.Fatal(err)
	}
	v.peer.Leave()
	v.refused(t, reason)
	return v.goodbye.Text
}

func TestTheOperatorMutesKicksAnnouncesAndCloses(t *testing.T) {
	r := start(t, app.Config{})
	code := r.create(`{}`)
	host := r.join(protocol.Hello{Code: code, Name: "Fern"}).admitted(t)
	guest := r.join(protocol.Hello{Code: code, Name: "Moss"}).admitted(t)
	elsewhere := r.join(protocol.Hello{}).admitted(t)
	player := fmt.Sprintf("/rooms/%s/players/%d", strings.ToLower(code), guest.welcome.You)

	r.admin(http.MethodPost, player+"/mute", "").expect(t, http.StatusNoContent)
	host.typed(t, "/unmute Moss")
	host.hears(t, "only the operator can lift that")
	guest.typed(t, "hello")
	guest.hears(t, "You are muted")
	r.admin(http.MethodPost, player+"/unmute", "").expect(t, http.StatusNoContent)
	guest.typed(t, "hello again")
	host.hears(t, "hello again")

	r.admin(http.MethodPost, player+"/kick", "").expect(t, http.StatusNoContent)
	guest.sentAway(t, protocol.ReasonKicked)
	r.admin(http.MethodPost, player+"/kick", "").expect(t, http.StatusNotFound, "may have left")
	bot := r.inspect(code).Players[slices.IndexFunc(r.inspect(code).Players, func(p room.PlayerDetails) bool { return p.Bot })]
	r.admin(http.MethodPost, fmt.Sprintf("/rooms/%s/players/%d/kick", code, bot.ID), "").expect(t, http.StatusNotFound)
	r.admin(http.MethodPost, "/rooms/"+code+"/players/Moss/kick", "").expect(t, http.StatusBadRequest, "whole number")

	r.admin(http.MethodPost, "/announcements", `{"text": " \u200b "}`).expect(t, http.StatusBadRequest, "is blank")
	r.admin(http.MethodPost, "/announcements", `{"text": "`+strings.Repeat("a", 201)+`"}`).expect(t, http.StatusBadRequest, "200 at most")
	r.admin(http.MethodPost, "/announcements", `{"text": "Back in\n5 minutes"}`).expect(t, http.StatusNoContent)
	for _, v := range []visit{host, elsewhere} {
		if line := v.hears(t, "Back in 5 minutes"); line.Kind != protocol.ChatAnnouncement {
			t.Errorf("heard %+v", line)
		}
	}

	r.admin(http.MethodDelete, "/rooms/"+code, "").expect(t, http.StatusNoContent)
	host.sentAway(t, protocol.ReasonRoomClosed)
	r.join(protocol.Hello{Code: code}).refused(t, protocol.ReasonNoSuchRoom)
	r.audited("token|mute|Moss|in room "+code, "token|unmute|Moss|in room "+code, "token|kick|Moss|in room "+code,
		"token|announce||Back in 5 minutes", "token|close-room|"+code+"|")
}

func TestTheOperatorWatchesALockedRoomAndNeverBecomesItsHost(t *testing.T) {
	r := start(t, app.Config{})
	code := r.create(`{"password": "hunter2"}`)
	host := r.join(protocol.Hello{Code: code, Name: "Fern", Password: "hunter2"}).admitted(t)
	host.typed(t, "/lock")
	host.hears(t, "locked")

	pass := decode[struct{ Token string }](t, r.admin(http.MethodPost, "/rooms/"+code+"/watch", "").expect(t, http.StatusOK))
	r.join(protocol.Hello{Code: code, Name: "Operator", Watch: true}).refused(t, protocol.ReasonLocked)
	watcher := r.join(protocol.Hello{Code: code, Token: pass.Token, Watch: true}).admitted(t)
	host.hears(t, "operator is watching")
	host.typed(t, "/kick Operator")
	host.hears(t, "the server's operator")

	host.typed(t, "/leave")
	watcher.hears(t, "Fern left")
	if s := r.inspect(code).Spectators; len(s) != 1 || !s[0].Operator || !s[0].Connected || s[0].Host {
		t.Errorf("the spectators are %+v", s)
	}
	r.audited("token|watch|" + code + "|")
}

func TestSigningOutEndsTheOperatorsWatching(t *testing.T) {
	t.Parallel()
	r := start(t, app.Config{})
	b, code := r.signIn(), r.create(`{"password": "hunter2"}`)
	r.join(protocol.Hello{Code: code, Name: "Fern", Password: "hunter2"}).admitted(t)
	pass := decode[struct{ Token string }](t, r.do(http.MethodPost, "/api/admin/rooms/"+code+"/watch", "", b.changing...))
	hello := protocol.Hello{Code: code, Token: pass.Token, Watch: true}
	watcher := r.join(hello).admitted(t)
	r.signIn()
	if len(r.inspect(code).Spectators) != 1 {
		t.Error("somebody's signing in ended it")
	}

	r.do(http.MethodDelete, sessionPath, "", b.changing...).expect(t, http.StatusNoContent)
	watcher.sentAway(t, protocol.ReasonKicked)
	r.join(hello).refused(t, protocol.ReasonKicked)
}

func TestTheOperatorsWatchingEndsWhenItsSessionExpires(t *testing.T) {
	t.Parallel()
	r := start(t, app.Config{})
	b, code := r.signIn(), r.create(`{}`)
	r.join(protocol.Hello{Code: code, Name: "Fern"}).admitted(t)
	pass := decode[struct{ Token string }](t, r.do(http.MethodPost, "/api/admin/rooms/"+code+"/watch", "", b.changing...))
	hello := protocol.Hello{Code: code, Token: pass.Token, Watch: true}
	watcher := r.join(hello).admitted(t)

	r.advance(24 * time.Hour)
	watcher.sentAway(t, protocol.ReasonKicked)
	r.join(hello).refused(t, protocol.ReasonKicked)
}

func TestASanctionThatNamesItsTargetReachesNobodyElse(t *testing.T) {
	t.Parallel()
	r := start(t, app.Config{})
	code := r.create(`{}`)
	player := fmt.Sprintf("/rooms/%s/players/%d", code, r.join(protocol.Hello{Code: code, Name: "Fern"}).admitted(t).welcome.You)
	r.admin(http.MethodGet, "/rooms", "").expect(t, http.StatusOK, `"names":["Fern"]`)
	r.admin(http.MethodPost, player+"/kick?name=Moss", "").expect(t, http.StatusNotFound, "has left")
	r.admin(http.MethodPost, player+"/kick?name=Fern", "").expect(t, http.StatusNoContent)
}

func TestWhatIsDoneWhileTheDatabaseIsLockedIsStoredOnceItIsFree(t *testing.T) {
	t.Parallel()
	r, unlock := startLocked(t)
	code := r.create(`{}`)
	fern, moss := r.join(protocol.Hello{Code: code, Name: "Fern"}).admitted(t), r.join(protocol.Hello{Code: code, Name: "Moss"}).admitted(t)
	fern.typed(t, "/report Moss rude")
	fern.hears(t, "has gone to the operator")
	for _, verb := range []string{"mute", "kick"} {
		r.admin(http.MethodPost, fmt.Sprintf("/rooms/%s/players/%d/%s", code, moss.welcome.You, verb), "").expect(t, http.StatusNoContent)
	}
	r.admin(http.MethodGet, "/audit", "").expect(t, http.StatusOK, `"items":[]`, `"waiting":2`)
	eventually(t, "the report has failed once", func() bool { return r.logged("reports cannot be stored") == 1 })

	r.advance(time.Hour)
	unlock()
	eventually(t, "all is stored", func() bool {
		return !strings.Contains(r.admin(http.MethodGet, "/audit", "").body, "waiting") && strings.Contains(r.admin(http.MethodGet, "/reports", "").body, `"open":1`)
	})
	r.audited("token|mute|Moss|in room "+code, "token|kick|Moss|in room "+code)
	r.admin(http.MethodGet, "/audit", "").expect(t, http.StatusOK, `"createdAt":1000000000000`)
}

func TestReportingUnderNewDevicesIsBoundedAndTheReporterIsTold(t *testing.T) {
	t.Parallel()
	db := httpdtest.OpenStore(t, store.Config{Now: func() time.Time { return time.Unix(1e9, 0) }})
	flooder := store.Report{CreatedAt: 1e12, Reporter: store.Reporter{Address: "127.0.0.1"}}
	if err := db.Moderation.AddReports(t.Context(), slices.Repeat([]store.Report{flooder}, 249)); err != nil {
		t.Fatal(err)
	}

	r := start(t, app.Config{Store: db, HTTP: httpd.Config{TrustedProxies: loopback}})
	code := r.create(`{}`)
	r.join(protocol.Hello{Code: code, Name: "Moss"}).admitted(t)
	report := func(answer string, headers ...string) {
		t.Helper()
		v := r.join(protocol.Hello{Code: code, Device: rand.Text()}, headers...).admitted(t)
		v.typed(t, "/report Moss rude")
		v.hears(t, answer)
	}
	report("has gone to the operator")
	report("was not sent: 250 from your network")
	report("has gone to the operator", from("203.0.113.7")...)
	r.admin(http.MethodPost, "/reports/1/resolve", "").expect(t, http.StatusNoContent)
	report("has gone to the operator")
}

func TestAReportReachesTheOperatorWithWhatWasSaid(t *testing.T) {
	r := start(t, app.Config{HTTP: httpd.Config{TrustedProxies: loopback}})
	code := r.create(`{}`)
	reporter := r.join(protocol.Hello{Code: code, Name: "Fern"}).admitted(t)
	r.join(protocol.Hello{Code: code, Name: "Moss"}, from("203.0.113.7")...).admitted(t).typed(t, "you are slow")
	reporter.hears(t, "you are slow")
	reporter.typed(t, "/report Moss '); DROP TABLE reports;")

	type reports struct {
		Items []store.Report
		Open  int
	}
	list := func(state string) reports {
		return decode[reports](t, r.admin(http.MethodGet, "/reports?state="+state, "").expect(t, http.StatusOK))
	}
	eventually(t, "the report is stored", func() bool { return list("open").Open == 1 })
	got := list("open").Items[0]
	if want := (store.Report{
		ID: 1, CreatedAt: got.CreatedAt, Room: code, From: "Fern", About: "Moss", Address: "203.0.113.7",
		Reason: "'); DROP TABLE reports;", Said: "you are slow",
	}); got != want {
		t.Errorf("got %+v", got)
	}

	r.admin(http.MethodPost, "/reports/1/resolve", "").expect(t, http.StatusNoContent)
	if open, resolved := list("open"), list("resolved"); open.Open+len(open.Items) != 0 || len(resolved.Items) != 1 {
		t.Errorf("open %+v, resolved %+v", open, resolved)
	}
	r.admin(http.MethodPost, "/reports/1/reopen", "").expect(t, http.StatusNoContent)
	r.admin(http.MethodPost, "/reports/2/resolve", "").expect(t, http.StatusNotFound)
	r.audited("token|resolve-report|Moss|report 1", "token|reopen-report|Moss|report 1")
}

func TestTheAuditLogSaysWhoActedAndComesInPages(t *testing.T) {
	r := start(t, app.Config{})
	b := r.signIn()
	r.do(http.MethodPut, "/api/admin/broadcast-every", `{"ticks": 3}`, b.changing...).expect(t, http.StatusNoContent)
	r.admin(http.MethodPut, "/broadcast-every", `{"ticks": 11}`).expect(t, http.StatusBadRequest, "from 1 to 10")
	r.do(http.MethodDelete, sessionPath, "", b.changing...).expect(t, http.StatusNoContent)
	r.audited("panel|sign-in||", "panel|broadcast-every||from 1 to 3", "panel|sign-out||")
	r.admin(http.MethodGet, "/history", "").expect(t, http.StatusOK, `"broadcastEvery":3`, `"text":"every 3"`)

	for range 49 {
		r.admin(http.MethodPut, "/broadcast-every", `{"ticks": 1}`).expect(t, http.StatusNoContent)
	}
	r.admin(http.MethodGet, "/audit", "").expect(t, http.StatusOK, `"id":52,`, `"id":3,`, `"more":true`)
	r.admin(http.MethodGet, "/audit?before=3", "").expect(t, http.StatusOK, `[{"id":2,`, `"more":false`)
}
