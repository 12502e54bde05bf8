package main

import (
	"regexp"
	"strings"
	"testing"
)

func TestAPrivateServerPrintsAnInviteAndTakesALoadtest(t *testing.T) {
	const password = "köln, am Rhein 🏮"
	banner, url, _ := serve(t, "--data-dir", t.TempDir(), "--server-password", password)
	invite := regexp.MustCompile(`Invite +\S+#invite=(\w+)`).FindStringSubmatch(banner)
	if invite == nil || strings.Contains(banner, "Rhein") {
		t.Fatalf("the banner is %s", banner)
	}
	if got := fetch(t, "POST", url+"api/access", "", `{"invite": "`+invite[1]+`"}`); !strings.HasPrefix(got, "204") {
		t.Errorf("the banner's invite got %s", got)
	}
	if _, err := loadtest(t, "--url", url); err == nil || !strings.Contains(err.Error(), "is private") {
		t.Errorf("with no password: %v", err)
	}
	t.Setenv("GLIMWICK_SERVER_PASSWORD", password)
	if _, err := loadtest(t, "--url", url, "--duration", "1s"); err != nil {
		t.Error(err)
	}
}
