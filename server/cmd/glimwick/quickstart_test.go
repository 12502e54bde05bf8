package main

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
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
