package main

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/alecthomas/kong"

	"glimwick/server/internal/testkit/client"
	"glimwick/shared/protocol"
)

func writeScript(t *testing.T, path, source string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestABuiltInScriptCanBeShownAndCheckedAndAnErrorNamesItsLine(t *testing.T) {
	path, out := filepath.Join(t.TempDir(), "mine.lua"), &bytes.Buffer{}
	script := func(args ...string) error {
		out.Reset()
		return run(t.Context(), append([]string{"script"}, args...), kong.Writers(out, out))
	}
	if err := script("show", "gold-rush"); err != nil {
		t.Fatal(err)
	}
	writeScript(t, path, out.String())
	if err := script("check", path); err != nil || !strings.Contains(out.String(), `is fine: "Gold Rush"`) {
		t.Errorf("got %v, after:\n%s", err, out)
	}
	writeScript(t, path, "on('pulse', function()\n  oops()\nend)")
	if err := script("check", path); err == nil || !strings.HasPrefix(err.Error(), path+":2: ") {
		t.Errorf("got %v", err)
	}
}

func TestAFilePutInTheFolderIsOfferedRunsAndReportsItsFailure(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	_, url, _ := serve(t, "--data-dir", t.TempDir(), "--admin-token", "secret", "--scripts", dir)
	writeScript(t, filepath.Join(dir, "mine.lua"), "on('round.start', function() game.say('hello') end)\ncommand('boom', '', function() error('bang') end)")
	for !strings.Contains(fetch(t, "GET", url+"api/admin/scripts", "secret", ""), "mine.lua") {
		time.Sleep(20 * time.Millisecond)
	}
	var made struct{ Code string }
	created := fetch(t, "POST", url+"api/rooms", "", `{"rules": ["mine"], "bots": 0}`)
	if err := json.Unmarshal([]byte(strings.TrimPrefix(created, "201 Created ")), &made); err != nil {
		t.Fatal(err)
	}
	host, err := client.Server{URL: strings.TrimSuffix(url, "/")}.Join(t.Context(), protocol.Hello{Name: "Fern", Code: made.Code})
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range [][2]string{{"start", "hello"}, {"boom", "mine.lua:2: bang"}} {
		err := host.Command(step[0], 0, "")
		for err == nil && !slices.ContainsFunc(host.Chat, func(c protocol.Chat) bool { return strings.Contains(c.Text, step[1]) }) {
			err = host.Read()
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if got := fetch(t, "GET", url+"api/admin/scripts", "secret", ""); !strings.Contains(got, `"lastFailure":{"file":"mine.lua","line":2,"message":"bang"`) {
		t.Errorf("the admin API says %s", got)
	}
	if got := fetch(t, "POST", url+"api/rooms", "", `{"rules": "mien"}`); !strings.Contains(got, "the nearest is mine") {
		t.Errorf("a misspelt rule got %s", got)
	}
}
