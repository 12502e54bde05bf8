package webhook

import (
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
	"unicode/utf16"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"glimwick/server/internal/scoresheet"
	"glimwick/server/internal/store"
	"glimwick/server/internal/testkit/logtest"
	"glimwick/server/internal/testkit/must"
)

const (
	secret      = "whsec_YSBrZXkgdGhhdCBvbmx5IHRlc3RzIHVzZQ=="
	privatePath = "/hooks/private-path"
)

// A rig is a database and a clock that stands still until told, which outlast the services that run on them.
type rig struct {
	t       *testing.T
	db      *store.Store
	elapsed atomic.Int64

	log logtest.Buffer
}

func newRig(t *testing.T) *rig {
	t.Parallel()
	r := &rig{t: t}
	r.db = must.Get(store.Open(t.Context(), store.Config{Dir: t.TempDir(), Now: r.now}))
	t.Cleanup(func() {
		must.Get(0, r.db.Close())
		if strings.Contains(r.log.String(), "private-path") {
			t.Errorf("the log has the address: %s", r.log.String())
		}
	})
	return r
}

func (r *rig) now() time.Time { return time.Unix(1e9, r.elapsed.Load()) }

func (r *rig) service(urls ...string) *Service {
	return must.Get(New(r.db, Config{
		URLs: urls, Secret: secret, PublicURL: "https://example.com/", PollEvery: 2 * time.Millisecond, Timeout: time.Minute,
		Log: slog.New(slog.NewTextHandler(&r.log, nil)), Now: r.now,
	}))
}

func (r *rig) run(s *Service) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { s.Run(ctx) })
	stop = func() { cancel(); running.Wait() }
	r.t.Cleanup(stop)
	return stop
}

func (r *rig) finish(kind scoresheet.Kind, id string) {
	sheet := scoresheet.Sheet{Kind: kind, ID: id, Room: "ROOM", Finished: true, Standings: []scoresheet.Standing{{Name: "Ada", Place: 1}}}
	must.Get(r.db.Rooms.SaveRooms(r.t.Context(), nil, store.RoomSheet{Sheet: sheet}))
}

// settled waits until the latest delivery to the first receiver has had so many tries, and the last has its answer.
func (r *rig) settled(s *Service, tries int) store.Delivery {
	r.t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		d := must.Get(s.Statuses(r.t.Context(), 1))[0].Deliveries[0]
		held := d.DueAt == r.now().Add(s.config.Timeout+settleTimeout).UnixMilli()
		if d.Tries == tries && !held {
			return d
		}
	}
	r.t.Fatalf("try %d never ended", tries)
	return store.Delivery{}
}

type request struct {
	header http.Header
	body   []byte
}

// receiver answers with a handler, or else with 200.
func (r *rig) receiver(answer http.HandlerFunc) (url string, requests chan request) {
	requests = make(chan request, 100)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, got *http.Request) {
		requests <- request{got.Header, must.Get(io.ReadAll(got.Body))}
		if answer != nil {
			answer(w, got)
		}
	}))
	r.t.Cleanup(server.Close)
	return server.URL + privatePath, requests
}

