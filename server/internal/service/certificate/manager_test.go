package certificate

import (
	"context"
	"crypto/x509"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/caddyserver/certmagic"

	"glimwick/server/internal/testkit/authority"
	"glimwick/server/internal/testkit/must"
)

// The tests that meet a challenge are not parallel: certmagic keeps the open ones in one map, by domain.

func TestEitherChallengeAloneGetsACertificateAndARestartAsksNothing(t *testing.T) {
	for name, ports := range map[string]open{"HTTP": {plain: true}, "TLS-ALPN": {secure: true}} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, ports, authority.Options{})
			r.start()
			first, asked := r.served(), r.authority.Requests()
			m := r.start()
			if !r.served().Equal(first) || r.authority.Requests() != asked {
				t.Errorf("the restart made %d requests", r.authority.Requests()-asked)
			}
			if status := r.status(); !status.Leaf.Equal(first) || status.Failure != nil || m.Stats() != (Stats{Expires: first.NotAfter.Unix()}) {
				t.Errorf("failure %+v, stats %+v", status.Failure, m.Stats())
			}
		})
	}
}

func TestAnAddressGetsTheShortLivedKindOrElseWhatThereIs(t *testing.T) {
	for _, offered := range []string{addressProfile, "default"} {
		r := newRig(t, open{secure: true}, authority.Options{Profile: offered})
		r.config.Domain, r.config.Plain = "127.0.0.1", nil
		m := r.start()
		r.served()
		r.expectOrders(1, "with no plain port")
		if asked := m.acme.issuer.Profile == addressProfile; asked != (offered == addressProfile) {
			t.Errorf("of an authority with %s, it asked for %q", offered, m.acme.issuer.Profile)
		}
	}
}

func TestARenewalComesWithAThirdLeftAndTheOldCertificateStaysWhileItFails(t *testing.T) {
	r := reachableRig(t)
	old := r.storeAged(59)
	m := r.start()
	r.expectOrders(0, "with 31 days left")

	r.authority.Refuse("serverInternal", "closed for repairs")
	r.ahead, m.advice.askAt = 25*time.Hour, old.NotAfter // the authority knows nothing of this one
	m.check(t.Context())
	if !r.served(old).Equal(old) || m.Stats() != (Stats{old.NotAfter.Unix(), 1}) || !strings.Contains(r.log.String(), "the old one stays") {
		t.Errorf("stats %+v\n%s", m.Stats(), &r.log)
	}

	r.authority.Refuse("", "")
	r.ahead += time.Minute
	m.check(t.Context())
	if renewed := r.served(); r.status().Failure != nil || m.Stats() != (Stats{Expires: renewed.NotAfter.Unix()}) {
		t.Errorf("stats %+v\n%s", m.Stats(), &r.log)
	}
}

func TestTheAuthorityCanAskForAnEarlyRenewal(t *testing.T) {
	r := reachableRig(t)
	m := r.start()
	first := r.served()
	r.ahead += firstAdvice
	m.check(t.Context())
	r.expectOrders(1, "with the usual advice")
	must.Succeed(t, r.authority.AskForRenewal(first))
	r.ahead += adviceEvery
	m.check(t.Context())
	m.check(t.Context())
	r.expectOrders(2, "when asked")
	if r.served().Equal(first) {
		t.Error("the old certificate is still served")
	}
}

func TestACertificateThatLostItsKeyIsReplaced(t *testing.T) {
	r := reachableRig(t)
	r.storeAged(1)
	must.Succeed(t, r.files.Store(t.Context(), placeOf(r.config.Domain, r.config.Directory).key(), []byte("half a write")))
	r.start()
	r.served()
}

func TestAFailureNamesItsCause(t *testing.T) {
	refusing := func(kind string) func(*rig) { return func(r *rig) { r.authority.Refuse(kind, "no") } }
	for want, spoil := range map[cause]func(*rig){
		noAddress:      func(r *rig) { r.config.Domain = "absent.glimwick.test" },
		rateLimited:    refusing("rateLimited"),
		forbiddenByCAA: refusing("caa"),
		refusedName:    refusing("rejectedIdentifier"),
		otherServer:    refusing("unauthorized"),
		refusedEmail:   refusing("invalidContact"),
		untrusted:      func(r *rig) { r.config.Roots = x509.NewCertPool() },
		unreachable:    func(r *rig) { r.config.Directory = "https://" + r.config.Plain.Addr().String() + "/dir" },
		wrongClock:     func(r *rig) { r.ahead = 365 * 24 * time.Hour },
	} {
		r := reachableRig(t)
		spoil(r)
		r.start()
		if got := r.status().Failure; got == nil || got.Cause != want.text || !strings.Contains(r.log.String(), want.fix) {
			t.Errorf("want %q, got %+v\n%s", want.text, got, &r.log)
		}
	}
}

