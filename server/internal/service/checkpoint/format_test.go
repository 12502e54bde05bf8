package checkpoint_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"os"
	"testing"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/lease"
	"glimwick/server/internal/service/checkpoint"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/protocol"
)

var update = flag.Bool("update", false, "write this version's fixture; never for a version that has been released")

func fixturePath(version int) string { return fmt.Sprintf("testdata/room-format-%d.bin", version) }

func fixture(t testing.TB) []byte {
	data, err := os.ReadFile(fixturePath(checkpoint.Version))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func unzip(t testing.TB, data []byte) []byte {
	zip, err := gzip.NewReader(bytes.NewReader(data[1:]))
	if err != nil {
		t.Fatal(err)
	}
	text, _ := io.ReadAll(zip)
	return text
}

func TestACheckpointHoldsNoSecret(t *testing.T) {
	m := newMachine(t)
	host, _ := m.party()
	stored, err := m.store.Rooms.SavedRooms(t.Context())
	m.check(err)
	text := unzip(t, stored[0].Data)
	for _, secret := range []string{host.hello.Token, host.hello.Device, host.hello.Password} {
		if bytes.Contains(text, []byte(secret)) || !bytes.Contains(text, []byte(host.hello.Name)) {
			t.Errorf("%q is stored as it is", secret)
		}
	}
	if *update {
		m.check(os.WriteFile(fixturePath(checkpoint.Version), stored[0].Data, 0o644))
	}
}

func TestARoomSavedInAnyFormatOpensWholeAndPlaysToItsEnd(t *testing.T) {
	for version := 1; version <= checkpoint.Version; version++ {
		m := newMachine(t)
		data, err := os.ReadFile(fixturePath(version))
		m.check(err)
		m.put(map[string][]byte{"CDFHJK": data})
		m.boot()
		var d room.Details
		m.check(m.ask(func() (err error) {
			d, err = m.Room(t.Context(), "CDFHJK")
			return err
		}))
		fern := d.Players[0]
		if d.Title != "Fern’s garden" || d.Round != 2 || !d.Locked || !d.Password || len(d.Players) != 6 || !fern.Host || fern.Score == 0 {
			t.Fatalf("format %d opened as %+v", version, d)
		}

		// The fixture's tokens are not known, so the operator comes to watch.
		saved, err := checkpoint.Decode(data)
		m.check(err)
		r := room.Restore(site(), saved)
		token, err := r.SeatOperator()
		m.check(err)
		watcher := &roomtest.Conn{}
		if refusal := r.Join(room.Visitor{Conn: watcher, Hello: protocol.Hello{Token: token}}); refusal != nil {
			t.Fatal(refusal)
		}
		run(r, 45*60)
		if results := roomtest.Last[*protocol.Results](watcher); results == nil || len(results.Standings) != 6 {
			t.Errorf("format %d ended with %+v", version, results)
		}
	}
}

// In a rolling upgrade, an old node must leave such a room for a new one, and not set it aside.
func TestAFieldThatIsNotKnownIsANewerReleases(t *testing.T) {
	data := bytes.NewBuffer([]byte{checkpoint.Version})
	zip := gzip.NewWriter(data)
	_, _ = zip.Write(append([]byte(`{"Later":1,`), unzip(t, fixture(t))[1:]...))
	zip.Close()
	if _, err := checkpoint.Decode(data.Bytes()); !errors.Is(err, checkpoint.ErrNewer) {
		t.Errorf("got %v", err)
	}
}

func site() room.Site {
	return room.Site{Lease: lease.Lease{Code: "CDFHJK"}, Log: slog.New(slog.DiscardHandler), Counts: &room.Counts{}}
}

func run(r *room.Room, steps int) {
	for range steps {
		r.Read()
		r.Step(false)
		r.Broadcast(false)
	}
}
