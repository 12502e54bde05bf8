package transport

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/sha256"
	"crypto/subtle"
	"crypto/tls"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/testkit/must"
	"glimwick/shared/protocol"
)

// The kinds of TLS record (RFC 8446, section 5.1), and two messages.
const recordAlert, recordHandshake, recordData = 21, 22, 23

var (
	keyUpdateRequested = []byte{24, 0, 0, 1, 1}
	closeNotify        = []byte{1, 0}
)

// tlsAllocations is what crypto/tls itself allocates: one small value each time that it asks for more bytes.
func (r *rig) tlsAllocations(reads float64) float64 {
	if r.tls == nil {
		return 0
	}
	return reads
}

// A sealer makes a TLS 1.3 client's records, since crypto/tls has no call that sends a key update or half a record.
type sealer struct {
	*rig
	socket   net.Conn
	secret   []byte
	sequence uint64
}

// dialSealed returns a peer that can only receive, and the sealer that sends for it. behind goes out with the request.
func (r *rig) dialSealed(behind []byte) (*Peer, *Conn, *sealer) {
	var log strings.Builder
	config := r.tls.Clone()
	config.KeyLogWriter = &log
	client, err := tls.Dial("tcp", strings.TrimPrefix(r.url, "https://"), config)
	must.Succeed(r, err)
	s := &sealer{rig: r, socket: client.NetConn()}
	r.Cleanup(func() { s.socket.Close() })
	must.Succeed(r, client.SetDeadline(time.Now().Add(waitTimeout)))
	if suite := client.ConnectionState().CipherSuite; suite != tls.TLS_AES_128_GCM_SHA256 {
		r.Fatalf("the sealer knows only AES-128-GCM, and this processor chose %s", tls.CipherSuiteName(suite))
	}
	_, line, _ := strings.Cut(log.String(), "CLIENT_TRAFFIC_SECRET_0 ")
	_, err = fmt.Sscanf(line, "%x %x", new([]byte), &s.secret)
	must.Succeed(r, err)

	request, err := http.NewRequest(http.MethodGet, r.url, nil)
	must.Succeed(r, err)
	early, err := handshake(sealedConn{client, s, slices.Concat(framed(finalBit|opBinary, hello), behind)}, request)
	must.Succeed(r, err)
	got := <-r.accepted
	must.Succeed(r, got.err)
	return &Peer{Conn: sealedConn{Conn: client}, in: early}, got.conn, s
}

// A sealedConn writes through its sealer, and adds a record for each byte of behind. With no sealer it drops what is written.
type sealedConn struct {
	net.Conn
	sealer *sealer
	behind []byte
}

func (c sealedConn) Write(p []byte) (int, error) {
	if c.sealer != nil {
		c.sealer.send(c.sealer.seal(recordData, p), c.sealer.sealEach(c.behind, 1))
	}
	return len(p), nil
}

func (s *sealer) expand(label string, size int) []byte {
	label = "tls13 " + label
	key, err := hkdf.Expand(sha256.New, s.secret, string([]byte{0, byte(size), byte(len(label))})+label+"\x00", size)
	must.Succeed(s, err)
	return key
}

func (s *sealer) seal(kind byte, text []byte) []byte {
	block, err := aes.NewCipher(s.expand("key", 16))
	must.Succeed(s, err)
	aead, err := cipher.NewGCM(block)
	must.Succeed(s, err)
	nonce := binary.BigEndian.AppendUint64(make([]byte, 4), s.sequence)
	subtle.XORBytes(nonce, nonce, s.expand("iv", len(nonce)))
	s.sequence++
	header := binary.BigEndian.AppendUint16([]byte{recordData, 3, 3}, uint16(len(text)+1+aead.Overhead()))
	return aead.Seal(slices.Clone(header), nonce, slices.Concat(text, []byte{kind}), header)
}

func (s *sealer) sealEach(text []byte, size int) (records []byte) {
	for part := range slices.Chunk(text, size) {
		records = append(records, s.seal(recordData, part)...)
	}
	return records
}

// updateKey returns a key update in two records, which asks the server to update its key too.
func (s *sealer) updateKey() []byte {
	records := slices.Concat(s.seal(recordHandshake, keyUpdateRequested[:2]), s.seal(recordHandshake, keyUpdateRequested[2:]))
	s.secret, s.sequence = s.expand("traffic upd", sha256.Size), 0
	return records
}

func (s *sealer) send(records ...[]byte) {
	_, err := s.socket.Write(slices.Concat(records...))
	must.Succeed(s, err)
}

func (s *sealer) sendByteByByte(records ...[]byte) {
	for part := range slices.Chunk(slices.Concat(records...), 1) {
		s.send(part)
		s.hub.Poll()
	}
}

func (r *rig) expectTexts(conn *Conn, want ...string) {
	r.Helper()
	if got := texts(r.receive(conn, len(want))); !slices.Equal(got, want) {
		r.Fatalf("got %.40q, not %.40q", got, want)
	}
}

