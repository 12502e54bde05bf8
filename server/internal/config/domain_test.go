package config

import (
	"strings"
	"testing"
)

func TestADomainSetsThePortAndThePublicAddress(t *testing.T) {
	for args, want := range map[string][3]string{
		"--domain Play.Example.com.":                                    {"play.example.com", ":443", "https://play.example.com/"},
		"--domain bücher.example --base-path play":                      {"xn--bcher-kva.example", ":443", "https://xn--bcher-kva.example/play/"},
		"--domain a.example --addr :8080":                               {"a.example", ":8080", "https://a.example:8080/"},
		"--domain a.example --addr 8443 --public-url https://a.example": {"a.example", ":8443", "https://a.example/"},
		"--domain 203.0.113.7":                                          {"203.0.113.7", ":443", "https://203.0.113.7/"},
		"--domain [2001:DB8::7]":                                        {"2001:db8::7", ":443", "https://[2001:db8::7]/"},
		"--domain game.internal --acme-directory https://ca.internal/":  {"game.internal", ":443", "https://game.internal/"},
	} {
		if s := mustLoad(t, "", strings.Fields(args)...); [3]string{s.Domain, s.Addr, s.PublicURL} != want {
			t.Errorf("%s: got %q, %q and %q, want %q", args, s.Domain, s.Addr, s.PublicURL, want)
		}
	}
	if s := mustLoad(t, "addr = ':8080'", "--domain", "a.example"); s.Addr != ":8080" {
		t.Errorf("the file's address became %q", s.Addr)
	}
}

func TestADomainThatCannotWorkIsRefusedWithTheReason(t *testing.T) {
	for args, want := range map[string]string{
		"https://a.example":                  "with no https://",
		"a.example:8443":                     "the port in addr",
		"a.example/play":                     "the path in base-path",
		"*.example.com":                      "wildcard",
		"localhost":                          "only what the internet can reach",
		"nas.local":                          "only what the internet can reach",
		"192.168.1.20":                       "only what the internet can reach",
		"a.example,b.example":                "use one name",
		"a..example":                         "use one name",
		"203.0.113.777":                      "use one name",
		"a.example --tls-cert a --tls-key b": "use only one of them",
		"a.example --public-url https://b.example":  "--public-url is https://b.example/, but --domain",
		"a.example --public-url http://a.example":   "for https://a.example alone",
		"a.example --addr :80":                      "are both port 80",
		"a.example --acme-directory http://ca.test": "the https URL",
		"a.example --acme-email me":                 "such as you@example.com",
	} {
		if _, err := load(t, "", strings.Fields("--domain "+args)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", args, err, want)
		}
	}
}
