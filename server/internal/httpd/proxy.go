package httpd

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
)

// forwardingHeaders are what a proxy says about the client. Anybody else can send them too.
var forwardingHeaders = []string{
	"Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-Ip",
	"X-Forwarded-Proto", "X-Forwarded-Protocol", "X-Forwarded-Ssl", "X-Url-Scheme",
}

// trust is whose word Echo takes for an address or a scheme. Left alone, that is every private
// range and no public one.
func (s *Server) trust() []echo.TrustOption {
	trust := []echo.TrustOption{echo.TrustLoopback(false), echo.TrustLinkLocal(false), echo.TrustPrivateNet(false)}
	for _, proxy := range s.config.TrustedProxies {
		mask := net.CIDRMask(proxy.Bits(), proxy.Addr().BitLen())
		trust = append(trust, echo.TrustIPRange(&net.IPNet{IP: proxy.Addr().AsSlice(), Mask: mask}))
	}
	return trust
}

// dropPorts is for the proxies that write a hop as 192.0.2.1:50123. At one such, Echo would give up
// on the header, and every player would have the proxy's address.
func dropPorts(forwardedFor []string) {
	for i, line := range forwardedFor {
		hops := strings.Split(line, ",")
		for j, hop := range hops {
			if withPort, err := netip.ParseAddrPort(strings.TrimSpace(hop)); err == nil {
				hops[j] = withPort.Addr().String()
			}
		}
		forwardedFor[i] = strings.Join(hops, ",")
	}
}

// vetForwarding removes the forwarding headers of an untrusted peer, so that everything after it
// may believe c.Scheme and the request's Host.
func (s *Server) vetForwarding(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r := c.Request()
		if !slices.ContainsFunc(forwardingHeaders, func(name string) bool { return r.Header[name] != nil }) {
			return next(c)
		}
		peer := peerOf(r)
		if !slices.ContainsFunc(s.config.TrustedProxies, func(proxy netip.Prefix) bool { return proxy.Contains(peer) }) {
			s.Advice.Warn("forwarding headers came from a peer that is not trusted, so all its players share one address",
				"fix", "if it is your proxy, set --trusted-proxy "+peer.String())
			for _, name := range forwardingHeaders {
				r.Header.Del(name)
			}
			return next(c)
		}
		if r.Header.Get("X-Forwarded-For") == "" {
			s.Advice.Warn("the trusted proxy does not pass on addresses, so all its players share one",
				"fix", "make the proxy set X-Forwarded-For")
		}
		dropPorts(r.Header["X-Forwarded-For"])
		if host, _, _ := strings.Cut(r.Header.Get("X-Forwarded-Host"), ","); host != "" {
			r.Host = strings.TrimSpace(host)
		}
		return next(c)
	}
}

func peerOf(r *http.Request) netip.Addr {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr) // the zero address is in no range
	return peer.Addr().Unmap().WithZone("")
}

// stripBasePath takes the base path off. A path without it passes as it is: some proxies take it
// off themselves, and a health check should not have to know it.
func (s *Server) stripBasePath(next echo.HandlerFunc) echo.HandlerFunc {
	base := strings.TrimSuffix(s.config.BasePath, "/")
	if base == "" {
		return next
	}
	return func(c echo.Context) error {
		u := c.Request().URL
		if u.Path == base {
			return c.Redirect(http.StatusTemporaryRedirect, (&url.URL{Path: base + "/", RawQuery: u.RawQuery}).String())
		}
		if strings.HasPrefix(u.Path, base+"/") {
			u.Path, u.RawPath = u.Path[len(base):], strings.TrimPrefix(u.RawPath, base)
		}
		return next(c)
	}
}

// AllowedOrigins returns the hosts whose pages may connect, besides the one that a request names.
func (c Config) AllowedOrigins() []string {
	origins := slices.Clone(c.Origins)
	if public, err := url.Parse(c.PublicURL); err == nil && public.Host != "" {
		origins = append(origins, public.Host)
	}
	return origins
}
