package config

import (
	"strings"
	"testing"
)

func TestAPasswordThatNobodyCouldGiveIsRefusedAndNotShown(t *testing.T) {
	for _, bad := range []string{"  ", "sesame\nseeds", "sesame\xff", strings.Repeat("sesame", 43)} {
		_, err := load(t, "", "--server-password", bad)
		if err == nil || !strings.HasPrefix(err.Error(), "--server-password cannot be used") || strings.Contains(err.Error(), "sesame") {
			t.Errorf("%q: %v", bad, err)
		}
	}
	if s := mustLoad(t, `server-password = "öffne dich, Sesam"`); s.ServerPassword != "öffne dich, Sesam" {
		t.Errorf("got %q", s.ServerPassword)
	}
}
