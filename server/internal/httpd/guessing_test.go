package httpd_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"glimwick/server/internal/app"
	"glimwick/server/internal/httpd"
	"glimwick/shared/protocol"
)

// wrongCode is well formed, and one of 17^4 among the 17^6 that a room may get.
func wrongCode(n int) string {
	code := []byte("CCCCCC")
	for i := range 4 {
		code[i], n = protocol.CodeAlphabet[n%17], n/17
	}
	return string(code)
}

// sideBySide runs try for each of 0..count at once, since a join may wait for a tick.
func sideBySide(t *testing.T, count int, try func(i int) error) {
	t.Helper()
	var all errgroup.Group
	for i := range count {
		all.Go(func() error { return try(i) })
	}
	if err := all.Wait(); err != nil {
		t.Fatal(err)
	}
}

func (r *rig) miss(hello protocol.Hello, want protocol.Reason, headers ...string) error {
	v, err := r.tryJoin(r.URL+"/ws", hello, headers...)
	if err == nil && (v.goodbye == nil || v.goodbye.Reason != want) {
		err = fmt.Errorf("code %s got goodbye %s, want reason %v", hello.Code, fmt.Sprint(v.goodbye), want)
	}
	return err
}

func TestASchoolBehindOneAddressAllGetsInThoughManyMistype(t *testing.T) {
	t.Parallel()
	r := start(t, app.Config{})
	var codes []string
	for range 10 {
		codes = append(codes, r.create(`{"seats": 20, "bots": 0, "password": "class 7b"}`, asAdmin...))
	}
	sideBySide(t, 200, func(i int) error {
		hello := protocol.Hello{Name: fmt.Sprint("Pupil ", i), Code: codes[i%10], Password: "class 7b"}
		// All copy a wrong code from the board, a third mistype the right one, and all get the password wrong once.
		typos := []string{wrongCode(1000)}
		if i%3 == 0 {
			typos = append(typos, wrongCode(i))
		}
		for _, typo := range typos {
			if err := r.miss(protocol.Hello{Code: typo}, protocol.ReasonNoSuchRoom); err != nil {
				return err
			}
		}
		for _, password := range []string{"", "Class 7B"} {
			if err := r.miss(protocol.Hello{Code: hello.Code, Password: password}, protocol.ReasonPassword); err != nil {
				return err
			}
		}
		v, err := r.tryJoin(r.URL+"/ws", hello)
		if err == nil && v.welcome == nil {
			return fmt.Errorf("refused: %+v", v.goodbye)
		}
		return err
	})
}

func TestGuessingCodesIsStoppedButKnownRoomsStayOpen(t *testing.T) {
	t.Parallel()
	r := start(t, app.Config{HTTP: httpd.Config{TrustedProxies: loopback}})
	home, nextDoor := from("2001:db8:0:1::1"), from("2001:db8:0:2::1")
	own, joined, secret := r.create("", home...), r.create("", nextDoor...), r.create("", nextDoor...)
	r.join(protocol.Hello{Code: joined}, home...).admitted(t)
	played := r.join(protocol.Hello{}, home...).admitted(t).welcome.Code
	sideBySide(t, 100, func(i int) error {
		return r.miss(protocol.Hello{Code: wrongCode(i)}, protocol.ReasonNoSuchRoom, from(fmt.Sprintf("2001:db8:0:1::%x", i))...)
	})

	r.join(protocol.Hello{Code: wrongCode(100)}, home...).refused(t, protocol.ReasonTooMany)
	r.join(protocol.Hello{Code: secret}, home...).refused(t, protocol.ReasonTooMany)
	for _, code := range []string{own, joined, played, ""} {
		r.join(protocol.Hello{Code: code}, home...).admitted(t)
	}
	r.join(protocol.Hello{Code: wrongCode(100)}, nextDoor...).refused(t, protocol.ReasonNoSuchRoom)
	r.join(protocol.Hello{Code: secret}, slices.Concat(home, asAdmin)...).admitted(t)
	r.advance(2 * time.Second)
	r.join(protocol.Hello{Code: secret}, home...).admitted(t)
}

