//go:build infra

package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"glimwick/server/internal/game"
	"glimwick/server/internal/testkit/testbed"
)

func TestAServerMovesToPostgreSQLAndSaysWhenThatIsDown(t *testing.T) {
	postgres, err := testbed.StartPostgres(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { postgres.Close() })
	round, err := os.ReadFile(fmt.Sprintf("../../internal/service/replay/testdata/rules-%d.replay", game.RulesVersion))
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	id := strings.Repeat("A", 26)
	if err := errors.Join(os.MkdirAll("data/replays", 0o700), os.WriteFile("data/replays/"+id+".replay", round, 0o600)); err != nil {
		t.Fatal(err)
	}
	_, url, stop := serve(t)
	ada := guestOf(t, url)
	host := hostAs(t, ada, "Ada")
	playRound(t, host, 0)
	host.Peer.Leave()
	stop()

	var printed strings.Builder
	if err := run(t.Context(), []string{"copy", "--database-url", postgres.URL}, kong.Writers(&printed, io.Discard)); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(printed.String(), " 1  profiles\n") || !strings.Contains(printed.String(), "  replays\n") {
		t.Errorf("it printed:\n%s", &printed)
	}
	replay := "api/replays/" + id

	const token = "chosen-by-the-operator"
	args := []string{"--database-url", postgres.URL, "--admin-token", token, "--data-dir", "unused"}
	_, url, _ = serve(t, args...)
	ada.URL = strings.TrimSuffix(url, "/")
	host = hostAs(t, ada, "Ada")
	playRound(t, host, 0)
	host.Peer.Leave()
	if got := recordOf(t, ada); got.Rounds != 2 {
		t.Errorf("got %+v", got)
	}
	if _, err := os.Stat("unused"); err == nil {
		t.Error("it made a data folder")
	}
	if err := run(t.Context(), append([]string{"serve", "--addr", "127.0.0.1:0"}, args...)); err == nil || !strings.Contains(err.Error(), "another Glimwick server") {
		t.Errorf("a second server got %v", err)
	}

	expect := func(want string) {
		t.Helper()
		for _, path := range []string{"api/leaderboard", "api/profile", "api/admin/audit", "api/admin/reports", "api/admin/leaderboard", replay, replay + "/file"} {
			if got := fetch(t, "GET", url+path, token, ""); !regexp.MustCompile(want).MatchString(got) {
				t.Errorf("%s: got %.120q, want %s", path, got, want)
			}
		}
	}
	if err := postgres.Stop(); err != nil {
		t.Fatal(err)
	}
	expect("^503.*cannot reach its database")
	if err := postgres.Start(t.Context()); err != nil {
		t.Fatal(err)
	}
	expect("^200")
}
