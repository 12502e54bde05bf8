package config

import (
	"net/netip"
	"os"
	"strings"
	"testing"
)

func FuzzSettingsFile(f *testing.F) {
	example, err := os.ReadFile("../../deploy/glimwick.toml")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(string(example))
	f.Add("version = 1\r\ntrusted_proxy = ['10.0.0.0/8', \"::1\"]\npublic-url = 'https://Bücher.example:443/play'\nidle-timeout = \"90s\"")
	f.Add("\xff\xfea\x00d\x00d\x00r\x00=\x008\x00")
	f.Add("allowed-origin = [\"a.example:8443\", {b = 1}]\nbots\u00a0= 0x3\n[rooms]\na.b = 1979-05-27T07:32:00Z")
	f.Fuzz(func(t *testing.T, file string) {
		s, err := load(t, file)
		if err != nil {
			if !strings.Contains(err.Error(), "glimwick.toml") {
				t.Errorf("the error does not say where: %v", err)
			}
			return
		}
		// These are the promises that the server relies on unchecked.
		for _, proxy := range s.TrustedProxy {
			netip.MustParsePrefix(proxy)
		}
		if !pathShape.MatchString(s.BasePath) || s.PublicURL != "" && !strings.HasSuffix(s.PublicURL, s.BasePath) {
			t.Errorf("the base path is %q, and the public URL %q", s.BasePath, s.PublicURL)
		}
		for _, origin := range s.AllowedOrigin {
			if again, ok := tidyOrigin(origin); !ok || again != origin && again+":443" != origin {
				t.Errorf("the origin %q is tidied again to %q, %v", origin, again, ok)
			}
		}
	})
}
