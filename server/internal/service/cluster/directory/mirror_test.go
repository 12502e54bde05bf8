package directory

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"
	"pgregory.net/rapid"
)

type entry struct {
	jetstream.KeyValueEntry
	key   string
	value any
	at    time.Time
}

func (e entry) Key() string        { return e.key }
func (e entry) Revision() uint64   { return 1 }
func (e entry) Created() time.Time { return e.at }
func (e entry) Value() []byte {
	text, _ := json.Marshal(e.value)
	return text
}

func (e entry) Operation() jetstream.KeyValueOp {
	if e.value == nil {
		return jetstream.KeyValueDelete
	}
	return jetstream.KeyValuePut
}

// A feed is node "a"'s mirror, and the clock of NATS.
type feed struct {
	*mirror
	at time.Time
}

func newFeed() *feed { return &feed{newMirror("a", time.Second), time.Unix(1e9, 0)} }

func (f *feed) put(key string, value any) { f.apply(entry{key: key, value: value, at: f.at}, 0, true) }

// beats lets time pass, in which the named nodes renew their leases.
func (f *feed) beats(count int, nodes ...string) {
	for range count {
		f.at = f.at.Add(time.Second)
		for _, id := range nodes {
			f.put(nodePrefix+id, Node{ID: id})
		}
	}
}

func (f *feed) expect(t *testing.T, id, want string) {
	t.Helper()
	got := "working"
	if node, _ := f.node(id); f.gone(id) {
		got = "gone"
	} else if node.Quiet {
		got = "quiet"
	}
	if got != want {
		t.Errorf("%s is %s, not %s", id, got, want)
	}
}

func TestANodeThatStopsRenewingIsQuietAndThenGone(t *testing.T) {
	f := newFeed()
	f.beats(20, "a", "b")
	f.beats(quietBeats, "a")
	f.expect(t, "b", "working")
	f.beats(leaseBeats-quietBeats, "a")
	f.expect(t, "b", "quiet")
	f.beats(1, "a")
	f.expect(t, "b", "gone")
	f.beats(1, "a", "b")
	f.expect(t, "b", "working")
	f.put(nodePrefix+"b", nil)
	f.expect(t, "b", "gone")
}

func TestAfterAnOutageEverybodyGetsAWholeLeaseToComeBack(t *testing.T) {
	f := newFeed()
	f.beats(20, "a", "b", "c")
	f.beats(60)
	f.expect(t, "b", "working")
	f.beats(leaseBeats, "a")
	f.expect(t, "c", "quiet")
	f.beats(2, "a", "b")
	f.expect(t, "b", "working")
	f.expect(t, "c", "gone")
}

func TestANodeThatHearsOnlyOthersConcludesNothing(t *testing.T) {
	f := newFeed()
	f.beats(20, "a", "b", "c")
	f.beats(60, "b")
	f.expect(t, "c", "working")
}

func TestANodeThatRefusedACallIsQuietUntilItRenews(t *testing.T) {
	f := newFeed()
	f.beats(20, "a", "b")
	f.markUnreachable("b")
	f.beats(1, "a")
	f.expect(t, "b", "quiet")
	f.beats(1, "a", "b")
	f.expect(t, "b", "working")
}

func TestAnOfferThatIsLeftLyingIsAnybodys(t *testing.T) {
	f := newFeed()
	f.beats(20, "a", "b")
	f.put(roomPrefix+"OFFERED", room{Node: "b", Offered: true})
	f.put(roomPrefix+"CLAIMED", room{Node: "b", Offered: true})
	f.put(roomPrefix+"CLAIMED", room{Node: "b"})
	f.beats(leaseBeats, "a", "b")
	early := f.orphans()
	f.beats(1, "a", "b")
	if len(early) > 0 || !slices.Equal(f.orphans(), []string{"OFFERED"}) {
		t.Errorf("the orphans were %v, and then %v", early, f.orphans())
	}
}

func TestOnlyANodeThatHasStayedUpIsAMember(t *testing.T) {
	f := newFeed()
	f.beats(20, "a", "b", "flapping")
	f.put(roomPrefix+"ROOM", room{Node: "b"})
	f.beats(quietBeats+1, "a", "b")
	f.beats(2, "a", "b", "flapping", "new")
	if got := f.members(); len(got) != 2 || got[0].ID != "a" || got[1].ID != "b" || got[0].Held != 0 || got[1].Held != 1 {
		t.Errorf("the members are %+v", got)
	}
}

func TestARoomIsLeftOverOnlyIfItsOwnerWentBeforeThisNodeCame(t *testing.T) {
	f := newFeed()
	f.put(roomPrefix+"OLD", room{Node: "stopped"})
	f.put(nodePrefix+"stopped", nil)
	f.put(roomPrefix+"DRAINED", room{Node: "b"})
	f.beats(3, "a", "b")
	f.put(nodePrefix+"b", nil)
	beats, old := f.leftOver("OLD")
	if _, drained := f.leftOver("DRAINED"); !old || beats != 2 || drained {
		t.Errorf("after %d beats: the stopped node's room %v, the drained node's %v", beats, old, drained)
	}
}

func TestTheListKeepsItsOrderAndNothingOutlastsItsAge(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f, ranks := newFeed(), map[string]int{}
		f.beats(1, "a", "b")
		for range rapid.IntRange(1, 60).Draw(t, "changes") {
			code, rank := fmt.Sprint(rapid.IntRange(0, 9).Draw(t, "code")), rapid.IntRange(-2, 3).Draw(t, "rank")
			switch delete(ranks, code); rank {
			case -2:
				f.put(roomPrefix+code, nil)
			case -1:
				f.put(roomPrefix+code, room{Node: "a"})
			default:
				ranks[code] = rank
				f.put(roomPrefix+code, room{Node: "b", Listing: Listing{rank, json.RawMessage("{}")}})
			}
		}
		stale := slices.ContainsFunc(f.listed, func(r *room) bool { return r.Rank != ranks[r.code] })
		if stale || len(f.listed) != len(ranks) || len(f.byNode["b"]) != len(ranks) || !slices.IsSortedFunc(f.listed, byRank) {
			t.Fatalf("the ranks are %v, and the list is %v", ranks, f.listed)
		}
		f.beats(keptBeats+refreshBeats, "a")
		if len(f.rooms)+len(f.listed)+len(f.byNode) > 0 || len(f.leases) != 1 {
			t.Fatalf("left: %+v", f.mirror)
		}
	})
}
