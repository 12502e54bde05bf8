package main

import (
	"io"
	"os"
	"strings"
	"testing"

	"glimwick/server/internal/testkit/must"
)

func TestAnInstalledBinaryMaintainsTheServiceUnlessOtherDataIsMeant(t *testing.T) {
	t.Chdir(t.TempDir())
	service := installation{binaries: []string{"/usr/bin/glimwick"}, settings: "service.toml", dataDir: "state"}
	expect := func(binary, typed, want string) {
		t.Helper()
		if got := strings.Join(service.complete(binary, strings.Fields(typed), io.Discard), " "); got != want {
			t.Errorf("%s %s became %q, want %q", binary, typed, got, want)
		}
	}
	unchanged := func(typed string) {
		t.Helper()
		expect("/usr/bin/glimwick", typed, typed)
	}

	unchanged("backup") // there is no service yet
	must.Succeed(t, os.WriteFile(service.settings, nil, 0o600))
	expect("/usr/bin/glimwick", "restore old.db", "restore --config service.toml --data-dir state old.db")
	expect("/home/ada/glimwick", "backup", "backup")
	for _, typed := range []string{"", "serve", "backup --data-dir mine", "doctor --config=mine.toml"} {
		unchanged(typed)
	}
	for _, variable := range []string{"GLIMWICK_CONFIG", "GLIMWICK_DATA_DIR"} {
		t.Setenv(variable, "mine")
		unchanged("backup")
		t.Setenv(variable, "")
	}
	must.Succeed(t, os.Mkdir("data", 0o700))
	must.Succeed(t, os.WriteFile("data/glimwick.db", nil, 0o600))
	unchanged("backup")
}
