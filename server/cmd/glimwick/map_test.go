package main

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"glimwick/server/internal/service/playtest"
	"glimwick/server/internal/testkit/maptest"
)

func TestAMapCanBeShownAndCheckedAndOnlyAFaultFails(t *testing.T) {
	path, out := filepath.Join(t.TempDir(), "mine.txt"), &bytes.Buffer{}
	command := func(args ...string) error {
		out.Reset()
		return run(t.Context(), append([]string{"map"}, args...), kong.Writers(out, out))
	}
	if err := command("show", "lily-pad"); err == nil || !strings.Contains(err.Error(), "lily-pond") {
		t.Errorf("an unknown id: %v", err)
	}
	if err := command("show", "lily-pond"); err != nil {
		t.Fatal(err)
	}
	pond := out.String()

	// One round leaves most of this unvisited, which is a warning.
	writeScript(t, path, maptest.Hard()["corridor"].String())
	var report playtest.Report
	if err := command("check", path, "--json", "--rounds", "1"); err != nil || json.Unmarshal(out.Bytes(), &report) != nil || report.Width != 64 || report.Passed {
		t.Errorf("got %v, after:\n%s", err, out)
	}
	if err := command("check", path, "--rounds", "1"); err != nil || !strings.Contains(out.String(), " 64  ####") || !strings.Contains(out.String(), "warning") {
		t.Errorf("got %v, after:\n%s", err, out)
	}
	writeScript(t, path, strings.Replace(pond, "#S", "#?", 1))
	if err := command("check", path); err == nil || !strings.HasPrefix(err.Error(), path+`:5:2: "?" is not a sign`) {
		t.Errorf("a bad map: %v", err)
	}
}
