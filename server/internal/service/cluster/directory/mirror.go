package directory

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// A mirror is a copy of the bucket, with what follows from it.
//
// Its clock is the time that NATS stamped on this node's latest lease. So machines' clocks are never
// compared, and time stands still while NATS is away or this process is frozen: a node that hears
// nothing concludes nothing.
type mirror struct {
	self string
	beat time.Duration
	// now is that clock, and since is when it last jumped. heard is the local time of its last move.
	now, since, heard time.Time
	swept             time.Time

	leases map[string]nodeLease
	rooms  map[string]*room
	byNode map[string]map[string]*room
	// offered are the rooms that are on their way to a node.
	offered map[string]*room
	// listed are the rooms that have details, in the order of the public list.
	listed []*room
}

type nodeLease struct {
	Node
	// at is its last write, and since the first of those that have come without a gap.
	at, since time.Time
	resigned  bool
	// unreachable says that a call to the node has failed since then.
	unreachable bool
}

// A room is one key. The exported fields are its value.
type room struct {
	Node string `json:"node"`
	// Claim tells one claim from another of the same node.
	Claim string `json:"claim"`
	Listing
	// Offered says that the last owner has put it in Node's name, and Node has yet to claim it.
	Offered bool `json:"offered,omitempty"`
	// Hung says that it has hung Node's loop, and Hangs is how many it hung before.
	Hung  bool `json:"hung,omitempty"`
	Hangs int  `json:"hangs,omitempty"`

	code string
	// revision has the bucket's base in it.
	revision int64
	at       time.Time
}

func newMirror(self string, beat time.Duration) *mirror {
	return &mirror{
		self: self, beat: beat, leases: map[string]nodeLease{},
		rooms: map[string]*room{}, byNode: map[string]map[string]*room{}, offered: map[string]*room{},
	}
}

// apply takes one change, and reports whether it moved the clock. One that is not live, but part of the first reading, does not.
func (m *mirror) apply(entry jetstream.KeyValueEntry, base int64, live bool) bool {
	if code, is := strings.CutPrefix(entry.Key(), roomPrefix); is {
		m.remove(code)
		if r := roomOf(entry, base); r != nil {
			m.add(r)
		}
	}
	id, is := strings.CutPrefix(entry.Key(), nodePrefix)
	if !is {
		return false
	}
	l := nodeLease{at: entry.Created(), since: entry.Created(), resigned: deleted(entry)}
	if before := m.leases[id]; l.at.Sub(before.at) <= quietBeats*m.beat {
		l.since = before.since
	}
	if !l.resigned && json.Unmarshal(entry.Value(), &l.Node) != nil {
		return false
	}
	m.leases[id] = l
	if id != m.self || !live {
		return false
	}
	if l.at.Sub(m.now).Abs() > quietBeats*m.beat {
		m.since = l.at
	}
	m.now, m.heard = l.at, time.Now()
	m.sweep()
	return true
}

// roomOf returns nil for a key that is deleted or unreadable.
func roomOf(entry jetstream.KeyValueEntry, base int64) *room {
	r := &room{code: strings.TrimPrefix(entry.Key(), roomPrefix), revision: base + int64(entry.Revision()), at: entry.Created()}
	if deleted(entry) || json.Unmarshal(entry.Value(), r) != nil {
		return nil
	}
	return r
}

func (m *mirror) add(r *room) {
	m.rooms[r.code] = r
	if m.byNode[r.Node] == nil {
		m.byNode[r.Node] = map[string]*room{}
	}
	m.byNode[r.Node][r.code] = r
	if r.Offered {
		m.offered[r.code] = r
	}
	if r.Details != nil {
		i, _ := slices.BinarySearchFunc(m.listed, r, byRank)
		m.listed = slices.Insert(m.listed, i, r)
	}
}

func (m *mirror) remove(code string) {
	r := m.rooms[code]
	if r == nil {
		return
	}
	delete(m.rooms, code)
	delete(m.offered, code)
	delete(m.byNode[r.Node], code)
	if len(m.byNode[r.Node]) == 0 {
		delete(m.byNode, r.Node)
	}
	if i, found := slices.BinarySearchFunc(m.listed, r, byRank); found {
		m.listed = slices.Delete(m.listed, i, i+1)
	}
}

func byRank(a, b *room) int { return cmp.Or(b.Rank-a.Rank, strings.Compare(a.code, b.code)) }

// sweep forgets what NATS has dropped for its age, which no watcher is told.
func (m *mirror) sweep() {
	if m.now.Sub(m.swept) < refreshBeats*m.beat {
		return
	}
	m.swept = m.now
	oldest := m.now.Add(-keptBeats * m.beat)
	for id, l := range m.leases {
		if l.at.Before(oldest) {
			delete(m.leases, id)
		}
	}
	for code, r := range m.rooms {
		if r.at.Before(oldest) {
			m.remove(code)
		}
	}
}

// steady is false for one lease's length after an outage, in which the others are still coming back.
func (m *mirror) steady() bool { return m.now.Sub(m.since) > leaseBeats*m.beat }

// gone reports whether a node's rooms may be taken.
func (m *mirror) gone(id string) bool {
	l := m.leases[id]
	return l.resigned || m.steady() && m.now.Sub(l.at) > leaseBeats*m.beat
}

// orphaned reports whether any node may take a room: its owner is gone, or has let an offer lie for as long as a lease.
func (m *mirror) orphaned(r *room) bool {
	return m.gone(r.Node) || r.Offered && m.steady() && m.now.Sub(r.at) > leaseBeats*m.beat
}

func (m *mirror) orphans() (codes []string) {
	for id, rooms := range m.byNode {
		if m.gone(id) {
			codes = slices.AppendSeq(codes, maps.Keys(rooms))
		}
	}
	for code, r := range m.offered {
		if m.orphaned(r) && !m.gone(r.Node) {
			codes = append(codes, code)
		}
	}
	return codes
}

func (m *mirror) leftOver(code string) (beats int, is bool) {
	r := m.rooms[code]
	return int(m.now.Sub(m.since) / m.beat), r != nil && m.gone(r.Node) && m.leases[r.Node].at.Before(m.since)
}

func (m *mirror) members() (members []Member) {
	for id, l := range m.leases {
		if node, found := m.node(id); found && l.at.Sub(l.since) >= leaseBeats*m.beat {
			members = append(members, Member{node, len(m.byNode[id])})
		}
	}
	slices.SortFunc(members, func(a, b Member) int { return strings.Compare(a.ID, b.ID) })
	return members
}

func (m *mirror) markUnreachable(id string) {
	if l, known := m.leases[id]; known {
		l.unreachable = true
		m.leases[id] = l
	}
}

func (m *mirror) node(id string) (Node, bool) {
	l, known := m.leases[id]
	l.Quiet = l.unreachable || m.now.Sub(l.at) > quietBeats*m.beat
	return l.Node, known && !m.gone(id)
}
