package httpd_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/app"
	"glimwick/server/internal/engine"
	"glimwick/server/internal/engine/admission"
	"glimwick/server/internal/engine/loop"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/testkit/httpdtest"
)

// Whatever Go's own parser lets through is the sender's mistake at worst, and never the server's.
func FuzzRequests(f *testing.F) {
	for _, seed := range [][3]string{
		{"POST /api/rooms", "", `{"title": "Friday", "mode": "teams", "seats": 8, "public": true, "rules": ["gold-rush"], "password": "x"}`},
		{"PATCH /api/profile", "Cookie: glimwick_profile=1.ABCDEFGHIJKLMNOPQRSTUVWXYZ", `{"look": 0}`},
		{"POST /api/profile/recover", "Origin: https://example.com\nX-Forwarded-Host: example.com", `{"code": "abcd-efgh 1234"}`},
		{"GET /api/leaderboard?period=week", "X-Forwarded-For: [::1], 192.0.2.7\nX-Forwarded-Proto: https", ""},
		{"GET /play/r/CDF%20347?x", "If-None-Match: \"a\"", ""},
		{"GET /assets/app-1a2b.js", "Accept-Encoding: gzip;q=0, br\nRange: bytes=1-", ""},
		{"GET /api/replays/ABCDEFGHIJKLMNOPQRSTUVWXYZ/file", "", ""},
		{"GET /ws", "Upgrade: websocket\nConnection: upgrade\nOrigin: http://EXAMPLE.com:80", ""},
		{"POST /api/admin-session", "", `{"token": "x"}`},
		{"POST /api/admin/bans", "", `{"address": "2001:db8::/48", "profile": "", "minutes": 5, "reason": "a", "name": "b"}`},
		{"POST /api/admin/announcements", "", `{"text": "soon"}`},
		{"POST /api/admin/rooms/CDF347/players/1/kick", "", ""},
		{"POST /api/admin/reports/1/resolve", "", ""},
		{"GET /api/admin/reports?state=resolved&before=9", "", ""},
		{"GET /api/admin/history?last=3&after=1", "", ""},
		{"GET /api/admin/loop?last=3", "", ""},
		{"DELETE /api/admin/leaderboard/someone", "", ""},
	} {
		f.Add(seed[0], seed[1], seed[2], strings.Contains(seed[0], "/admin/"))
	}
	// This clock runs fast enough that no limit on rates is in the way.
	began := time.Now()
	s := httpdtest.Start(f, app.Config{
		Bundle: bundle,
		HTTP:   httpd.Config{BasePath: "/play/", AdminToken: adminToken, TrustedProxies: loopback},
		Engine: engine.Config{Loop: loop.Config{TickRate: 60}, Limits: admission.Limits{MaxRooms: 20}},
		Now:    func() time.Time { return began.Add(1000 * time.Since(began)) },
	})
	f.Fuzz(func(t *testing.T, line, headers, body string, admin bool) {
		text := fmt.Sprintf("%s HTTP/1.1\nHost: example.com\nContent-Length: %d\n%s\n%s", line, len(body), strings.TrimLeft(headers+"\n", "\n"), body)
		request, err := http.ReadRequest(bufio.NewReader(strings.NewReader(text)))
		if err != nil || strings.Contains(request.URL.Path, "/debug/") { // a profile takes as long as it is asked to
			return
		}
		request.RemoteAddr = "127.0.0.1:1"
		if admin {
			request.Header.Set(asAdmin[0], asAdmin[1])
		}
		reply := httptest.NewRecorder()
		s.Web.Echo.ServeHTTP(reply, request)
		// A recorder cannot be hijacked, which the socket's library answers with a 500 that is no JSON.
		isJSON, answer := strings.Contains(reply.Header().Get("Content-Type"), "application/json"), reply.Body.String()
		if isJSON && (reply.Code == http.StatusInternalServerError || strings.Contains(answer, "its records") || !json.Valid([]byte(answer))) {
			t.Errorf("%q got %d %s", text, reply.Code, answer)
		}
	})
}
