package transport

import (
	"bufio"
	"bytes"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"
	"golang.org/x/sys/unix"

	"glimwick/server/internal/testkit/must"
	"glimwick/server/internal/testkit/race"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

func TestTheTunedPathReadsWhenAskedButHearsAPongAtOnce(t *testing.T) {
	plainAndTLS(t, readsWhenAsked)
}

func readsWhenAsked(t *testing.T, secure bool) {
	r := newUnpolledRig(t, Config{PingEvery: time.Hour}, secure)
	peer, conn := r.join()
	conn.Send([]byte("frame"))
	_, err := peer.Receive()
	must.Succeed(r, err)
	if conn.Ping() == 0 { // the ping may have come behind the frame
		go peer.Receive() //nolint:errcheck // It is there to answer, and fails when the test ends.
	}
	r.until("the round trip is known", func() bool { return conn.Ping() > 0 })

	r.write(peer, whole("hi"))
	time.Sleep(20 * time.Millisecond)
	if r.hub.Stats().MessagesIn > 1 {
		t.Fatal("a message was read before the loop asked")
	}
	r.until("the loop finds it", func() bool {
		messages, _ := conn.Receive(nil)
		return len(messages) == 1
	})
}

func TestAPongWithTheWrongPayloadAnswersNoPing(t *testing.T) {
	r := newRig(t, Config{}, false)
	peer, conn := r.join()
	_, payload, err := peer.frame()
	must.Succeed(r, err)
	r.write(peer, append(framed(finalBit|opPong, append(payload[:3:3], ^payload[3])), whole("hi")...))
	r.receive(conn, 1)
	if conn.Ping() != 0 {
		t.Errorf("the round trip is %v", conn.Ping())
	}
}

func TestAConnectionWithAnUnknownLayerIsNotAdopted(t *testing.T) {
	server, client := socketPair(t)
	defer client.Close()
	defer server.Close()
	if new(poller).adopt(nil, struct{ net.Conn }{server}, nil) != nil {
		t.Error("a wrapped connection was adopted")
	}
}

func socketPair(t *testing.T) (server, client *net.UnixConn) {
	fds, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		t.Fatal(err)
	}
	var ends [2]*net.UnixConn
	for i, fd := range fds {
		file := os.NewFile(uintptr(fd), "pair")
		conn, err := net.FileConn(file)
		file.Close()
		if err != nil {
			t.Fatal(err)
		}
		ends[i] = conn.(*net.UnixConn)
	}
	return ends[0], ends[1]
}

// takeover is a response that gives its connection up, with the bytes that came behind the request.
type takeover struct {
	http.ResponseWriter
	conn  net.Conn
	early []byte
}

func (w takeover) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	reader := bufio.NewReader(bytes.NewReader(w.early))
	_, err := reader.Peek(len(w.early))
	return w.conn, bufio.NewReadWriter(reader, bufio.NewWriter(w.conn)), err
}

// acceptOn has a hub accept a connection whose hello came right behind the request.
func acceptOn(t *testing.T, hub *Hub, server net.Conn) *Conn {
	request := httptest.NewRequest(http.MethodGet, "/", nil)
	request.Header = http.Header{"Upgrade": {"websocket"}, "Connection": {"Upgrade"},
		"Sec-Websocket-Version": {"13"}, "Sec-Websocket-Key": {"AAAAAAAAAAAAAAAAAAAAAA=="}}
	conn, _, err := hub.Accept(takeover{httptest.NewRecorder(), server, framed(finalBit|opBinary, hello)}, request)
	if err != nil {
		t.Fatal(err)
	}
	return conn
}

// underTLS does a handshake, and returns the server's end and the records in which the client would send data.
func underTLS(t *testing.T, server, client net.Conn, data []byte, recordSize int) (_ net.Conn, records []byte) {
	held := &recordConn{Conn: client}
	serverEnd, clientEnd := tls.Server(&recordConn{Conn: server}, certificate.Server()), tls.Client(held, certificate.Client())
	served := make(chan error)
	go func() { served <- serverEnd.Handshake() }()
	if err := errors.Join(clientEnd.Handshake(), <-served); err != nil {
		t.Fatal(err)
	}
	held.detached = true
	for part := range slices.Chunk(data, recordSize) {
		_, _ = clientEnd.Write(part) // to memory
	}
	return serverEnd, held.out
}

