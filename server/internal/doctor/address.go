package doctor

// This file follows a player's way to the server: DNS, the connection, TLS, the page and the socket.

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"syscall"

	"glimwick/server/internal/engine/transport"
)

const (
	// maxAddresses is how many of a name's addresses are tried.
	maxAddresses = 8
	// windowsRefused is WSAECONNREFUSED, which Go does not match with syscall.ECONNREFUSED.
	windowsRefused = syscall.Errno(10061)
)

var notRunning = found(Skipped, "the server is not running; run this again once it is")

func (e *examination) address(ctx context.Context) []Finding {
	if e.Settings.PublicURL != "" {
		return e.publicAddress(ctx)
	}
	if !e.listener().ours() {
		return []Finding{notRunning}
	}
	f := e.visit(ctx, e.localSite())
	if f.Level == OK {
		f.Text += "; give --public-url to check the way that players come"
	}
	return []Finding{f}
}

func (e *examination) publicAddress(ctx context.Context) (findings []Finding) {
	public, err := url.Parse(e.Settings.PublicURL)
	if err != nil {
		return []Finding{found(Broken, "%v", err)}
	}
	addresses, err := e.resolve(ctx, public.Hostname())
	if err != nil {
		return []Finding{found(Broken, "DNS gives no address for %s: %v", public.Hostname(), err).
			fix("check the name, and give it an A or AAAA record with this server's public address; a new record can take an hour")}
	}

	// Players and the certificate's authority may be given any of the addresses, so each is tried.
	port := cmp.Or(public.Port(), map[string]string{"http": "80", "https": "443"}[public.Scheme])
	sites, failures := make([]site, len(addresses)), make([]error, len(addresses))
	var trying sync.WaitGroup
	for i, ip := range addresses {
		sites[i] = site{url: e.Settings.PublicURL, addr: net.JoinHostPort(ip.String(), port), tls: &tls.Config{RootCAs: e.Roots, Time: e.Now}, timeout: e.StepTimeout}
		trying.Go(func() { failures[i] = sites[i].knock(ctx) })
	}
	trying.Wait()
	first := slices.Index(failures, nil)
	if first < 0 {
		return []Finding{e.judgeFailure(sites[0], failures[0])}
	}

	f := e.visit(ctx, sites[first])
	if f.Level == OK {
		f.Text += ". That is from this machine, and cannot prove that a firewall lets others in: try a phone on mobile data"
	}
	findings = append(findings, f)
	if f.Level == OK && !e.listener().ours() && len(e.Settings.NATSURL) == 0 {
		findings = append(findings, found(Warning, "that is another Glimwick, since this one is not running").fix("check where the name and any proxy lead"))
	}
	for i, err := range failures {
		if (isRefusal(err) || isTimeout(err)) && addresses[i] != netip.IPv6Loopback() { // which localhost always has
			findings = append(findings, found(Warning, "%s also leads to %s, which does not answer", public.Hostname(), sites[i].addr).
				fix("remove that record from DNS if it is an old one"))
		}
	}
	return findings
}

// resolve looks up a host's addresses. It puts IPv4 first, since on a machine with no IPv6 a failure to reach the others
// says nothing about the server.
func (e *examination) resolve(ctx context.Context, host string) ([]netip.Addr, error) {
	if ip, err := netip.ParseAddr(host); err == nil {
		return []netip.Addr{ip}, nil
	}
	ctx, cancel := context.WithTimeout(ctx, e.StepTimeout)
	defer cancel()
	addresses, err := e.Lookup(ctx, host)
	if len(addresses) == 0 {
		return nil, cmp.Or(err, errors.New("the answer is empty"))
	}
	for i, ip := range addresses {
		addresses[i] = ip.Unmap()
	}
	slices.SortFunc(addresses, netip.Addr.Compare)
	return addresses[:min(len(addresses), maxAddresses)], nil
}

// knock connects, and hangs up.
func (s site) knock(ctx context.Context) error {
	conn, err := (&net.Dialer{Timeout: s.timeout}).DialContext(ctx, "tcp", s.addr)
	if err != nil {
		return err
	}
	return conn.Close()
}

func isRefusal(err error) bool {
	return errors.Is(err, syscall.ECONNREFUSED) || errors.Is(err, windowsRefused)
}

// judgeFailure is for a request that got no answer in HTTP.
func (e *examination) judgeFailure(s site, err error) Finding {
	running := e.listener().ours()
	untrusted, isUntrusted := errors.AsType[*tls.CertificateVerificationError](err)
	_, isPlain := errors.AsType[tls.RecordHeaderError](err)
	switch {
	case isRefusal(err) && !running:
		return found(Skipped, "%s leads to %s, where nothing listens yet; run this again once the server is running", s.url, s.addr)
	case isRefusal(err):
		return found(Broken, "%s leads to %s, which refuses the connection", s.url, s.addr).
			fix("the server listens on %s: check that the address is this machine's, and that a proxy or the router passes that port on", e.Settings.Addr)
	case isTimeout(err):
		level := Broken
		if !running { // some firewalls are silent for any port that is closed
			level = Warning
		}
		return found(level, "%s leads to %s, which gives no answer within %v", s.url, s.addr, s.timeout).
			fix("check that the address is this machine's, and open the port in the firewall. Some routers pass it on only from outside: try a phone on mobile data")
	case isUntrusted:
		return found(Broken, "%s has a certificate that browsers refuse: %v", s.url, untrusted.Err).
			fix("give whatever answers at %s a current one for this name, with its whole chain; for a private authority, set SSL_CERT_FILE", s.addr)
	case isPlain:
		return found(Broken, "%s leads to %s, which does not speak https", s.url, s.addr).fix("set --domain or --tls-cert, or write http:// in --public-url")
	case isAlert(err):
		return found(Broken, "%s leads to %s, which refuses the TLS handshake: %v", s.url, s.addr, err).fix("most likely it has no certificate for this name yet")
	}
	return found(Broken, "%s leads to %s, and the request fails: %.200q", s.url, s.addr, err).fix("check this machine's network, and what listens there")
}

