package httpd_test

import (
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/app"
	"glimwick/server/internal/engine"
	"glimwick/server/internal/engine/admission"
	"glimwick/server/internal/engine/transport"
	"glimwick/server/internal/httpd"
	"glimwick/shared/protocol"
)

// dial opens a bare connection, and sends a text on it.
func (r *rig) dial(text string) net.Conn {
	r.t.Helper()
	conn, err := net.Dial("tcp", strings.TrimPrefix(r.URL, "http://"))
	if err == nil {
		r.t.Cleanup(func() { conn.Close() })
		_, err = io.WriteString(conn, text)
	}
	if err != nil {
		r.t.Fatal(err)
	}
	return conn
}

// hungUp waits for the server to close a connection, well before any of the default timeouts would.
func hungUp(t *testing.T, conn net.Conn) {
	t.Helper()
	_ = conn.SetReadDeadline(time.Now().Add(8 * time.Second))
	if _, err := io.Copy(io.Discard, conn); os.IsTimeout(err) {
		t.Fatal("the server kept the connection")
	}
}

func TestAFullServerRefusesNewcomersAndNobodyElse(t *testing.T) {
	r := start(t, app.Config{Engine: engine.Config{Limits: admission.Limits{MaxConnections: 1}}})
	seat := r.join(protocol.Hello{}).admitted(t).welcome
	r.join(protocol.Hello{}).refused(t, protocol.ReasonServerFull)
	r.do(http.MethodPost, "/api/rooms", "").expect(t, 503, "The server is full")
	if r.Headroom() != 0 {
		t.Errorf("headroom is %v", r.Headroom())
	}

	r.join(protocol.Hello{Code: seat.Code, Token: seat.Token}).admitted(t)
	r.join(protocol.Hello{Code: r.create("", asAdmin...)}, asAdmin...).admitted(t)
	r.get("/readyz").expect(t, 200) // a balancer must still send the resumes
}

func TestWithDescriptorsRunOutTheOperatorStillGetsAnswers(t *testing.T) {
	const sockets, members, reserve = 8, 7, 128
	r := start(t, app.Config{HTTP: httpd.Config{MaxDescriptors: sockets + reserve}, Socket: transport.Config{HelloTimeout: time.Hour}})
	var seat *protocol.Welcome
	for range members {
		seat = r.join(protocol.Hello{}).admitted(t).welcome
	}
	r.join(protocol.Hello{}).refused(t, protocol.ReasonServerFull)
	settled := func(open int) { eventually(t, "the sockets settle", func() bool { return r.Hub.Open() == open }) }
	settled(members)

	mute, err := transport.Dial(t.Context(), r.URL+"/ws", nil)
	if err != nil {
		t.Fatal(err)
	}
	settled(sockets)
	r.get("/ws").expect(t, 503, "The server is full")
	if refused := r.Engine.Admission.State().Refused; refused[admission.LimitDescriptors] != 2 {
		t.Errorf("refusals: %v", refused)
	}

	oldest := r.dial("")
	for range 40 {
		r.dial("")
	}
	hungUp(t, oldest)
	r.get("/healthz").expect(t, 200)
	r.get("/api/admin/rooms", asAdmin...).expect(t, 200, seat.Code)

	mute.Leave()
	settled(members)
	r.join(protocol.Hello{Code: seat.Code, Token: seat.Token}).admitted(t)
}

func TestSlowRequestsTimeOut(t *testing.T) {
	r := start(t, app.Config{HTTP: httpd.Config{RequestTimeout: 150 * time.Millisecond}})
	for _, conn := range []net.Conn{
		r.dial(""),
		r.dial("GET / HTTP/1.1\r\nHost: game\r\n"),
		r.dial("POST /api/rooms HTTP/1.1\r\nHost: game\r\nContent-Length: 100\r\n\r\n{"),
	} {
		hungUp(t, conn)
	}
	if rooms := r.Engine.Stats().Rooms; rooms != 0 {
		t.Errorf("half a request opened %d rooms", rooms)
	}
}

func TestASocketThatNeverSaysHelloIsSentAway(t *testing.T) {
	r := start(t, app.Config{Socket: transport.Config{HelloTimeout: 20 * time.Millisecond, CloseTimeout: 20 * time.Millisecond}})
	hungUp(t, r.dial("GET /ws HTTP/1.1\r\nHost: game\r\nUpgrade: websocket\r\nConnection: upgrade\r\n"+
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: MDEyMzQ1Njc4OWFiY2RlZg==\r\n\r\n"))
	eventually(t, "it is counted and let go", func() bool {
		stats := r.Hub.Stats()
		return stats.Open == 0 && stats.Disconnects[protocol.ReasonSilent.String()] == 1
	})
}
