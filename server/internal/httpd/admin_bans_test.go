package httpd_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/app"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/store"
	"glimwick/shared/protocol"
)

func TestABanRemovesThoseConnectedAndKeepsThemOutUntilItExpires(t *testing.T) {
	r := start(t, app.Config{HTTP: httpd.Config{TrustedProxies: loopback}})
	banned, code := from("203.0.113.7"), r.create(`{}`)
	here, there := r.join(protocol.Hello{Code: code}, banned...).admitted(t), r.join(protocol.Hello{}, banned...).admitted(t)
	neighbour := r.join(protocol.Hello{Code: code, Name: "Fern"}, from("203.0.113.8")...).admitted(t)

	r.admin(http.MethodPost, "/bans", `{"address": "203.0.113.7", "name": "Wick", "reason": "Spam", "minutes": 180}`).
		expect(t, http.StatusOK, `"expelled":2`)
	there.sentAway(t, protocol.ReasonBanned)
	if text := here.sentAway(t, protocol.ReasonBanned); !strings.Contains(text, "for 3 hours") || !strings.Contains(text, "Spam") {
		t.Errorf("told %q", text)
	}
	neighbour.hears(t, "The operator banned Wick")

	r.advance(3*time.Hour - time.Second)
	r.join(protocol.Hello{}, banned...).refused(t, protocol.ReasonBanned)
	r.join(protocol.Hello{Code: code, Token: neighbour.welcome.Token}, banned...).refused(t, protocol.ReasonBanned)
	r.do(http.MethodPost, "/api/rooms", "", banned...).expect(t, http.StatusForbidden, "for 1 minute.")
	r.advance(time.Second)
	r.join(protocol.Hello{Code: code}, banned...).admitted(t)
	r.admin(http.MethodGet, "/bans", "").expect(t, http.StatusOK, "[]")
	r.audited("token|ban|Wick|address 203.0.113.7, for 3 hours: Spam")
}

func TestBansCoverRangesOutlastARestartAndCanBeLifted(t *testing.T) {
	first := start(t, app.Config{})
	ban := decode[store.Ban](t, first.admin(http.MethodPost, "/bans", `{"address": " 198.51.100.99/24 "}`).expect(t, http.StatusOK))
	first.admin(http.MethodPost, "/bans", `{"address": "2001:db8:1:2::5"}`).expect(t, http.StatusOK, `"2001:db8:1:2::/64"`)
	first.Stop()

	r := start(t, app.Config{Store: first.Store, HTTP: httpd.Config{TrustedProxies: loopback}})
	for _, address := range []string{"198.51.100.1", "::ffff:198.51.100.2", "2001:db8:1:2::ffff"} {
		r.join(protocol.Hello{}, from(address)...).refused(t, protocol.ReasonBanned)
	}
	for _, address := range []string{"198.51.101.1", "2001:db8:1:3::5"} {
		r.join(protocol.Hello{}, from(address)...).admitted(t)
	}

	r.admin(http.MethodDelete, "/bans/"+ban.ID, "").expect(t, http.StatusNoContent)
	r.admin(http.MethodDelete, "/bans/"+ban.ID, "").expect(t, http.StatusNotFound)
	r.join(protocol.Hello{}, from("198.51.100.1")...).admitted(t)
	if left, err := r.Store.Moderation.Bans(t.Context()); err != nil || len(left) != 1 {
		t.Errorf("stored: %+v, %v", left, err)
	}
	r.audited("token|ban|198.51.100.0/24|address 198.51.100.0/24", "token|ban|2001:db8:1:2::/64|address 2001:db8:1:2::/64",
		"token|unban|198.51.100.0/24|address 198.51.100.0/24")
}

func TestABadBanIsRefusedWithItsCause(t *testing.T) {
	r := start(t, app.Config{})
	for body, want := range map[string]string{
		`{}`:                                    "needs a profile, an address or both",
		`{"profile": "Hana"}`:                   "No profile can have the id",
		`{"address": "somewhere"}`:              "neither an address",
		`{"address": "0.0.0.0/0"}`:              "too wide",
		`{"profile": "p", "minutes": -1}`:       "from 1 to",
		`{"profile": "p", "minutes": 99999999}`: "from 1 to",
		`{"profile": "p", "minutes": "soon"}`:   "cannot be a JSON string",
		`{"profile": "p", "reason": "` + strings.Repeat("👨‍👩‍👧‍👦", 100) + `"}`: "2000 at most",
	} {
		r.admin(http.MethodPost, "/bans", body).expect(t, http.StatusBadRequest, want)
	}
	r.admin(http.MethodGet, "/bans", "").expect(t, http.StatusOK, "[]")
	r.audited()
}

func TestAProfileBanFollowsThePlayerAndSparesTheirAddress(t *testing.T) {
	r := start(t, app.Config{HTTP: httpd.Config{TrustedProxies: loopback}})
	cookie := []string{"Cookie", "glimwick_profile=1." + strings.Repeat("A", 26)}
	code := r.create(`{}`)
	banned := r.join(protocol.Hello{Code: code}, cookie...).admitted(t)
	r.join(protocol.Hello{Code: code, Name: "Sibling"}).admitted(t)

	profile := r.inspect(code).Players[0].Profile
	r.admin(http.MethodPost, "/bans", `{"profile": "`+profile+`"}`).expect(t, http.StatusOK, `"expelled":1`)
	banned.sentAway(t, protocol.ReasonBanned)
	r.join(protocol.Hello{}, append(cookie, from("203.0.113.7")...)...).refused(t, protocol.ReasonBanned)
	r.join(protocol.Hello{}).admitted(t)
}

