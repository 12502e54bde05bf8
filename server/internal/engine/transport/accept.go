package transport

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// Two refusals that usually mean a mistake in front of the server. Test for them with errors.Is.
var (
	// ErrNoUpgrade is a plain HTTP request, which is what a proxy that strips Upgrade passes on.
	ErrNoUpgrade = errors.New("the request does not ask for a WebSocket")
	// ErrOrigin is a page from a site that is neither the request's host nor one of Config.Origins.
	ErrOrigin = errors.New("the page's origin is not allowed")
)

// HelloError is a peer that was sent away before its hello was taken.
type HelloError struct{ Reason protocol.Reason }

func (e *HelloError) Error() string { return "no hello was taken: " + e.Reason.String() }

// Accept upgrades the request, waits for the hello and checks its version. The handler may return
// while the connection lives on. On an error the peer has been answered: over HTTP, or with a
// goodbye, and the error then is a *HelloError.
func (h *Hub) Accept(w http.ResponseWriter, r *http.Request) (*Conn, *protocol.Hello, error) {
	if err := checkUpgrade(r); err != nil {
		w.Header().Set("Upgrade", "websocket")
		http.Error(w, err.Error(), http.StatusUpgradeRequired)
		return nil, nil, err
	}
	if err := checkOrigin(r, h.config.Origins); err != nil {
		http.Error(w, err.Error(), http.StatusForbidden)
		return nil, nil, err
	}
	upgraded, err := upgrade(w, r)
	if err != nil {
		return nil, nil, err
	}
	c := h.open(upgraded)

	timeout := time.AfterFunc(h.config.HelloTimeout, func() {
		c.refuse(protocol.ReasonSilent, text.Msg("No hello came within {seconds} s.", "seconds", int(h.config.HelloTimeout.Seconds())))
	})
	defer timeout.Stop()
	hello, ok := <-c.hello
	if ok {
		return c, hello, nil
	}
	if c.goodbye == nil {
		return nil, nil, errors.New("the peer left before its hello")
	}
	return nil, nil, &HelloError{c.goodbye.Reason}
}

func checkUpgrade(r *http.Request) error {
	for _, need := range [][2]string{{"Upgrade", "websocket"}, {"Connection", "upgrade"}} {
		if got := strings.Join(r.Header.Values(need[0]), ","); !strings.Contains(strings.ToLower(got), need[1]) {
			return fmt.Errorf("%w: its %s header is %.100q", ErrNoUpgrade, need[0], got)
		}
	}
	return nil
}

// checkOrigin keeps other sites' pages out. Only browsers send an origin, so a request without one is allowed.
func checkOrigin(r *http.Request, allowed []string) error {
	origin := r.Header.Get("Origin")
	same := func(site string) bool { return hostOf(site) != "" && hostOf(site) == hostOf(origin) }
	if origin == "" || same(r.Host) || slices.ContainsFunc(allowed, same) {
		return nil
	}
	return fmt.Errorf("%w: it is %.100q, and the request is for host %.100q", ErrOrigin, origin, r.Host)
}

// hostOf returns a site's host and port as a browser would write them in an origin.
func hostOf(site string) string {
	if !strings.Contains(site, "://") {
		site = "//" + site
	}
	u, err := url.Parse(strings.ToLower(site))
	if err != nil {
		return ""
	}
	return strings.TrimSuffix(strings.TrimSuffix(u.Host, ":80"), ":443")
}
