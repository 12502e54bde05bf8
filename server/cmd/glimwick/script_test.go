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

// countingMode ends after a second, and its reason tells what the round was given.
const countingMode = `game.mode{columns = {{id = "n"}}, options = {{id = "crop", min = 1, max = 9, default = 5}}}
on("round.start", function() timer.after("end", 1) end)
on("timer", function()
	print(game.random_spot())
	local reason = ("%d players, %d s, crop %d."):format(#game.players(), game.round().seconds, game.option("crop"))
	game.finish{winners = game.players()[1], reason = reason}
end)`

func TestEachFlagOfScriptCheckReachesTheRound(t *testing.T) {
	dir := t.TempDir()
	path, recorded := filepath.Join(dir, "mine.lua"), filepath.Join(dir, "mine.replay")
	writeScript(t, path, countingMode)
	output := func(args ...string) string {
		out := &bytes.Buffer{}
		if err := run(t.Context(), args, kong.Writers(out, out)); err != nil {
			return err.Error()
		}
		return out.String()
	}
	check := func(flags string) string {
		return output(append([]string{"script", "check", path}, strings.Fields(flags)...)...)
	}
	for flags, want := range map[string]string{
		"--players 3 --seconds 40 --set crop=2": "Lantern 1 won. 3 players, 40 s, crop 2.",
		"--players 0":                           "from 1 to 32",
		"--seconds 5":                           "from 30 to 600",
		"--set crop=10":                         "from 1 to 9",
		"--set bots=2":                          "as --players",
		"--set game=snuffers":                   "mine is the mode",
	} {
		if got := check(flags); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", flags, got, want)
		}
	}
	if got := output("script", "check", path, "--seed", "2", "--replay", recorded); got != check("--seed 2") || got == check("--seed 3") {
		t.Errorf("the seed does not decide this round:\n%s", got)
	}
	if got := output("replay", "verify", recorded); !strings.Contains(got, "hashes agree") {
		t.Errorf("of the replay: %s", got)
	}
	translations := filepath.Join(dir, "mine.translations.lua")
	writeScript(t, translations, `game.translate("de", {mine = "Meins", n = "n", crop = "Ernte"})`)
	if got := output("script", "check", translations, "--players", "1"); !strings.Contains(got, "mine.lua is fine") {
		t.Errorf("of the translations: %s", got)
	}
}

func TestAModeAndItsOptionAreChosenAsARoomIsCreated(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeScript(t, filepath.Join(dir, "mine.lua"), countingMode+`
		on("round.start", function() game.say("crop " .. game.option("crop")) end)`)
	_, url, _ := serve(t, "--data-dir", t.TempDir(), "--scripts", dir)
	if got := fetch(t, "POST", url+"api/rooms", "", `{"game": "mine", "crop": 10}`); !strings.HasPrefix(got, "400") || !strings.Contains(got, "from 1 to 9") {
		t.Errorf("an option out of range got %s", got)
	}
	var made struct{ Code string }
	created := fetch(t, "POST", url+"api/rooms", "", `{"crop": 7, "game": "mine"}`)
	if err := json.Unmarshal([]byte(strings.TrimPrefix(created, "201 Created ")), &made); err != nil {
		t.Fatal(created)
	}
	host, err := client.Server{URL: strings.TrimSuffix(url, "/")}.Join(t.Context(), protocol.Hello{Name: "Fern", Code: made.Code})
	if err == nil {
		err = host.Command("start", 0, "")
	}
	byScript := func(c protocol.Chat) bool { return c.Kind == protocol.ChatRule }
	for err == nil && !slices.ContainsFunc(host.Chat, byScript) {
		err = host.Read()
	}
	if err != nil {
		t.Fatal(err)
	}
	if said := host.Chat[slices.IndexFunc(host.Chat, byScript)].Text; said != "crop 7" {
		t.Errorf("the mode said %q", said)
	}
}
