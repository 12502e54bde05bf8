package main

import (
	"io"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func TestDoctorTakesServesSettingsAndFailsOnlyIfSomethingIsBroken(t *testing.T) {
	t.Chdir(t.TempDir())
	doctor := func(args ...string) (string, error) {
		var out strings.Builder
		err := run(t.Context(), append([]string{"doctor"}, args...), kong.Writers(&out, io.Discard))
		return out.String(), err
	}
	t.Setenv("GLIMWICK_ADDR", "127.0.0.1:0")
	if report, err := doctor(); err != nil || !strings.Contains(report, "0 broken") {
		t.Errorf("before the first start it failed with %v:\n%s", err, report)
	}

	_, link, _ := serve(t)
	running, _ := url.Parse(link)
	t.Setenv("GLIMWICK_ADDR", running.Host)
	t.Setenv("GLIMWICK_BOTS", "many")
	t.Setenv("GLIMWICK_TICK_RAT", "30")
	report, err := doctor("--public-url", "http://ada:hunter2@127.0.0.1/", "--admin-token", "hunter2")
	for _, line := range []string{"FAIL +settings +--public-url cannot be", "FAIL +settings +GLIMWICK_BOTS cannot be", "warn +settings +GLIMWICK_TICK_RAT",
		"ok +database", "ok +port +Glimwick is running", "skip +address"} {
		if !regexp.MustCompile("(?m)^" + line).MatchString(report) {
			t.Errorf("no line is %q in:\n%s", line, report)
		}
	}
	if err == nil || !strings.Contains(err.Error(), "2 broken") || strings.Contains(report, "hunter2") {
		t.Errorf("it ended with %v, after:\n%s", err, report)
	}
}