func TestAProfileBanOutlastsDeletingSigningOutASlowLookUpAndARestart(t *testing.T) {
	t.Parallel()
	// With no patience, the database has never answered by the time that a player goes in.
	for _, patience := range []time.Duration{time.Minute, -1} {
		r := start(t, app.Config{LookupTimeout: patience})
		laptop, phone, tablet, stranger := r.guest(), r.guest(), r.guest(), r.guest()
		laptop.earn(60)
		code := laptop.do(http.MethodPost, "/api/profile/recovery-code", "").body
		phone.do(http.MethodPost, "/api/profile/recover", code).expect(t, http.StatusOK)
		playing := phone.host("Ada")
		ban := decode[store.Ban](t, r.admin(http.MethodPost, "/bans", `{"profile": "`+strings.ToUpper(laptop.profile().ID)+`"}`).expect(t, http.StatusOK))
		playing.sentAway(t, protocol.ReasonBanned)
		tablet.do(http.MethodPost, "/api/profile/recover", code).expect(t, http.StatusOK)
		all := []*guest{laptop, phone, tablet}
		allAreBanned := func() {
			t.Helper()
			for _, b := range all {
				b.rig = r
				b.profile()
				r.join(protocol.Hello{}, "Cookie", b.cookie).refused(t, protocol.ReasonBanned)
				b.do(http.MethodPost, "/api/rooms", "").expect(t, http.StatusForbidden, "banned")
			}
		}
		allAreBanned()

		phone.do(http.MethodPost, "/api/profile/recover", stranger.do(http.MethodPost, "/api/profile/recovery-code", "").body).expect(t, http.StatusForbidden, "banned")
		phone.do(http.MethodPost, "/api/profile/sign-out", "").expect(t, http.StatusOK, `"rounds":0`)
		for range 2 {
			laptop.do(http.MethodDelete, "/api/profile", "").expect(t, http.StatusOK, `"rounds":0`)
		}
		r.get("/api/leaderboard").expect(t, http.StatusOK, `"entries":[]`)
		allAreBanned()
		r.Stop()
		r = start(t, app.Config{Store: r.Store, LookupTimeout: patience})
		allAreBanned()

		r.admin(http.MethodDelete, "/bans/"+ban.ID, "").expect(t, http.StatusNoContent)
		for _, b := range all {
			b.do(http.MethodPatch, "/api/profile", `{"look":0}`).expect(t, http.StatusOK)
			b.host("Ada")
		}
	}
}

func TestTheOperatorIsToldOfAnUnknownProfileAndOfTheBansThatStillHold(t *testing.T) {
	t.Parallel()
	r := start(t, app.Config{})
	profile := `"profile": "` + strings.Repeat("a", 20) + `"`
	r.admin(http.MethodPost, "/bans", `{`+profile+`}`).expect(t, http.StatusOK, `"unknownProfile":true`)
	var last store.Ban
	for _, fields := range []string{`"address": "198.51.100.1"`, `"address": "203.0.113.0/24"`, `"address": "192.0.2.1", "name": "Wick"`, profile + `, "address": "203.0.113.7", "name": "Wick"`} {
		last = decode[store.Ban](t, r.admin(http.MethodPost, "/bans", `{`+fields+`}`).expect(t, http.StatusOK))
	}
	lifted := r.admin(http.MethodDelete, "/bans/"+last.ID+"?others", "").expect(t, http.StatusOK)
	if others := decode[struct{ Others []store.Ban }](t, lifted).Others; len(others) != 3 || strings.Contains(lifted.body, "198.51") {
		t.Errorf("got %+v", others)
	}
}

func TestARemovedEntryLeavesThePublicLeaderboard(t *testing.T) {
	r := start(t, app.Config{})
	for name, score := range map[string]int{"Cheat": 900, "Fern": 40} {
		r.Store.Results.Record(store.Entry{
			Key: store.KeyOf(name), Name: name,
			Result: store.Result{Round: "1", Finished: true, Ranked: true, Score: score},
		})
	}
	var listed []store.Standing
	eventually(t, "both are listed", func() bool {
		listed = decode[[]store.Standing](t, r.admin(http.MethodGet, "/leaderboard", ""))
		return len(listed) == 2
	})
	r.admin(http.MethodDelete, "/leaderboard/"+listed[0].Profile, "").expect(t, http.StatusNoContent)
	r.admin(http.MethodDelete, "/leaderboard/"+listed[0].Profile, "").expect(t, http.StatusNotFound)
	r.get("/api/leaderboard").expect(t, http.StatusOK, `"entries":[{"rank":1,"name":"Fern"`)
	r.audited("token|remove-from-leaderboard|Cheat|profile " + listed[0].Profile + ", with a score of 900")
}