func TestLookingACodeUpTellsOnlyWhetherItHasARoomAndCountsAsAGuess(t *testing.T) {
	t.Parallel()
	r := start(t, app.Config{HTTP: httpd.Config{TrustedProxies: loopback}})
	home, nextDoor := from("192.0.2.1"), from("192.0.2.2")
	own, secret := r.create("", home...), r.create(`{"title": "Secret", "password": "moon"}`, nextDoor...)
	if got := decode[map[string]any](t, r.get("/api/rooms/"+secret+"%E3%80%82", home...)); len(got) != 1 || got["exists"] != true {
		t.Errorf("an unlisted room is described as %v", got)
	}
	sideBySide(t, 100, func(i int) error {
		if i%2 == 0 {
			return r.miss(protocol.Hello{Code: wrongCode(i)}, protocol.ReasonNoSuchRoom, home...)
		}
		if got := r.get("/api/rooms/"+wrongCode(i), home...); got.status != 200 {
			return fmt.Errorf("guess %d: %+v", i, got)
		}
		return nil
	})

	r.get("/api/rooms/"+wrongCode(100), home...).expect(t, 429, "Too many wrong room codes")
	r.get("/api/rooms/"+secret, home...).expect(t, 429, "Too many wrong room codes")
	r.join(protocol.Hello{Code: secret}, home...).refused(t, protocol.ReasonTooMany)
	r.get("/api/rooms/"+own, home...).expect(t, 200, `"exists":true`)
	r.get("/api/rooms/"+wrongCode(100), nextDoor...).expect(t, 200, `"exists":false`)
}

func TestAnInviteWithSignsStuckToItHasItsRoomsPreview(t *testing.T) {
	t.Parallel()
	r := start(t, app.Config{})
	code := r.create(`{"title": "Friday", "public": true}`)
	for _, stuck := range []string{"%E3%80%82", "%E2%80%9D", "%3E", "%E2%80%8B", ").", "/", ",see%20you"} {
		r.get("/r/"+code+stuck).expect(t, 200, "Friday · Glimwick")
	}
}

func TestGuessingAPasswordIsStoppedButItsPlayersStillResume(t *testing.T) {
	t.Parallel()
	r := start(t, app.Config{})
	code, other := r.create(`{"password": "right"}`), r.create(`{"password": "right"}`)
	seat := r.join(protocol.Hello{Code: code, Password: "right"}).admitted(t).welcome
	sideBySide(t, 40, func(i int) error {
		return r.miss(protocol.Hello{Code: code, Password: fmt.Sprint(i)}, protocol.ReasonPassword)
	})

	r.join(protocol.Hello{Code: code, Password: "right"}).refused(t, protocol.ReasonTooMany)
	r.join(protocol.Hello{Code: code, Password: "right", Token: "made up"}).refused(t, protocol.ReasonTooMany)
	r.join(protocol.Hello{Code: code, Password: "right", Token: seat.Token}).admitted(t)
	r.join(protocol.Hello{Code: other, Password: "right"}).admitted(t)
	r.advance(5 * time.Second)
	r.join(protocol.Hello{Code: code, Password: "right"}).admitted(t)
}

func TestCreatingRoomsIsLimitedUnlessTheAdminTokenComesAlong(t *testing.T) {
	t.Parallel()
	r := start(t, app.Config{})
	// With no trusted proxy, a claim to be somebody else changes nothing.
	sideBySide(t, 120, func(i int) error {
		if got := r.do(http.MethodPost, "/api/rooms", "", from(fmt.Sprint("192.0.2.", i))...); got.status != 201 {
			return fmt.Errorf("room %d: %+v", i, got)
		}
		return nil
	})
	refused := r.do(http.MethodPost, "/api/rooms", "").expect(t, 429, "Too many new rooms", "in 2 s")
	if got := refused.header.Get("Retry-After"); got != "2" {
		t.Errorf("Retry-After is %q", got)
	}
	r.do(http.MethodPost, "/api/rooms", "", "Authorization", "Bearer wrong").expect(t, 429)
	r.create("", asAdmin...)
	r.advance(2 * time.Second)
	r.create("")
}

func TestGuessingTheAdminTokenIsStoppedWhereverItIsTried(t *testing.T) {
	r := start(t, app.Config{HTTP: httpd.Config{TrustedProxies: loopback}})
	for range 10 {
		r.get("/api/admin/loop", "Authorization", "Bearer wrong").expect(t, 401)
		r.get("/ws", "Authorization", "Bearer wrong").expect(t, 426)
	}
	r.get("/api/admin/loop", asAdmin...).expect(t, 429)
	r.get("/api/admin/loop", slices.Concat(asAdmin, from("192.0.2.1"))...).expect(t, 200)
	r.advance(5 * time.Second)
	r.get("/api/admin/loop", asAdmin...).expect(t, 200)
}

func TestConnectingIsLimitedAndARefusedUpgradeHoldsNoPlace(t *testing.T) {
	t.Parallel()
	r := start(t, app.Config{})
	for range 1000 {
		r.get("/ws").expect(t, 426)
	}
	r.get("/ws").expect(t, 429, "Too many connections")
	r.join(protocol.Hello{}, asAdmin...).admitted(t)
	r.advance(time.Second)
	r.join(protocol.Hello{}).admitted(t)
}