// reading returns all that a hub makes of a hello and then some bytes, which arrive in pieces. Under TLS,
// records and pieces end in different places.
func reading(t *testing.T, libraryOnly, secure bool, data []byte, piece int) string {
	serverSocket, client := socketPair(t)
	defer client.Close()
	var server net.Conn = serverSocket
	if secure {
		server, data = underTLS(t, serverSocket, client, data, 20+piece)
	}
	go io.Copy(io.Discard, client) //nolint:errcheck // The server's answers only have to be taken.
	conn := acceptOn(t, NewHub(Config{LibraryOnly: libraryOnly, MessageBurst: 1 << 20}), server)
	if _, tuned := conn.socket.(*tunedSocket); tuned == libraryOnly {
		t.Fatal("the connection is on the wrong path")
	}

	var said []byte
	tick := func() bool {
		messages, open := conn.Receive(nil)
		said = append(said, protocol.Encode(messages...)...)
		return open
	}
	for part := range slices.Chunk(data, piece) {
		_, _ = client.Write(part) // the server may have had enough
		tick()
	}
	_ = client.CloseWrite()
	for tick() {
		time.Sleep(20 * time.Microsecond)
	}
	<-conn.Done()
	// Each path has its own words for what is wrong with a frame.
	outcome, _, badFrame := strings.Cut(fmt.Sprintf("%x, then %s: %v", said, conn.ended, conn.goodbye), errBadFrame.Error())
	return fmt.Sprintf("%s (bad frame: %v)", outcome, badFrame)
}

// Run it with -fuzzminimizetime 1x: goroutines make its coverage vary, so minimizing never settles.
func FuzzTheTunedPathReadsWhatTheLibraryReads(f *testing.F) {
	inputs := framed(finalBit|opBinary, protocol.Encode(&protocol.Inputs{Seen: 3, First: 9}))
	for _, piece := range []uint8{0, 6, 255} {
		f.Add(slices.Concat(inputs, medley, inputs, framed(finalBit|opClose, nil), inputs), piece)
		f.Add(slices.Concat(inputs, framed(finalBit|opText, nil)), piece)
		f.Add(slices.Concat(inputs, framed(finalBit|opBinary, nil)), piece)
	}
	for _, broken := range brokenFrames {
		f.Add(slices.Concat(inputs, broken, inputs), uint8(200))
	}
	f.Add(brokenFrames["negative length"][:maxHeader], uint8(0)) // it is refused before its mask has come
	for _, code := range []int{999, 1000, 1003, 1004, 1006, 1007, 1014, 1015, 2999, 3000, 4999, 5000} {
		f.Add(framed(finalBit|opClose, closePayload(code, "why")), uint8(2))
	}
	f.Fuzz(func(t *testing.T, data []byte, piece uint8) {
		data = data[:min(len(data), byteBurst/4)]
		library := reading(t, true, false, data, len(data)+1)
		for _, secure := range []bool{false, true} {
			if tuned := reading(t, false, secure, data, 1+int(piece)); tuned != library {
				t.Errorf("the tuned path (TLS: %v) read\n%s\nand the library\n%s", secure, tuned, library)
			}
		}
	})
}

func TestATicksReadAndWriteAllocateNothingOnceWarm(t *testing.T) {
	race.SkipAllocationCount(t)
	plainAndTLS(t, tickAllocatesNothing)
}