// visit fetches the page, and then opens the socket.
func (e *examination) visit(ctx context.Context, s site) Finding {
	p, err := s.fetchPage(ctx)
	if err == nil && p.isLocked() && e.Settings.ServerPassword != "" {
		s.password = e.Settings.ServerPassword
		p, err = s.fetchPage(ctx)
	}
	if err != nil {
		return e.judgeFailure(s, err)
	}
	if f, wrong := e.judgePage(s, p); wrong {
		return f
	}

	err = s.trySocket(ctx)
	refused, isStatus := errors.AsType[*transport.StatusError](err)
	switch {
	case err == nil:
		return found(OK, "%s serves the page and the socket, at %s", s.url, s.addr)
	case !isStatus:
		return found(Broken, "%s serves the page, but no message passes through its socket: %.200q", s.url, err).fix("let the proxy or firewall pass WebSockets")
	case refused.StatusCode == http.StatusUpgradeRequired:
		return found(Broken, "%s serves the page, but a proxy drops the socket's Upgrade and Connection headers", s.url).
			fix("pass them on (nginx: proxy_http_version 1.1; proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection upgrade)")
	case refused.StatusCode == http.StatusForbidden && strings.HasPrefix(refused.Body, transport.ErrOrigin.Error()):
		return found(Broken, "%s serves the page, but the socket is refused, since a proxy changes the Host header", s.url).
			fix("pass it on with its port (nginx: proxy_set_header Host $http_host), or restart the server with this --public-url")
	case refused.StatusCode == http.StatusTooManyRequests, refused.StatusCode == http.StatusServiceUnavailable:
		return found(Warning, "%s serves the page, and has no space for another socket just now (%d)", s.url, refused.StatusCode).fix("look at the load in the admin panel")
	}
	return found(Broken, "%s serves the page, but its socket answers %d", s.url, refused.StatusCode).fix("make the proxy pass %sws on, as a WebSocket", e.Settings.BasePath)
}

func (e *examination) judgePage(s site, p page) (f Finding, wrong bool) {
	base := e.Settings.BasePath
	gatewayFailed := p.status >= http.StatusBadGateway && p.status <= http.StatusGatewayTimeout
	switch {
	case s.password != "" && (p.isLocked() || p.status == http.StatusTooManyRequests):
		f = found(Broken, "%s is private, and refuses the password of these settings (%d)", s.url, p.status).fix("restart the server if the password is new")
	case p.isLocked():
		f = found(Warning, "%s answers and is private, so its page and socket were not tried", s.url).fix("give this command the server's --server-password")
	case p.isUnbuilt():
		f = found(Broken, "%s is a Glimwick that was built without the game's pages", s.url).fix("run `make`, and start bin/glimwick")
	case p.isGame() && p.basePath() != base:
		f = found(Broken, "%s reaches a Glimwick whose base path is %.100q, so the page stays blank", s.url, p.basePath()).
			fix("restart the server with --base-path %s, or put its path in --public-url", base)
	case p.isGame() && p.status != http.StatusOK:
		f = found(Broken, "%s reaches Glimwick under a path that it does not know (%d)", s.url, p.status).fix("make the proxy pass the path as it is, or strip exactly %s", base)
	case p.isGame() && s.password == "" && e.Settings.ServerPassword != "":
		f = found(Broken, "%s is open to all, though server-password is set", s.url).fix("restart the server with these settings")
	case p.isGame():
		return f, false
	case p.header.Get("Location") != "":
		to, _ := url.Parse(p.header.Get("Location"))
		to = cmp.Or(to, new(url.URL))
		to.User, to.RawQuery, to.Fragment = nil, "", "" // a sign-in page's may hold a token
		f = found(Broken, "%s redirects to %.200q", s.url, to).fix("set --public-url to the address at which the game is, or remove the redirect")
	case gatewayFailed && !e.listener().ours():
		f = found(Skipped, "%s reaches a proxy, which answers %d as the server is not running; run this again once it is", s.url, p.status)
	case gatewayFailed:
		f = found(Broken, "%s reaches a proxy, which cannot reach the server (%d)", s.url, p.status).fix("point the proxy at %s", dialable(e.Settings.Addr))
	default:
		f = found(Broken, "%s leads to %s, where another program answers: %d, from %.60q", s.url, s.addr, p.status, cmp.Or(p.header.Get("Server"), "no name")).
			fix("check that the address is this machine's, and that a proxy passes %s to %s", base, dialable(e.Settings.Addr))
	}
	return f, true
}