func TestAClosedPortIsNamedWithWhyThereIsNoPlainOneAndOtherSettingsAreTriedAtOnce(t *testing.T) {
	r := newRig(t, open{plain: true}, authority.Options{})
	working := r.config
	r.config.Plain, r.config.PlainError = nil, errors.New("this user may not listen on :80")
	r.start()
	if got := r.status().Failure; got == nil || got.Cause != closedPort.text || !strings.Contains(got.Fix, "may not listen on :80") {
		t.Fatalf("got %+v", got)
	}
	r.config = working
	r.start()
	r.served()
}

func TestARestartLoopDoesNotHammerTheAuthority(t *testing.T) {
	r := reachableRig(t)
	r.authority.Refuse("dns", "NXDOMAIN")
	const starts = 40
	for range starts {
		r.start()
		r.ahead += 2 * time.Minute
	}
	r.expectOrders(5, "at 0, 2, 14, 44 and 74 minutes") // the last would have waited an hour without the restart
	if told := strings.Count(r.log.String(), noAddress.fix); told != starts {
		t.Errorf("%d of %d starts said what to do", told, starts)
	}
}

func TestAServerThatStaysUpWaitsLongerEachTimeAndLogsEachFailureOnce(t *testing.T) {
	r := reachableRig(t)
	r.authority.Refuse("dns", "NXDOMAIN")
	m := r.start()
	for i, wait := range waits {
		r.ahead += wait * 9 / 10
		m.check(t.Context())
		r.expectOrders(int64(i+1), "too early")
		r.ahead += wait / 10
		m.check(t.Context())
		r.expectOrders(int64(i+2), "in time")
	}
	if told := strings.Count(r.log.String(), noAddress.fix); told != len(waits)+1 {
		t.Errorf("it was logged %d times", told)
	}
}

func TestARateLimitHoldsUntilItsTimeWhateverIsChanged(t *testing.T) {
	r := reachableRig(t)
	r.authority.Refuse("rateLimited", "too many certificates, retry after "+time.Now().UTC().Add(30*time.Hour).Format(time.DateTime)+" UTC: see the docs")
	r.start()
	r.config.Plain, r.ahead = nil, 29*time.Hour
	r.start()
	r.expectOrders(1, "before the time")
	r.ahead = 30 * time.Hour
	r.start()
	r.expectOrders(2, "after it")
}

func TestAnOrderThatIsCutShortCountsAndLeavesNoLock(t *testing.T) {
	r := reachableRig(t)
	ctx, stop := context.WithCancel(t.Context())
	m := New(r.files, r.config)
	m.acme.magic.OnEvent = func(context.Context, string, map[string]any) error { stop(); return nil }
	m.Run(ctx)
	r.start()
	r.expectOrders(0, "right after")
	r.ahead = waits[0]
	r.start()
	r.served()
}

func TestNoOtherAuthorityIsKnown(t *testing.T) {
	r := reachableRig(t)
	for _, directory := range []string{r.config.Directory, certmagic.LetsEncryptProductionCA} {
		r.config.Directory = directory
		c := New(r.files, r.config).acme // which is not run
		if len(c.magic.Issuers) != 1 || c.issuer.CA != directory || c.issuer.TestCA != "" {
			t.Errorf("%d issuers, at %q and %q", len(c.magic.Issuers), c.issuer.CA, c.issuer.TestCA)
		}
	}
}

func TestThePlainPortRedirectsOnlyToThePublicAddress(t *testing.T) {
	r := reachableRig(t)
	for _, c := range []struct{ public, target, want string }{
		{"https://a.test/", "/r/CODE?lang=es", "https://a.test/r/CODE?lang=es"},
		{"https://a.test/", "http://other.test/a%2Fb%0D%0A", "https://a.test/a%2Fb%0D%0A"},
		{"https://a.test/", "//other.test/", "https://a.test//other.test/"},
		{"https://a.test/", "*", "https://a.test/"},
		{"https://a.test:8443/play/", "/", "https://a.test:8443/play/"},
		{"https://a.test/", "/.well-known/acme-challenge/unknown", ""},
	} {
		r.config.PublicURL = c.public
		request, reply := httptest.NewRequest(http.MethodGet, c.target, nil), httptest.NewRecorder()
		request.Host = "other.test"
		New(r.files, r.config).ServeHTTP(reply, request)
		if got := reply.Header().Get("Location"); got != c.want || (reply.Code == http.StatusNotFound) != (c.want == "") {
			t.Errorf("%s: %d to %q, want %q", c.target, reply.Code, got, c.want)
		}
	}
}
