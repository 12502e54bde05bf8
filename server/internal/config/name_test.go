package config

import (
	"strings"
	"testing"
)

func TestAServersNameIsOneTidyLineOfSixtyCharacters(t *testing.T) {
	family := strings.Repeat("👨‍👩‍👧", maxServerName)
	for typed, want := range map[string]string{" Tom's \n <b>\u202e ": "Tom's <b>", " ": "", family: family} {
		if got := mustLoad(t, "", "--server-name", typed).ServerName; got != want {
			t.Errorf("%q became %q", typed, got)
		}
	}
	_, err := load(t, "", "--server-name", strings.Repeat("x", maxServerName+1))
	if err == nil || !strings.Contains(err.Error(), "up to 60 characters") {
		t.Errorf("a long name gave %v", err)
	}
}
