package httpd_test

import (
	"crypto/rand"
	"database/sql"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"glimwick/server/internal/app"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/store"
	"glimwick/server/internal/testkit/httpdtest"
	"glimwick/shared/protocol"
)

// A guest is a browser that keeps its profile's cookie.
type guest struct {
	rig    *rig
	cookie string
}

// guest has opened the home page, and done nothing else.
func (r *rig) guest() *guest {
	b := &guest{rig: r}
	b.do(http.MethodGet, "/", "")
	return b
}

func (b *guest) do(method, path, body string, headers ...string) reply {
	b.rig.t.Helper()
	got := b.rig.do(method, path, body, append(headers, "Cookie", b.cookie)...)
	if set := got.header.Get("Set-Cookie"); set != "" {
		b.cookie, _, _ = strings.Cut(set, ";")
	}
	return got
}

type shownProfile struct {
	ID, Name                         string
	Level, Look, XP, Rounds, Version int
	History                          []store.Result
}

func (b *guest) profile() shownProfile {
	b.rig.t.Helper()
	return decode[shownProfile](b.rig.t, b.do(http.MethodGet, "/api/profile", "").expect(b.rig.t, http.StatusOK))
}

// earn stores a finished round of Ada's as a hostless room would.
func (b *guest) earn(score int) {
	b.rig.t.Helper()
	_, secret, _ := strings.Cut(b.cookie, "=")
	before := b.profile().Rounds
	b.rig.Store.Results.Record(store.Entry{Key: store.KeyOf(secret), Name: "Ada", Result: store.Result{
		Round: rand.Text(), Finished: true, Ranked: true, Score: score, XP: score,
	}})
	eventually(b.rig.t, "the round is stored", func() bool { return b.profile().Rounds > before })
}

func (b *guest) host(name string) visit {
	b.rig.t.Helper()
	return b.rig.join(protocol.Hello{Name: name, Code: b.rig.create("{}")}, "Cookie", b.cookie).admitted(b.rig.t)
}

// next reads up to the next message of a type that suits. It first sends any commands.
func next[T protocol.Message](t *testing.T, v visit, suits func(T) bool, verbs ...string) T {
	t.Helper()
	for _, verb := range verbs {
		if err := v.peer.Send(protocol.Encode(&protocol.Command{Verb: verb})); err != nil {
			t.Fatal(err)
		}
	}
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); {
		data, err := v.peer.Receive()
		if err != nil {
			t.Fatal(err)
		}
		messages, _ := new(protocol.Reader).ReadServer(data, nil)
		for _, message := range messages {
			if frame, is := message.(*protocol.Frame); is { // a client that echoes no frames is skipped
				_ = v.peer.Send(protocol.Encode(&protocol.Inputs{Seen: frame.Step}))
			}
			if m, ok := message.(T); ok && suits(m) {
				return m
			}
		}
	}
	panic("the message never came")
}

// inPlay starts a round and waits out its countdown, so that it counts when it is ended.
func (v visit) inPlay(t *testing.T) visit {
	t.Helper()
	playing := func(f *protocol.Frame) bool { return f.Phase == protocol.PhasePlay && f.Elapsed > 0 }
	next(t, v, playing, "start")
	return v
}

func inState(state protocol.SaveState) func(*protocol.Saved) bool {
	return func(s *protocol.Saved) bool { return s.State == state }
}

// ownMember changes the roster, so that it comes again.
func (v visit) ownMember(t *testing.T) protocol.Member {
	t.Helper()
	return next(t, v, func(*protocol.Roster) bool { return true }, "ready").Members[0]
}

func TestSomebodyWhoOnlyOpensThePageAndPlaysFindsTheRoundCounted(t *testing.T) {
	t.Parallel()
	// With a timeout that has already passed, the database has never answered by the time that the player goes in.
	for _, timeout := range []time.Duration{time.Minute, -1} {
		r := start(t, app.Config{LookupTimeout: timeout})
		b := r.guest()
		saved := next(t, b.host("  Zoë  🏮 ").inPlay(t), inState(protocol.SaveDone), "end")
		if p := b.profile(); p.Name != "Zoë 🏮" || p.Rounds != 1 || p.Level != 1 || len(p.History) != 1 || p.History[0].Ranked || saved.Level != 1 {
			t.Errorf("got %+v and %+v", p, saved)
		}
		if p := r.guest().profile(); p.Rounds != 0 || p.Level != 1 || p.History == nil {
			t.Errorf("a stranger got %+v", p)
		}
	}
}

func TestABrowserWithNoCookieGetsOneAtTheSocketAndAnotherClientDoesNot(t *testing.T) {
	r := start(t, app.Config{})
	for level, headers := range [][]string{nil, {"Origin", r.URL}} {
		if m := r.join(protocol.Hello{Code: r.create("{}")}, headers...).admitted(t).ownMember(t); m.Level != level {
			t.Errorf("%v: got %+v", headers, m)
		}
		if cookie := r.get("/ws", headers...).header.Get("Set-Cookie"); (cookie != "") != (level > 0) {
			t.Errorf("%v: got the cookie %q", headers, cookie)
		}
	}
}

