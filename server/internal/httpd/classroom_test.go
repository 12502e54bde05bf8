package httpd_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"glimwick/server/internal/app"
	"glimwick/shared/protocol"
)

func TestAWholeClassJoinsAtOnceFromOneAddressThoughEachMistypes(t *testing.T) {
	t.Parallel()
	r := start(t, app.Config{})
	code := r.create(`{"classroom": true}`)
	r.join(protocol.Hello{Code: code, Watch: true}).admitted(t)
	sideBySide(t, protocol.MaxSeats, func(i int) error {
		for _, path := range []string{"/r/" + wrongCode(i), "/api/rooms/" + wrongCode(i), "/r/" + code, "/api/profile?cookie=later", "/api/rooms/" + code} {
			if got := r.get(path); got.status >= 300 || got.header.Get("Set-Cookie") != "" {
				return fmt.Errorf("%s gave %d and the cookie %q", path, got.status, got.header.Get("Set-Cookie"))
			}
		}
		if err := r.miss(protocol.Hello{Code: wrongCode(100 + i)}, protocol.ReasonNoSuchRoom); err != nil {
			return err
		}
		hello := protocol.Hello{Name: fmt.Sprint("Pupil ", i), Code: code, ProfileSeed: fmt.Sprintf("%032d", i)}
		v, err := r.tryJoin(r.URL+"/ws?cookie=later", hello, "Origin", r.URL)
		if err == nil && v.welcome == nil {
			return fmt.Errorf("pupil %d was refused: %+v", i, v.goodbye)
		}
		return err
	})
	if got := r.get("/ws?cookie=later", "Origin", r.URL).header.Get("Set-Cookie"); got != "" {
		t.Errorf("the socket gave the cookie %q", got)
	}
}

func TestAnInvitedBrowserClaimsTheProfileThatItPlaysUnder(t *testing.T) {
	t.Parallel()
	r := start(t, app.Config{})
	code, seed := r.create(`{"bots": 0}`), strings.Repeat("5e", 16)
	if v, err := r.tryJoin(r.URL+"/ws?cookie=later", protocol.Hello{Code: code, ProfileSeed: seed}, "Origin", r.URL); err != nil || v.welcome == nil {
		t.Fatalf("%+v, %v", v, err)
	}
	claim := func(seed string, headers ...string) reply {
		return r.do(http.MethodPost, "/api/profile/claim", `{"seed": "`+seed+`"}`, headers...)
	}
	claim("short").expect(t, 400, "32 to 64")
	cookie, _, _ := strings.Cut(claim(seed).expect(t, 204).header.Get("Set-Cookie"), ";")
	id := decode[struct{ ID string }](t, r.get("/api/profile", "Cookie", cookie)).ID
	r.get("/api/admin/rooms/"+code, asAdmin...).expect(t, 200, `"profile":"`+id+`"`)

	if got := claim(strings.Repeat("0", 32), "Cookie", cookie).expect(t, 204).header.Get("Set-Cookie"); got != "" {
		t.Errorf("a second claim replaced the cookie with %q", got)
	}
	if got := r.get("/r/"+code, "Cookie", cookie).header.Get("Set-Cookie"); !strings.HasPrefix(got, cookie) {
		t.Errorf("an invite renewed %q as %q", cookie, got)
	}
}
