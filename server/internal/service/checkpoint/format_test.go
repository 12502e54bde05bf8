package checkpoint_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"os"
	"reflect"
	"regexp"
	"testing"
	"time"

	"glimwick/server/internal/engine/match"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/game"
	"glimwick/server/internal/lease"
	"glimwick/server/internal/service/checkpoint"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/server/internal/testkit/schematest"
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
			d, err = m.Rooms.Details(t.Context(), "CDFHJK")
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
		token, err := r.Operator().Watch()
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

func checkpointOf(version byte, text []byte) []byte {
	data := bytes.NewBuffer([]byte{version})
	zip := gzip.NewWriter(data)
	_, _ = zip.Write(text)
	zip.Close()
	return data.Bytes()
}

// In a rolling upgrade, an old node leaves a newer room for a new node, and sets a damaged one aside.
func TestOnlyTheVersionByteMakesACheckpointANewerReleases(t *testing.T) {
	text := append([]byte(`{"Later":1,`), unzip(t, fixture(t))[1:]...)
	if _, err := checkpoint.Decode(checkpointOf(checkpoint.Version+1, text)); !errors.Is(err, checkpoint.ErrNewer) {
		t.Errorf("a later version gave %v", err)
	}
	if _, err := checkpoint.Decode(checkpointOf(checkpoint.Version, text)); err == nil || errors.Is(err, checkpoint.ErrNewer) {
		t.Errorf("an unknown field gave %v", err)
	}
}

func TestAnOptionThatASavedRoomLacksHasItsDefault(t *testing.T) {
	text := unzip(t, fixture(t))
	without := regexp.MustCompile(`"(Seats|BotSkill)":\d+,`).ReplaceAll(text, nil)
	saved, err := checkpoint.Decode(checkpointOf(checkpoint.Version, without))
	if err != nil || len(without) == len(text) {
		t.Fatalf("with %d of %d bytes: %v", len(without), len(text), err)
	}
	if got, want := saved.Settings, protocol.DefaultSettings(); got.Seats != want.Seats || got.BotSkill != want.BotSkill {
		t.Errorf("got %+v", got)
	}
}

// fieldNames returns the names in a JSON text's objects, each with those of the objects that it is in.
func fieldNames(t *testing.T, text []byte) map[string]bool {
	var root any
	if err := json.Unmarshal(text, &root); err != nil {
		t.Fatal(err)
	}
	names := map[string]bool{}
	var walk func(path string, value any)
	walk = func(path string, value any) {
		names[path] = true
		object, _ := value.(map[string]any)
		for name, field := range object {
			walk(path+"."+name, field)
		}
		list, _ := value.([]any)
		for _, item := range list {
			walk(path, item)
		}
	}
	walk("", root)
	return names
}

func TestTheStoredSchemaIsAsPinned(t *testing.T) {
	schematest.Pin(t, fmt.Sprintf("testdata/room-format-%d.schema", checkpoint.Version), *update, map[string]any{"Room": room.Saved{}})
}

func TestNoFieldIsAddedUnderTheSameVersion(t *testing.T) {
	saved, err := checkpoint.Decode(fixture(t))
	if err != nil {
		t.Fatal(err)
	}
	written, err := new(checkpoint.Encoder).Encode(saved)
	if err != nil {
		t.Fatal(err)
	}
	known := fieldNames(t, unzip(t, fixture(t)))
	for name := range fieldNames(t, unzip(t, written)) {
		if !known[name] {
			t.Errorf("%s is new. Raise checkpoint.Version if this one has been released, and run the tests with -update.", name)
		}
	}
}

func TestARoomSavedUnderOtherRulesGoesOnUnderThese(t *testing.T) {
	health := regexp.MustCompile(`("Name":"Emperor","Look":2,"Health":)\d+`)
	text := unzip(t, fixture(t))
	if !health.Match(text) {
		t.Fatal("the fixture has no Emperor")
	}
	m := newMachine(t)
	m.put(map[string][]byte{"CDFHJK": checkpointOf(checkpoint.Version, health.ReplaceAll(text, []byte("${1}4321")))})
	m.boot()
	m.restartAfter(time.Second)
	stored, err := m.store.Rooms.SavedRooms(t.Context())
	m.check(err)
	saved, err := checkpoint.Decode(stored[0].Data)
	m.check(err)
	if w := saved.Open.World; !w.InRound() || !reflect.DeepEqual(w.Templates, game.DefaultTemplates()) {
		t.Errorf("it went on in phase %d with %+v", w.Phase, w.Templates)
	}
}

func site() room.Site {
	return room.Site{Lease: lease.Lease{Code: "CDFHJK"}, Log: slog.New(slog.DiscardHandler), Counts: &match.Counts{}}
}

func run(r *room.Room, steps int) {
	for range steps {
		r.Read()
		r.Step(false)
		r.Broadcast(false)
	}
}

func TestAHostlessRoomOfTheFirstFormatGoesOnWithTheReleasedGame(t *testing.T) {
	data, err := os.ReadFile(fixturePath(1))
	if err != nil {
		t.Fatal(err)
	}
	hostless := bytes.Replace(unzip(t, data), []byte(`"Hosted":true`), []byte(`"Hosted":false`), 1)
	saved, err := checkpoint.Decode(checkpointOf(1, hostless))
	if err != nil {
		t.Fatal(err)
	}
	r, client := room.Restore(site(), saved), &roomtest.Conn{}
	token, _ := r.Operator().Watch()
	if refusal := r.Join(room.Visitor{Conn: client, Hello: protocol.Hello{Token: token, Features: protocol.Features()}}); refusal != nil {
		t.Fatal(refusal)
	}
	run(r, 55*60)
	arena, roster := roomtest.Last[*protocol.Arena](client), roomtest.Last[*protocol.Roster](client)
	if arena.Round != 3 || arena.Light || roster.Hosted || !roster.Settings.StandIn || roomtest.Last[*protocol.Ballot](client) != nil {
		t.Errorf("round %d has %+v", arena.Round, roster.Settings)
	}
}
