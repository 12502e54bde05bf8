package httpd_test

import (
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"glimwick/server/internal/app"
	"glimwick/server/internal/engine/transport"
	"glimwick/server/internal/testkit/httpdtest"
	"glimwick/server/internal/testkit/logtest"
	"glimwick/shared/protocol"
)

const adminToken = "the-admin-token"

var (
	asAdmin  = []string{"Authorization", "Bearer " + adminToken}
	loopback = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}
)

// from is the header by which a test that trusts loopback speaks as a proxy for an address.
func from(address string) []string { return []string{"X-Forwarded-For", address} }

var bundle = fstest.MapFS{
	"index.html": {Data: []byte(`<base href="/"><meta name="glimwick-build" content="">` +
		`<meta name="glimwick-public-url" content=""><!--preview--><div id="app">`)},
	"assets/app-1a2b.js":    {Data: []byte("plain")},
	"assets/app-1a2b.js.br": {Data: []byte("brotli")},
	"assets/app-1a2b.js.gz": {Data: []byte("gzip")},
	"favicon.svg":           {Data: []byte("<svg/>")},
	".keep":                 {},
}

// rig is a real server whose limits and caches run on a clock that stands still until told.
type rig struct {
	*httpdtest.Server
	t       *testing.T
	elapsed atomic.Int64

	log logtest.Buffer
}

func start(t *testing.T, config app.Config) *rig {
	t.Helper()
	r := &rig{t: t}
	if config.Bundle == nil {
		config.Bundle = bundle
	}
	config.HTTP.AdminToken = adminToken
	config.Log = slog.New(slog.NewTextHandler(&r.log, nil))
	config.Now = func() time.Time { return time.Unix(1e9, r.elapsed.Load()) }
	r.Server = httpdtest.Start(t, config)
	return r
}

func (r *rig) advance(d time.Duration) { r.elapsed.Add(int64(d)) }

// logged counts the times that text is in the log.
func (r *rig) logged(text string) int {
	return strings.Count(r.log.String(), text)
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never: ", what)
		}
	}
}

func headerOf(pairs []string) http.Header {
	header := http.Header{}
	for i := 0; i < len(pairs); i += 2 {
		header.Set(pairs[i], pairs[i+1])
	}
	return header
}

type reply struct {
	status int
	header http.Header
	body   string
}

// plainTransport follows no redirect and unpacks nothing.
var plainTransport = &http.Transport{DisableCompression: true}

// do makes a request with headers given as name, value, name, value.
func (r *rig) do(method, path, body string, headers ...string) reply {
	r.t.Helper()
	request, err := http.NewRequest(method, r.URL+path, strings.NewReader(body))
	if err != nil {
		r.t.Fatal(err)
	}
	request.Header = headerOf(headers)
	request.Host = request.Header.Get("Host")
	response, err := plainTransport.RoundTrip(request)
	if err != nil {
		r.t.Fatal(err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		r.t.Fatal(err)
	}
	checkAgainstOpenAPI(r.t, request, response, text)
	return reply{response.StatusCode, response.Header, string(text)}
}

func (r *rig) get(path string, headers ...string) reply {
	r.t.Helper()
	return r.do(http.MethodGet, path, "", headers...)
}

// expect fails the test unless the reply has the status, and each text in its body.
func (got reply) expect(t *testing.T, status int, texts ...string) reply {
	t.Helper()
	if got.status != status {
		t.Fatalf("status %d, want %d: %s", got.status, status, got.body)
	}
	for _, text := range texts {
		if !strings.Contains(got.body, text) {
			t.Fatalf("no %s in: %s", text, got.body)
		}
	}
	return got
}

func decode[T any](t *testing.T, got reply) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(got.body), &value); err != nil {
		t.Fatalf("%v in: %s", err, got.body)
	}
	return value
}

// create returns the code of a new room.
func (r *rig) create(settings string, headers ...string) string {
	r.t.Helper()
	created := r.do(http.MethodPost, "/api/rooms", settings, headers...).expect(r.t, http.StatusCreated)
	return decode[struct{ Code string }](r.t, created).Code
}

// visit is a connection and the answer to its hello, which is one of welcome and goodbye.
type visit struct {
	peer    *transport.Peer
	welcome *protocol.Welcome
	goodbye *protocol.Goodbye
}

func (r *rig) join(hello protocol.Hello, headers ...string) visit {
	r.t.Helper()
	v, err := r.tryJoin(r.URL+"/ws", hello, headers...)
	if err != nil {
		r.t.Fatal(err)
	}
	return v
}

// tryJoin is safe from any goroutine.
func (r *rig) tryJoin(url string, hello protocol.Hello, headers ...string) (v visit, err error) {
	if v.peer, err = transport.Dial(r.t.Context(), url, headerOf(headers)); err != nil {
		return v, err
	}
	r.t.Cleanup(v.peer.Leave)
	hello.Version = protocol.Version
	if hello.Name == "" {
		hello.Name = "Wick"
	}
	if err = v.peer.Send(protocol.Encode(&hello)); err == nil {
		err = v.await()
	}
	if v.goodbye != nil {
		v.peer.Leave()
	}
	return v, err
}

// await reads up to the next welcome or goodbye.
func (v *visit) await() error {
	for {
		data, err := v.peer.Receive()
		if err != nil {
			return err
		}
		messages, err := (&protocol.Reader{Strict: true}).ReadServer(data, nil)
		for _, message := range messages {
			switch m := message.(type) {
			case *protocol.Welcome:
				v.welcome = m
				return nil
			case *protocol.Goodbye:
				v.goodbye = m
				return nil
			}
		}
		if err != nil {
			return err
		}
	}
}

func (v visit) admitted(t *testing.T) visit {
	t.Helper()
	if v.welcome == nil {
		t.Fatalf("refused: %+v", v.goodbye)
	}
	return v
}

func (v visit) refused(t *testing.T, reason protocol.Reason) {
	t.Helper()
	if v.goodbye == nil || v.goodbye.Reason != reason {
		t.Fatalf("got goodbye %+v, want reason %v", v.goodbye, reason)
	}
}
