package config

import (
	"cmp"
	"fmt"
	"net"
	"net/mail"
	"net/netip"
	"net/url"
	"regexp"
	"strings"

	"golang.org/x/net/idna"
)

var (
	// hostName maps a name as a browser does, and refuses what DNS cannot hold.
	hostName = idna.New(idna.MapForLookup(), idna.BidiRule(), idna.VerifyDNSLength(true))
	// privateName matches the names that nobody can own: a single word, or one under a suffix for local networks.
	privateName = regexp.MustCompile(`^[^.]*$|\.(localhost|local|internal|lan|home\.arpa)$`)
	// numericEnd matches a mistyped IP address, since no top-level domain is a number.
	numericEnd = regexp.MustCompile(`(^|\.)\d+$`)
	// carrierRange is shared by providers' NAT and by VPNs, and is as unreachable as a private range.
	carrierRange = netip.MustParsePrefix("100.64.0.0/10")
)

// SpeaksTLS reports whether the server itself serves https.
func (s *Settings) SpeaksTLS() bool { return s.TLSCert != "" || s.Domain != "" }

// applyDomain checks the domain, and works out what follows from it: the port, unless one was chosen, and the public address.
func (s *Settings) applyDomain(places map[string]string, addrChosen bool) error {
	if s.Domain == "" {
		return nil
	}
	where := places["domain"]
	domain, fault := tidyDomain(s.Domain)
	if fault == "" && isPrivate(domain) && strings.Contains(s.ACMEDirectory, ".api.letsencrypt.org/") {
		fault = "a public authority certifies only what the internet can reach. On your own network leave it out, as plain http is enough, " +
			"or name a private authority with acme-directory"
	}
	if fault != "" {
		return fmt.Errorf("%s cannot be %q: %s", where, s.Domain, fault)
	}
	if s.TLSCert != "" {
		return fmt.Errorf("%s gets a certificate, and %s brings one; use only one of them", where, places["tls-cert"])
	}
	s.Domain = domain
	if !addrChosen {
		s.Addr = ":443"
	}
	_, port, _ := net.SplitHostPort(s.Addr)
	if s.HTTPPort != 0 && port == fmt.Sprint(s.HTTPPort) {
		return fmt.Errorf("%s and %s are both port %s, but with %s the first is for https; leave it out to have 443", places["addr"], places["http-port"], port, where)
	}
	own := "https://" + strings.TrimSuffix(net.JoinHostPort(domain, port), ":443") + "/"
	s.PublicURL = cmp.Or(s.PublicURL, own)
	for _, setting := range [][2]string{{"public-url", s.PublicURL}, {"node-public-url", s.NodePublicURL}} {
		name, address := setting[0], setting[1]
		if u, err := url.Parse(address); address != "" && (err != nil || u.Scheme != "https" || u.Hostname() != domain) {
			return fmt.Errorf("%s is %s, but %s gets a certificate for https://%s alone; leave it out, or change only the port or path", places[name], address, where, domain)
		}
	}
	return nil
}

// tidyDomain returns a name in lower case ASCII or an IP address, or else what is wrong with it.
func tidyDomain(text string) (domain, fault string) {
	text = strings.TrimSpace(text)
	if address, err := netip.ParseAddr(strings.Trim(text, "[]")); err == nil && address.Zone() == "" && !address.IsUnspecified() {
		return address.Unmap().String(), ""
	}
	switch {
	case strings.Contains(text, "://"):
		return "", "give the name alone, with no https:// or http://"
	case strings.Contains(text, "/"):
		return "", "give the name alone, and the path in base-path"
	case strings.Contains(text, ":"):
		return "", "give the name alone, and the port in addr"
	case strings.Contains(text, "*"):
		return "", "a wildcard is no address; give the one name that players will use"
	}
	domain, err := hostName.ToASCII(strings.TrimSuffix(text, "."))
	if err != nil || numericEnd.MatchString(domain) {
		return "", "use one name such as play.example.com, or an IP address"
	}
	return domain, ""
}

func isPrivate(domain string) bool {
	if address, err := netip.ParseAddr(domain); err == nil {
		return !address.IsGlobalUnicast() || address.IsPrivate() || carrierRange.Contains(address)
	}
	return privateName.MatchString(domain)
}

func isDirectory(text string) bool {
	u, err := url.Parse(text)
	return err == nil && u.Scheme == "https" && u.Hostname() != "" && u.User == nil
}

func isEmail(text string) bool {
	address, err := mail.ParseAddress(text)
	return err == nil && address.Address == text
}