func TestTheCookieSuitsHowTheServerIsReached(t *testing.T) {
	r := start(t, app.Config{HTTP: httpd.Config{BasePath: "/play/", TrustedProxies: loopback}})
	for path, proto := range map[string]string{"/play/": "http", "/play/profile": "https", "/play/api/profile": "https"} {
		got := r.get(path, "X-Forwarded-Proto", proto, "Cookie", "glimwick_profile=guessable")
		c, err := http.ParseSetCookie(got.header.Get("Set-Cookie"))
		if err != nil || !c.HttpOnly || c.Path != "/play/" || c.Secure != (proto == "https") || c.SameSite != http.SameSiteLaxMode || len(c.Value) < 26 {
			t.Fatalf("%s: got %v, %v", path, c, err)
		}
		if again := r.get("/play/", "Cookie", "glimwick_profile="+c.Value).header.Get("Set-Cookie"); !strings.Contains(again, c.Value) {
			t.Errorf("%s was renewed as %s", c.Value, again)
		}
	}
}

// startLocked starts a server whose database another program has locked.
func startLocked(t *testing.T) (r *rig, unlock func()) {
	t.Helper()
	dir, now := t.TempDir(), func() time.Time { return time.Unix(1e9, 0) }
	r = start(t, app.Config{Store: httpdtest.OpenStore(t, store.Config{Dir: dir, BusyTimeout: 10 * time.Millisecond, Now: now})})
	other, _ := sql.Open("sqlite", filepath.Join(dir, store.FileName)+"?_txlock=exclusive&_pragma=busy_timeout(60000)")
	t.Cleanup(func() { _ = other.Close() })
	lock, err := other.Begin()
	if err != nil {
		t.Fatal(err)
	}
	return r, func() { _ = lock.Rollback() }
}

func TestAPlayerGoesInAndIsToldTheTruthWhileTheDatabaseIsLocked(t *testing.T) {
	t.Parallel()
	r, unlock := startLocked(t)
	b := r.guest()
	v := b.host("Ada")
	next(t, v.inPlay(t), inState(protocol.SaveDelayed), "end")
	next(t, v.inPlay(t), func(r *protocol.Results) bool { return r.Round == 2 }, "end")
	b.do(http.MethodPost, "/api/profile/recovery-code", "").expect(t, http.StatusServiceUnavailable, "Try again")
	eventually(t, "the figures show it", func() bool { s := r.Store.Results.Stats(); return s.Queued == 2 && s.Retries > 1 })
	if p := b.profile(); p.Rounds != 0 {
		t.Errorf("got %+v", p)
	}

	unlock()
	next(t, v, func(s *protocol.Saved) bool { return s.Round == 2 && s.State == protocol.SaveDone })
	if p := b.profile(); p.Rounds != 2 {
		t.Errorf("got %+v", p)
	}
}

func TestOnlyAnUnlockedLookCanBeWornAndTheRoomShowsIt(t *testing.T) {
	r := start(t, app.Config{})
	b := r.guest()
	b.earn(149)
	for body, status := range map[string]int{`{"look":1}`: 200, `{"look":2}`: 403, `{"look":8}`: 400, `{"look":-1}`: 400, `{}`: 400, `{"look":"1"}`: 400} {
		b.do(http.MethodPatch, "/api/profile", body).expect(t, status)
	}
	if m := b.host("Ada").ownMember(t); m.Level != 2 || m.Look != 1 {
		t.Errorf("got %+v", m)
	}
}

func TestAProfileIsRecoveredExportedAndDeletedEverywhere(t *testing.T) {
	t.Parallel()
	r := start(t, app.Config{})
	laptop, phone, school := r.guest(), r.guest(), r.guest()
	laptop.earn(60)
	made := laptop.do(http.MethodPost, "/api/profile/recovery-code", "").expect(t, http.StatusCreated)
	for _, b := range []*guest{phone, school} {
		before := b.cookie
		b.do(http.MethodPost, "/api/profile/recover", made.body).expect(t, http.StatusOK, `"name":"Ada"`)
		if b.cookie == before {
			t.Error("the secret from before opens the profile")
		}
	}
	copied := *school
	school.do(http.MethodPost, "/api/profile/sign-out", "").expect(t, http.StatusOK, `"rounds":0`)
	for range 20 {
		phone.earn(1)
	}
	exported := decode[shownProfile](t, laptop.do(http.MethodGet, "/api/profile/export", ""))
	if exported.Version != 1 || len(exported.History) != 21 || len(laptop.profile().History) != 20 || copied.profile().Rounds != 0 {
		t.Errorf("got %+v, and signed out %+v", exported, copied.profile())
	}

	playing := laptop.host("Ada")
	phone.do(http.MethodDelete, "/api/profile", "").expect(t, http.StatusOK, `"rounds":0`)
	next(t, playing.inPlay(t), inState(protocol.SaveFailed), "end")
	if p := laptop.profile(); p.Rounds != 0 || p.ID == exported.ID {
		t.Errorf("got %+v", p)
	}
	r.get("/api/leaderboard").expect(t, http.StatusOK, `"entries":[]`)
	phone.do(http.MethodPost, "/api/profile/recover", made.body).expect(t, http.StatusNotFound)
}

