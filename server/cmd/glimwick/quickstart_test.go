package main

import (
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"glimwick/server/internal/store"
)

func TestWithNoArgumentsItServesAndASecondStartPrintsTheFirstsLink(t *testing.T) {
	home := t.TempDir()
	t.Chdir(home)
	t.Setenv("HOME", home)
	t.Setenv("XDG_DATA_HOME", "")
	t.Setenv("GLIMWICK_ADDR", "127.0.0.1:0")
	t.Setenv("GLIMWICK_BASE_PATH", "play")
	banner, url, _ := startCommand(t)
	if got := fetch(t, "GET", url+"readyz", "", ""); !strings.HasPrefix(got, "200") || !strings.HasSuffix(url, "/play/") {
		t.Errorf("%s answers %s", url, got)
	}
	if _, err := os.Stat("data"); err == nil || !strings.Contains(banner, "kept in "+home) {
		t.Errorf("the home folder has a folder called data, or the banner does not say where it is:\n%s", banner)
	}

	var second strings.Builder
	if err := run(t.Context(), nil, kong.Writers(&second, io.Discard)); err != nil || !strings.Contains(second.String(), url) {
		t.Errorf("the second start printed %q, with error %v", &second, err)
	}
}

func TestDataStaysInTheWorkingFolderUnlessThatIsNoPlaceForIt(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_DATA_HOME", "")
	expect := func(working string, here bool) {
		t.Helper()
		if err := os.MkdirAll(working, 0o700); err != nil {
			t.Fatal(err)
		}
		t.Chdir(working)
		if got := desktopDataDir("data"); (got == "data") != here || !here && !strings.HasPrefix(got, home) {
			t.Errorf("in %s, the data goes to %s", working, got)
		}
	}
	expect(filepath.Join(home, "games"), true)
	if err := os.Remove(filepath.Join(home, "games")); err != nil { // so that not even root can write there
		t.Fatal(err)
	}
	if got := desktopDataDir("data"); !strings.HasPrefix(got, home) {
		t.Errorf("in a folder that cannot be written, the data goes to %s", got)
	}
	expect(filepath.Join(home, "Temp1_glimwick.zip", "glimwick"), false)
	expect(home, false)
	if err := os.MkdirAll(filepath.Join("data", store.FileName), 0o700); err != nil {
		t.Fatal(err)
	}
	expect(home, true)
}

func TestATakenPortIsPassedOver(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	if got := freeAddr(taken.Addr().String()); got == taken.Addr().String() || !strings.HasPrefix(got, "127.0.0.1:") {
		t.Errorf("got %s", got)
	}
}

func TestHelpIsACommandAndAFlag(t *testing.T) {
	for args, want := range map[string]string{"help": "loadtest", "--help": "loadtest", "help serve": "--tick-rate"} {
		var out strings.Builder
		func() {
			defer func() { _ = recover() }() // kong would go on after an exit that returns
			_ = run(t.Context(), strings.Fields(args), kong.Writers(&out, io.Discard), kong.Exit(func(code int) { panic(code) }))
		}()
		if !strings.Contains(out.String(), want) {
			t.Errorf("%s printed %q", args, &out)
		}
	}
}