func (r *rig) expectMessage(peer *Peer, want []byte) {
	r.Helper()
	if got, err := peer.Receive(); err != nil || !bytes.Equal(got, want) {
		r.Fatalf("got %.20q, %v; want %.20q", got, err, want)
	}
}

func TestTLSTakesTheTunedPathInBothVersions(t *testing.T) {
	for _, version := range []uint16{tls.VersionTLS12, tls.VersionTLS13} {
		r := newRig(t, Config{}, true)
		r.tls.MaxVersion = version
		peer, conn := r.join()
		if _, library := conn.socket.(*librarySocket); library != (runtime.GOOS != "linux") {
			t.Errorf("%s is on a %T", tls.VersionName(version), conn.socket)
		}
		r.write(peer, medley)
		r.expectTexts(conn, medleyTexts...)
		conn.Close(kicked)
		r.expectGoodbye(peer, protocol.ReasonKicked, kicked.Text)
	}
}

func TestRecordsSplitAtEveryByteOrSeveralInOneReadSayTheSame(t *testing.T) {
	onEachPath(t, Config{}, true, func(r *rig) {
		_, conn, s := r.dialSealed(nil)
		s.sendByteByByte(s.sealEach(medley, 50))
		r.expectTexts(conn, medleyTexts...)
		s.send(s.sealEach(medley, 1))
		r.expectTexts(conn, medleyTexts...)
	})
}

func TestRecordsThatCameWithTheRequestAreNotLost(t *testing.T) {
	onEachPath(t, Config{}, true, func(r *rig) {
		_, conn, _ := r.dialSealed(whole("early"))
		r.expectTexts(conn, "early")
	})
}

func TestAReadThatCompletesMoreThanTheBufferHoldsLosesNothing(t *testing.T) {
	onEachPath(t, Config{}, true, func(r *rig) {
		_, conn, s := r.dialSealed(nil)
		long := strings.Repeat("a", protocol.MaxTextBytes)
		count := 2 * scratchBytes / len(long)
		records := s.sealEach(bytes.Repeat(whole(long), count), scratchBytes)
		s.send(records[:scratchBytes])
		r.hub.Poll()
		s.send(records[scratchBytes:])
		r.expectTexts(conn, slices.Repeat([]string{long}, count)...)
	})
}

func TestAKeyUpdateIsFollowedAndAnsweredBehindWhatIsQueued(t *testing.T) {
	onEachPath(t, Config{}, true, func(r *rig) {
		peer, conn, s := r.dialSealed(nil)
		s.sendByteByByte(s.seal(recordData, whole("old key")), s.updateKey(), s.seal(recordData, whole("new key")))
		r.expectTexts(conn, "old key", "new key")
		conn.Send([]byte("first"))
		r.expectMessage(peer, []byte("first"))

		queued := r.stall(conn)
		s.send(s.updateKey(), s.seal(recordData, whole("third key")))
		r.hub.Poll()
		conn.Send([]byte("last"))
		for ; queued > 0; queued -= 16 << 10 {
			r.expectMessage(peer, make([]byte, 16<<10))
		}
		r.expectMessage(peer, []byte("last"))
		r.expectTexts(conn, "third key")
	})
}

func TestAnAlertOrADamagedRecordEndsTheConnectionAfterWhatCameBefore(t *testing.T) {
	for name, end := range map[string]func(*sealer){
		"close alert": func(s *sealer) { s.send(s.seal(recordData, whole("before")), s.seal(recordAlert, closeNotify)) },
		"split close alert": func(s *sealer) {
			s.sendByteByByte(s.seal(recordData, whole("before")), s.seal(recordAlert, closeNotify))
		},
		"damaged record": func(s *sealer) {
			good, bad := s.seal(recordData, whole("before")), s.seal(recordData, whole("damaged"))
			bad[len(bad)-1] ^= 1
			s.send(good, bad, s.seal(recordData, whole("after")))
		},
	} {
		t.Run(name, func(t *testing.T) {
			onEachPath(t, Config{}, true, func(r *rig) {
				_, conn, s := r.dialSealed(nil)
				end(s)
				r.expectCounted(EndLost)
				if messages, open := conn.Receive(nil); open || !slices.Equal(texts(messages), []string{"before"}) {
					r.Errorf("the loop got %q, open %v", texts(messages), open)
				}
			})
		})
	}
}

func TestTheServerSendsACloseAlertAfterItsCloseFrame(t *testing.T) {
	onEachPath(t, Config{}, true, func(r *rig) {
		peer, conn, s := r.dialSealed(nil)
		conn.Close(kicked)
		var closed *CloseError
		for closed == nil {
			if _, err := peer.Receive(); err != nil && !errors.As(err, &closed) {
				r.Fatal(err)
			}
		}
		s.send(s.seal(recordData, framed(finalBit|opClose, nil)))
		// crypto/tls reports an alert and a cut link alike, so this reads the socket, and knows the record by its size.
		if rest, err := io.ReadAll(s.socket); err != nil || len(rest) != len(s.seal(recordAlert, closeNotify)) {
			r.Errorf("after the close frame came %x, %v", rest, err)
		}
	})
}
