//go:build infra

package main

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"testing"

	"github.com/alecthomas/kong"

	"glimwick/server/internal/testkit/child"
	"glimwick/server/internal/testkit/client"
	"glimwick/server/internal/testkit/must"
	"glimwick/server/internal/testkit/released"
	"glimwick/server/internal/testkit/testbed"
	"glimwick/shared/protocol"
)

func emptyPostgres(t *testing.T) (url string) {
	t.Helper()
	postgres, err := testbed.StartPostgres(t.Context())
	must.Succeed(t, err)
	t.Cleanup(func() { postgres.Close() })
	return postgres.URL
}

func TestTheReleasesDataOpensWholeAfterACopyToPostgreSQL(t *testing.T) {
	t.Parallel()
	database := emptyPostgres(t)
	dir, movedMs := released.Install(t)
	args := []string{"--config", filepath.Join(dir, released.SettingsFile), "--database-url", database}
	must.Succeed(t, run(t.Context(), append([]string{"copy"}, args...), kong.Writers(io.Discard, io.Discard)))
	must.Succeed(t, os.RemoveAll(filepath.Join(dir, "data")))
	_, url, _ := serve(t, args...)
	upgrade{released.Read(t), url, movedMs}.checkAll(t)
}

// releasedBinary builds the release's server out of the repository's history, unless bin has it already.
// It is built without its pages, which no test here asks for.
func releasedBinary(t *testing.T) string {
	t.Helper()
	root, err := filepath.Abs("../../..")
	must.Succeed(t, err)
	binary := filepath.Join(root, "bin", "glimwick-"+released.Commit)
	if _, err := os.Stat(binary); err == nil {
		return binary
	}
	output := func(dir string, args ...string) []byte {
		var complaint bytes.Buffer
		command := exec.CommandContext(t.Context(), args[0], args[1:]...)
		command.Dir, command.Env, command.Stderr = dir, append(os.Environ(), "CGO_ENABLED=0"), &complaint
		out, err := command.Output()
		if err != nil {
			t.Fatalf("building the release, which takes a clone with its history: %q: %v\n%s", args, err, &complaint)
		}
		return out
	}
	archive, source := output(root, "git", "archive", "--format=zip", released.Commit), t.TempDir()
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	must.Succeed(t, err)
	must.Succeed(t, os.CopyFS(source, files))
	output(source, "go", "build", "-trimpath", "-buildvcs=false", "-ldflags", "-X main.version="+released.Commit, "-o", binary, "./server/cmd/glimwick")
	return binary
}

// serveRelease starts the release in a process of its own, and returns its link and its SIGTERM.
func serveRelease(t *testing.T, binary string, args []string) (url string, stop func()) {
	t.Helper()
	process := exec.Command(binary, append([]string{"serve"}, args...)...)
	process.Stderr = t.Output()
	url, err := child.Start(process)
	must.Succeed(t, err)
	stop = sync.OnceFunc(func() {
		if err := errors.Join(process.Process.Signal(syscall.SIGTERM), process.Wait()); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(stop)
	return url, stop
}

func TestTheReleaseIsUpgradedInMidRound(t *testing.T) {
	t.Parallel()
	binary := releasedBinary(t)
	t.Run("on SQLite", func(t *testing.T) {
		t.Parallel()
		upgradeInMidRound(t, binary, "--data-dir", t.TempDir())
	})
	t.Run("on PostgreSQL", func(t *testing.T) {
		t.Parallel()
		upgradeInMidRound(t, binary, "--database-url", emptyPostgres(t))
	})
}

func upgradeInMidRound(t *testing.T, binary string, storage ...string) {
	dir, _ := released.Install(t)
	args := append([]string{"--config", filepath.Join(dir, released.SettingsFile)}, storage...)
	url, stop := serveRelease(t, binary, args)
	u := upgrade{Manifest: released.Read(t), url: url}
	var room struct{ Code string }
	settings := `{"roundSeconds": 30, "mode": "teams", "bots": 4, "speed": 150, "density": 300, "rules": "clock,king-of-the-beacon"}`
	must.Succeed(t, json.Unmarshal(u.request(t, "Ada", "POST", "api/rooms", settings), &room))
	ada, bo := u.join(t, u.People["Ada"], protocol.Hello{Code: room.Code}), u.join(t, u.People["Bo"], protocol.Hello{Code: room.Code})
	must.Succeed(t, ada.Say("/start"))
	must.Succeed(t, released.ReadUntil(func() bool {
		sync := released.Last[*protocol.Sync](ada.Messages)
		return sync != nil && slices.ContainsFunc(sync.Scores, func(s protocol.Score) bool { return s.Score > 0 })
	}, ada, bo))

	// The host pauses, so that what she was shown last is exactly what the release saves.
	must.Succeed(t, ada.Say("/pause"))
	must.Succeed(t, released.ReadUntil(func() bool { return released.Last[*protocol.Frame](ada.Messages).Phase == protocol.PhasePaused }, ada, bo))
	resume := func(name string, old *released.Visit) *released.Visit {
		return u.join(t, u.People[name], protocol.Hello{Code: room.Code, Token: released.Last[*protocol.Welcome](old.Messages).Token})
	}
	ada = resume("Ada", ada)
	must.Succeed(t, ada.ReadScores())
	shown := slices.Concat(ada.Received...)
	stop()
	goodbye, _ := errors.AsType[*client.GoodbyeError](released.ReadUntil(func() bool { return false }, ada))
	if goodbye == nil || goodbye.Reason != protocol.ReasonStopping {
		t.Fatalf("the release left with %v", goodbye)
	}

	_, u.url, _ = serve(t, args...)
	bo, ada = resume("Bo", bo), resume("Ada", ada)
	sameRoom(t, shown, ada)
	must.Succeed(t, ada.Say("/resume"))
	if results := u.playToResults(t, ada, bo); len(results.Standings) != 4 || slices.Max(results.Teams) == 0 {
		t.Errorf("the round ended with %+v", results)
	}
}
