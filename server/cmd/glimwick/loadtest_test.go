package main

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func loadtest(t *testing.T, args ...string) (stdout []byte, err error) {
	var out bytes.Buffer
	err = run(t.Context(), append([]string{"loadtest", "--rooms", "1", "--players", "3", "--duration", "2s"}, args...), kong.Writers(&out, io.Discard))
	return out.Bytes(), err
}

func TestLoadtestStopsByItselfAndPrintsOneObject(t *testing.T) {
	t.Parallel()
	_, url, _ := serve(t, "--data-dir", t.TempDir(), "--admin-token", "a-long-admin-token", "--base-path", "/play/")
	out, err := loadtest(t, "--url", url, "--admin-token", "a-long-admin-token", "--json")
	if err != nil {
		t.Fatal(err)
	}
	var report map[string]any
	if err := json.Unmarshal(out, &report); err != nil {
		t.Fatalf("%v in %s", err, out)
	}
	if hz, _ := report["receivedHz"].(float64); hz == 0 || report["players"] != 3.0 || report["errors"] != 0.0 || report["server"] == nil {
		t.Errorf("got %s", out)
	}
}

func TestLoadtestSaysWhatIsWrong(t *testing.T) {
	_, url, _ := serve(t, "--data-dir", t.TempDir())
	other := httptest.NewServer(http.NotFoundHandler())
	defer other.Close()
	hangsUp := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer hangsUp.Close()

	for want, args := range map[string][]string{
		"--url: \"ftp://x\" is not a URL":        {"--url", "ftp://x"},
		"--players must be from 1 to 32, not 33": {"--url", url, "--players", "33"},
		"--duration must be 1s or more":          {"--url", url, "--duration", "0s"},
		"no server answers at " + hangsUp.URL:    {"--url", hangsUp.URL},
		"Is this a Glimwick server?":             {"--url", other.URL},
		"needs the admin token":                  {"--url", url, "--admin-token", "a-wrong-token"},
	} {
		if out, err := loadtest(t, args...); err == nil || !strings.Contains(err.Error(), want) || len(out) > 0 {
			t.Errorf("%v: got %v, want %q", args, err, want)
		}
	}
}
