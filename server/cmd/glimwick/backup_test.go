package main

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/alecthomas/kong"

	"glimwick/server/internal/store"
	"glimwick/server/internal/testkit/must"
	"glimwick/server/internal/testkit/released"
)

func TestABackupOfARunningServerIsRestoredAndTheRestoreUndone(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("glimwick.toml", []byte("data-dir = 'my data'\nbots = 2\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, url, stop := serve(t, "--config", "glimwick.toml")
	ada := guestOf(t, url)
	host := hostAs(t, ada, "Ada")
	playRound(t, host, 0)

	backup := strings.TrimSpace(succeed(t, "backup", "--config", "glimwick.toml"))
	playRound(t, host, 0)
	if recordOf(t, ada).Rounds != 2 {
		t.Fatal("the server did not go on saving")
	}
	host.Peer.Leave()
	stop()

	restored := succeed(t, "restore", "--config", "glimwick.toml", filepath.Base(backup))
	_, url, stop = serve(t, "--config", "glimwick.toml")
	ada.URL = strings.TrimSuffix(url, "/")
	if got := recordOf(t, ada); got.Name != "Ada" || got.Rounds != 1 {
		t.Errorf("got %+v", got)
	}

	for args, want := range map[string]string{
		"backup --config glimwick.toml glimwick.toml":             "glimwick.toml exists already",
		"backup --data-dir absent":                                "no database to back up",
		"backup glimwick-scheduled-20270101-000000.db":            "named like a scheduled backup",
		"restore --config glimwick.toml glimwick.toml":            "stop it first",
		"restore --config glimwick.toml absent.db":                "there is no backup absent.db",
		"restore --data-dir absent":                               "there are no backups",
		"restore --database-url postgres:///none":                 "pg_dump",
		"serve --database-url postgres:///none --backup-every 1h": "pg_dump",
		"serve --backup-every 59s":                                "a time from 1m",
	} {
		if err := run(t.Context(), strings.Fields(args)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", args, err, want)
		}
	}
	stop()

	kept := regexp.MustCompile(`glimwick restore --data-dir 'my data' (replaced-\S+)`).FindStringSubmatch(restored)
	if kept == nil {
		t.Fatal("it does not say how to undo: ", restored)
	}
	list := succeed(t, "restore", "--config", "glimwick.toml")
	if !regexp.MustCompile(kept[1]+".* replaced by a restore\n").MatchString(list) || !strings.Contains(list, filepath.Base(backup)) {
		t.Error("the list is ", list)
	}
	succeed(t, "restore", "--data-dir", "my data", kept[1])
	_, url, _ = serve(t, "--config", "glimwick.toml")
	ada.URL = strings.TrimSuffix(url, "/")
	if got := recordOf(t, ada); got.Rounds != 2 {
		t.Errorf("after the undo, got %+v", got)
	}
}

func TestTheReleasesDatabaseIsRestoredIntoANewFolderAndBackedUpOnSchedule(t *testing.T) {
	t.Parallel()
	old, movedMs := released.Install(t)
	dir := filepath.Join(t.TempDir(), "new")
	if said := succeed(t, "restore", "--data-dir", dir, filepath.Join(old, "data", store.FileName)); strings.Contains(said, "undo") {
		t.Error("nothing was replaced, and it says ", said)
	}
	_, url, _ := serve(t, "--config", filepath.Join(old, released.SettingsFile), "--data-dir", dir, "--backup-every", "1h", "--admin-token", "the-admin-token")
	u := upgrade{released.Read(t), url, movedMs}
	if export := u.request(t, "Bo", "GET", "api/profile/export", ""); !strings.Contains(string(export), `"Bo"`) {
		t.Errorf("the profile is %s", export)
	}
	for _, round := range u.Rounds {
		if _, err := u.People["Bo"].Request(t.Context(), "GET", url, "api/replays/"+round.Replay, ""); err == nil || !strings.Contains(err.Error(), "404") {
			t.Errorf("a replay that was left behind gives %v", err)
		}
	}
	eventually(t, "a backup", func() bool {
		return strings.Contains(fetch(t, "GET", url+"api/admin/history?last=0", "the-admin-token", ""), `"exists":true`)
	})
	if metrics := fetch(t, "GET", url+"metrics", "the-admin-token", ""); !strings.Contains(metrics, "\nglimwick_backup_interval_seconds 3600\n") {
		t.Error("the metrics are ", metrics)
	}
	if list := succeed(t, "restore", "--data-dir", dir); !strings.Contains(list, " scheduled\n") || !strings.Contains(list, " before a migration\n") {
		t.Error("the list is ", list)
	}
}

// succeed runs a command, and returns what it printed.
func succeed(t *testing.T, args ...string) string {
	t.Helper()
	var printed strings.Builder
	must.Succeed(t, run(t.Context(), args, kong.Writers(&printed, io.Discard)))
	return printed.String()
}

func eventually(t *testing.T, what string, exists func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !exists(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited a minute for %s", what)
		}
	}
}