func tickAllocatesNothing(t *testing.T, secure bool) {
	r := newUnpolledRig(t, Config{PingEvery: time.Hour, MessageBurst: 10_000}, secure)
	peer, conn := r.join()
	var sent protocol.Writer
	var got []protocol.Message
	inputs, frame := &protocol.Inputs{Inputs: make([]motion.Input, protocol.InputsPerMessage)}, make([]byte, 400)
	allocations := testing.AllocsPerRun(500, func() {
		inputs.First++
		inputs.Inputs[2].Aim = inputs.First % motion.Directions
		sent.Reset()
		sent.Write(inputs)
		must.Succeed(r, peer.Send(sent.Bytes()))
		for got = got[:0]; len(got) == 0; got, _ = conn.Receive(got) {
			runtime.Gosched()
		}
		if m := got[0].(*protocol.Inputs); m.First != inputs.First || !slices.Equal(m.Inputs, inputs.Inputs) {
			t.Fatalf("got %+v, not %+v", *m, *inputs)
		}
		conn.Send(frame)
		r.hub.Flush(func() {})
		_, err := peer.Receive()
		must.Succeed(r, err)
	})
	if allocations > r.tlsAllocations(3) {
		t.Errorf("%v allocations for each tick", allocations)
	}
}

func TestATunedConnectionKeepsNoGoroutine(t *testing.T) { plainAndTLS(t, keepsNoGoroutine) }

func keepsNoGoroutine(t *testing.T, secure bool) {
	r := newUnpolledRig(t, Config{}, secure)
	r.join() // starts the poller's
	before := goleak.IgnoreCurrent()
	peer, conn := r.join()
	r.write(peer, medley)
	r.receive(conn, len(medleyTexts))
	goleak.VerifyNone(t, before)
}

// This runs on the default timeouts, in synctest's time, which passes only while no goroutine waits for a real
// socket. So the library gets a pipe, and the tuned path a poller with no goroutine.
func TestAPeerOutlastsAStallOf14SecondsAndItsSilenceIsNoticedWithin15(t *testing.T) {
	for name, connect := range map[string]func(*testing.T, *Hub) (server, client net.Conn){
		"library": func(*testing.T, *Hub) (server, client net.Conn) { return net.Pipe() },
		"tuned": func(t *testing.T, hub *Hub) (server, client net.Conn) {
			epoll, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { unix.Close(epoll) })
			hub.poller.fd, hub.poller.count = epoll, 1
			return socketPair(t)
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				r := &rig{T: t, hub: NewHub(Config{})}
				server, client := connect(t, r.hub)
				conn, peer := acceptOn(t, r.hub, server), &Peer{Conn: client}
				defer func() { peer.Close(); conn.Close(kicked); <-conn.Done() }()
				must.Succeed(r, peer.SetDeadline(time.Now().Add(time.Minute)))
				openAfter := func(wait time.Duration) bool {
					time.Sleep(wait)
					synctest.Wait()
					_, open := conn.Receive(nil)
					return open
				}
				readPing := func() []byte {
					first, payload, err := peer.frame()
					if err != nil || first != finalBit|opPing {
						t.Fatalf("wanted a ping, and got %#x, %v", first, err)
					}
					return payload
				}

				synctest.Wait()
				ping := readPing()
				if !openAfter(14 * time.Second) {
					t.Fatalf("a stall of 14 s ended it: %v", conn.goodbye)
				}
				must.Succeed(r, peer.SendFrame(finalBit|opPong, ping))
				if !openAfter(0) || !openAfter(5*time.Second) {
					t.Fatalf("it ended after the late pong: %v", conn.goodbye)
				}
				readPing() // which the peer never answers
				if !openAfter(9 * time.Second) {
					t.Fatalf("a second stall of 14 s ended it: %v", conn.goodbye)
				}
				if openAfter(time.Second) || conn.goodbye.Reason != protocol.ReasonSilent {
					t.Errorf("after 15 s of silence the goodbye is %v", conn.goodbye)
				}
			})
		})
	}
}

func TestAConnectionWhoseCloseAlertHasGoneAlreadyIsStillReleased(t *testing.T) {
	r := newUnpolledRig(t, Config{}, true)
	peer, conn, _ := r.dialSealed(nil)
	conn.mu.Lock()
	conn.socket.(*tunedSocket).secure.closeAlert()
	conn.mu.Unlock()
	conn.Close(kicked)
	SocketOf(peer.Conn.(sealedConn).Conn).Close()
	<-conn.Done()
	if open := r.hub.Open(); open != 0 {
		t.Errorf("%d connections are open", open)
	}
}