func TestARequestThatNamesAProfileIsRefusedOnceTheBrowserHasAnother(t *testing.T) {
	t.Parallel()
	r := start(t, app.Config{})
	b, other := r.guest(), r.guest()
	other.earn(60)
	code, stale := other.do(http.MethodPost, "/api/profile/recovery-code", "").body, "?id="+b.profile().ID
	b.do(http.MethodPost, "/api/profile/recover"+stale, code).expect(t, http.StatusOK)

	for _, route := range []string{"DELETE ", "PATCH ", "GET /export", "POST /recovery-code", "POST /recover", "POST /sign-out"} {
		method, path, _ := strings.Cut(route, " ")
		body := map[string]string{"PATCH ": `{"look":1}`, "POST /recover": code}[route]
		b.do(method, "/api/profile"+path+stale, body).expect(t, http.StatusConflict, "another profile")
	}
	b.do(http.MethodGet, "/api/profile", "").expect(t, http.StatusOK, `"look":0`, `"rounds":1`)
	b.do(http.MethodDelete, "/api/profile?id="+other.profile().ID, "").expect(t, http.StatusOK, `"rounds":0`)
}

func TestAnotherSiteCannotChangeAProfile(t *testing.T) {
	r := start(t, app.Config{})
	b := r.guest()
	b.earn(60)
	for path, methods := range map[string][]string{"": {"PATCH", "DELETE"}, "/recovery-code": {"POST"}, "/recover": {"POST"}, "/sign-out": {"POST"}} {
		for _, method := range methods {
			b.do(method, "/api/profile"+path, `{"look":1}`, "Origin", "http://elsewhere.example").expect(t, http.StatusForbidden)
		}
	}
	b.do(http.MethodGet, "/api/profile", "").expect(t, http.StatusOK, `"look":0`, `"rounds":1`, `"recoverable":false`)
}

func TestGuessingRecoveryCodesIsLimited(t *testing.T) {
	r := start(t, app.Config{HTTP: httpd.Config{TrustedProxies: loopback}})
	right := r.guest().do(http.MethodPost, "/api/profile/recovery-code", "").body
	try := func(body, address string) reply {
		return r.do(http.MethodPost, "/api/profile/recover", body, from(address)...)
	}
	try(`{"code":"ABC"}`, "192.0.2.1").expect(t, http.StatusBadRequest, "20 letters")
	for i := range 40 {
		try(fmt.Sprintf(`{"code":"%020d"}`, i), "192.0.2.1").expect(t, http.StatusNotFound)
	}
	try(right, "192.0.2.1").expect(t, http.StatusTooManyRequests, "wrong recovery codes")
	try(right, "192.0.2.2").expect(t, http.StatusOK)
	r.advance(15 * time.Second)
	try(right, "192.0.2.1").expect(t, http.StatusOK)
}

func TestASchoolAllGetProfilesAndAFloodPlaysWithout(t *testing.T) {
	r := start(t, app.Config{})
	first := r.guest()
	first.host("Ada")
	// A profile is counted when it comes to the socket, so these need not stay.
	var arriving sync.WaitGroup
	for range 598 {
		cookie := r.guest().cookie
		arriving.Go(func() { r.get("/ws", "Cookie", cookie) })
	}
	arriving.Wait()
	flooder := r.guest()
	if last, over, again := r.guest().host("Ben").ownMember(t), flooder.host("Cy").ownMember(t), first.host("Ada").ownMember(t); last.Level != 1 || over.Level != 0 || again.Level != 1 {
		t.Errorf("got %+v, %+v and %+v", last, over, again)
	}
	flooder.do(http.MethodPost, "/api/profile/recovery-code", "").expect(t, http.StatusTooManyRequests, "new profiles")
}

func TestTheLeaderboardListsTheTopAndTheAsker(t *testing.T) {
	r := start(t, app.Config{})
	b := r.guest()
	for i := range 50 {
		r.Store.Results.Record(store.Entry{Key: store.KeyOf(fmt.Sprint(i)), Name: "<b>", Result: store.Result{
			Round: "one", Finished: true, Ranked: true, Score: 100 + i, XP: 50,
		}})
	}
	b.earn(7)
	for _, query := range []string{"", "?period=today", "?period=week", "?period=all"} {
		got := b.do(http.MethodGet, "/api/leaderboard"+query, "").expect(t, http.StatusOK,
			`"entries":[{"rank":1,"name":"\u003cb\u003e","level":2,"look":0,"score":149,"rounds":1}`, `"you":{"rank":51,"name":"Ada"`)
		if entries := decode[struct{ Entries []any }](t, got).Entries; len(entries) != 50 {
			t.Errorf("%d entries", len(entries))
		}
	}
	r.advance(24 * time.Hour)
	b.do(http.MethodGet, "/api/leaderboard?period=today", "").expect(t, http.StatusOK, `"entries":[],"you":null`)
	r.get("/api/leaderboard?period=year").expect(t, http.StatusBadRequest, "today, week or all")
}
