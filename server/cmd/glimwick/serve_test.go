package main

import (
	"context"
	"io"
	"net"
	"net/http"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/alecthomas/kong"
)

// screen hands over each write as it is made.
type screen chan string

func (s screen) Write(text []byte) (int, error) {
	s <- string(text)
	return len(text), nil
}

// serve runs `glimwick serve` on a free port, and returns its banner, its local link and its Ctrl+C.
func serve(t *testing.T, args ...string) (banner, url string, stop func()) {
	t.Helper()
	return startCommand(t, append([]string{"serve", "--addr", "127.0.0.1:0"}, args...)...)
}

func startCommand(t *testing.T, args ...string) (banner, url string, stop func()) {
	t.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	out, ended := make(screen, 1), make(chan error, 1)
	go func() {
		ended <- run(ctx, args, kong.Writers(out, io.Discard))
	}()
	stop = sync.OnceFunc(func() {
		cancel()
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	select {
	case banner = <-out:
		t.Cleanup(stop)
	case err := <-ended:
		t.Fatal(err)
	}
	return banner, regexp.MustCompile(`http\S+`).FindString(banner), stop
}

func fetch(t *testing.T, method, url, token, body string) string {
	t.Helper()
	request, _ := http.NewRequest(method, url, strings.NewReader(body))
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.Status + " " + string(text)
}

func TestThePrintedLinkAndTokenWorkAndTheTokenOutlastsARestart(t *testing.T) {
	t.Chdir(t.TempDir())
	banner, _, stop := serve(t)
	token := regexp.MustCompile(`Token +(\S+) +\(kept in data.admin-token\)`).FindStringSubmatch(banner)
	if token == nil {
		t.Fatal("no token in: ", banner)
	}
	stop()

	banner, url, _ := serve(t, "--tick-rate", "30", "--base-path", "play")
	if got := fetch(t, "GET", url+"api/admin/loop", token[1], ""); !strings.Contains(got, `"budgetMs":33.3`) {
		t.Errorf("got %s", got)
	}
	if !strings.HasSuffix(url, "/play/") || !strings.Contains(banner, url+"admin") {
		t.Errorf("the banner is %s", banner)
	}
}

func TestTheWordListAndTheRoomLimitReachTheRooms(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("words.txt", []byte("\ufeffslug\rmothball\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	banner, url, _ := serve(t, "--word-list", "words.txt", "--max-rooms", "1", "--admin-token", "chosen-by-the-operator")
	if strings.Contains(banner, "chosen-by") {
		t.Error("the operator's own token is printed")
	}
	for _, step := range [][2]string{{`{"title": "Mothball"}`, "400"}, {`{}`, "201"}, {`{}`, "503"}} {
		if got := fetch(t, "POST", url+"api/rooms", "", step[0]); !strings.HasPrefix(got, step[1]) {
			t.Errorf("%s: got %s, want %s", step[0], got, step[1])
		}
	}
}

func TestWhatStopsTheStartIsOneLineThatNamesTheCause(t *testing.T) {
	t.Chdir(t.TempDir())
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	for args, want := range map[string]string{
		"--addr " + taken.Addr().String(): taken.Addr().String() + " is already in use",
		"--word-list absent.txt":          "word list absent.txt: ",
		"--config absent.toml":            "settings file absent.toml: ",
		"--tick-rat 30":                   `did you mean "--tick-rate"`,
	} {
		err := run(t.Context(), strings.Fields("serve "+args))
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%s: got %v, want %q", args, err, want)
		}
	}
}