func hang(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

func TestEachTopicArrivesSignedAtWhoeverWantsIt(t *testing.T) {
	r := newRig(t)
	all, requests := r.receiver(nil)
	cups, chat := r.receiver(nil)
	s := r.service(all, cups+"#plain+cup")
	r.run(s)
	for _, step := range []struct {
		cause func()
		want  string
	}{
		{func() { r.finish(scoresheet.Round, "R") }, `{"type":"round.finished","timestamp":"2001-09-09T01:46:40Z","data":{"version":1,"kind":"round"`},
		{func() { r.finish(scoresheet.Tournament, "T") }, `"room":"ROOM","url":"https://example.com/t/T"`},
		{func() { r.finish(scoresheet.Cup, "C") }, `"cup.finished"`},
		{func() {
			must.Get(0, r.db.Moderation.AddReports(t.Context(), []store.Report{{From: "Ada", About: "Pest", Address: "192.0.2.1", Said: "rude"}}))
		}, `"data":{"id":1,"room":"","from":"Ada","about":"Pest","reason":"","url":"https://example.com/admin"}`},
		{func() { must.Get(s.Test(t.Context(), s.senders[0].ID)) }, `"type":"test"`},
	} {
		step.cause()
		got := <-requests
		if err := must.Get(standardwebhooks.NewWebhook(secret)).VerifyIgnoringTimestamp(got.body, got.header); err != nil || !strings.Contains(string(got.body), step.want) {
			t.Errorf("got %s, whose signature gives %v; want %s", got.body, err, step.want)
		}
	}
	if got := string((<-chat).body); !strings.Contains(got, `"content":"A cup has finished\n(1) Ada, 0\nhttps://example.com/cup/C"`) || len(chat) > 0 {
		t.Errorf("the chat got %s and %d more", got, len(chat))
	}
}

func TestAFailureIsTriedAgainUnderOneIDLaterEachTimeAndAtLastGivenUp(t *testing.T) {
	r := newRig(t)
	url, requests := r.receiver(func(w http.ResponseWriter, got *http.Request) { http.Error(w, got.URL.Path, http.StatusBadGateway) })
	s := r.service(url)
	r.finish(scoresheet.Round, "R")
	r.run(s)
	var waited time.Duration
	for try := 1; try <= len(backOff); try++ {
		d, got := r.settled(s, try), <-requests
		wait := time.UnixMilli(d.DueAt).Sub(r.now())
		if got.header.Get("Webhook-Id") != d.ID || d.Answer != "502 Bad Gateway" || wait < waited || wait == 0 || try == 1 && wait > 5*time.Second {
			t.Fatalf("try %d had %v, and left %+v to wait %v", try, got.header, d, wait)
		}
		waited = wait
		r.elapsed.Add(int64(wait))
	}
	if d := r.settled(s, len(backOff)+1); d.State != store.GivenUp || s.Stats().GivenUp != 1 {
		t.Errorf("it ended as %+v, with %+v", d, s.Stats())
	}
}

func TestAnEndThatWasTakenBackIsNotAnnouncedAndTheNextOneIs(t *testing.T) {
	r := newRig(t)
	url, requests := r.receiver(nil)
	s := r.service(url)
	r.finish(scoresheet.Cup, "C")
	must.Get(r.db.Rooms.SaveRooms(t.Context(), nil, store.RoomSheet{Sheet: scoresheet.Sheet{Kind: scoresheet.Cup, ID: "C"}}))
	r.run(s)
	if d := r.settled(s, 1); d.State != store.GivenUp || len(requests) > 0 {
		t.Fatalf("with no champion, it ended as %+v", d)
	}
	r.finish(scoresheet.Cup, "C")
	if got := string((<-requests).body); !strings.Contains(got, `"finished":true`) {
		t.Errorf("got %s", got)
	}
}

func TestWhatIsNoAcceptanceIsExplainedWithoutTheAddress(t *testing.T) {
	r := newRig(t)
	elsewhere, followed := r.receiver(nil)
	redirect, _ := r.receiver(http.RedirectHandler(elsewhere, http.StatusTemporaryRedirect).ServeHTTP)
	echo, _ := r.receiver(func(w http.ResponseWriter, _ *http.Request) {
		conn, _, _ := http.NewResponseController(w).Hijack()
		_, _ = io.WriteString(conn, "POST "+privatePath+" HTTP/1.1\r\n\r\n")
		_ = conn.Close()
	})
	silent, _ := r.receiver(hang)
	untrusted := httptest.NewUnstartedServer(nil)
	untrusted.Config.ErrorLog = slog.NewLogLogger(slog.DiscardHandler, slog.LevelInfo)
	untrusted.StartTLS()
	defer untrusted.Close()
	for url, want := range map[string]string{redirect: "no redirect is followed", echo: "no valid HTTP", silent: "in time", untrusted.URL + privatePath: "not trusted"} {
		s := r.service(url)
		if url == silent {
			s.config.Timeout = 200 * time.Millisecond
		}
		must.Get(s.Test(t.Context(), s.senders[0].ID))
		stop := r.run(s)
		d := r.settled(s, 1)
		stop()
		if shown := must.Get(json.Marshal(must.Get(s.Statuses(t.Context(), 1)))); d.State != store.Waiting || !strings.Contains(d.Answer, want) || strings.Contains(string(shown), "private") {
			t.Errorf("the panel has %s, want %q", shown, want)
		}
	}
	if len(followed) > 0 {
		t.Error("a redirect was followed")
	}
}

func TestAReceiverThatHangsDelaysNoOtherAndLosesNothingAtAStop(t *testing.T) {
	r := newRig(t)
	var mended atomic.Bool
	stuck, stuckRequests := r.receiver(func(w http.ResponseWriter, got *http.Request) {
		if !mended.Load() {
			hang(w, got)
		}
	})
	sound, requests := r.receiver(nil)
	stop := r.run(r.service(stuck, sound))
	r.finish(scoresheet.Round, "first")
	first := <-stuckRequests
	r.finish(scoresheet.Round, "second")
	<-requests
	<-requests
	stop()

	mended.Store(true)
	r.run(r.service(stuck, sound))
	one, other := (<-stuckRequests).header.Get("Webhook-Id"), (<-stuckRequests).header.Get("Webhook-Id")
	if id := first.header.Get("Webhook-Id"); (one == id) == (other == id) {
		t.Errorf("after %s came %s and %s", id, one, other)
	}
}

func TestInAChatNobodysWordsMentionLinkOrFormat(t *testing.T) {
	for _, typed := range []string{"@everyone", "<!channel>", "<@U1|x>", "[a](http://b)", "evil.example", "evil。example", "#general", ":smile:", "*a* _b_ `c`", "a\n> b", "&lt;", strings.Repeat("🏮", 999)} {
		sheet := scoresheet.Sheet{Kind: scoresheet.Round, Title: typed, Game: &scoresheet.Game{Name: scoresheet.Label{Text: typed}}}
		for range 32 {
			sheet.Standings = append(sheet.Standings, scoresheet.Standing{Name: typed})
		}
		for lines, breaks := range map[string]int{plainSheet(Finished{Sheet: sheet}): plainLines + 1, plainReport(Reported{From: typed, About: typed, Reason: typed}): 0} {
			if strings.ContainsAny(strings.ReplaceAll(lines, ": ", ""), "@<>&#[]:/.。*_`|") || strings.Count(lines, "\n") != breaks || len(utf16.Encode([]rune(lines))) > 1800 {
				t.Errorf("%.20q gave %q", typed, lines)
			}
		}
	}
	if got := string(must.Get(json.Marshal(chatMessageOf("a")))); got != `{"content":"a","allowed_mentions":{"parse":[]},"text":"a","mrkdwn":false}` {
		t.Errorf("got %s", got)
	}
}

func TestABadSettingIsNamedAndNotQuoted(t *testing.T) {
	r, url := newRig(t), "http://127.0.0.1:1"+privatePath
	for want, config := range map[string]Config{
		"address 2 of webhook-url cannot be used: it is given twice": {URLs: []string{url, url + "#plain"}},
		"it may have plain":        {URLs: []string{url + "#plane"}},
		"no http or https URL":     {URLs: []string{"http://[" + privatePath}},
		"may have 16 at most":      {URLs: make([]string, 17)},
		"webhook-secret cannot be": {Secret: "private!"},
	} {
		config.Log = slog.New(slog.DiscardHandler)
		if _, err := New(r.db, config); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "private") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
