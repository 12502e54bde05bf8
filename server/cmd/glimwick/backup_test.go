package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func TestABackupOfARunningServerRestoresAsTheManualSays(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("glimwick.toml", []byte("data-dir = 'my data'\nbots = 2\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, url, stop := serve(t, "--config", "glimwick.toml")
	ada := guestOf(t, url)
	host := hostAs(t, ada, "Ada")
	playRound(t, host, 0)

	var printed strings.Builder
	if err := run(t.Context(), []string{"backup", "--config", "glimwick.toml"}, kong.Writers(&printed, io.Discard)); err != nil {
		t.Fatal(err)
	}
	backup := strings.TrimSpace(printed.String())
	playRound(t, host, 0)
	if recordOf(t, ada).Rounds != 2 {
		t.Fatal("the server did not go on saving")
	}
	host.Peer.Leave()
	stop()

	old, _ := filepath.Glob(filepath.Join("my data", "glimwick.db*"))
	for _, file := range old {
		if err := os.Rename(file, filepath.Base(file)); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Rename(backup, filepath.Join("my data", "glimwick.db")); err != nil {
		t.Fatal(err)
	}
	_, url, _ = serve(t, "--config", "glimwick.toml")
	ada.URL = strings.TrimSuffix(url, "/")
	if got := recordOf(t, ada); got.Name != "Ada" || got.Rounds != 1 {
		t.Errorf("got %+v", got)
	}

	for args, want := range map[string]string{
		"backup --config glimwick.toml glimwick.toml": "glimwick.toml exists already",
		"backup --data-dir absent":                    "no database to back up",
	} {
		if err := run(t.Context(), strings.Fields(args)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", args, err, want)
		}
	}
}
