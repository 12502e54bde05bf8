package room

import (
	"strings"

	"slices"

	"glimwick/shared/protocol"
)

// maxRecords bounds a tally. Whoever comes after that has a record only until leaving.
const maxRecords = 128

// Tally is how everybody has done in a room over the evening. It outlasts a person's seat, so
// that somebody who leaves and comes back goes on where they were.
// Its key is a browser and a name, so that people who share a computer have a record each.
type Tally map[string]*Record

// Record is what a room remembers of one member.
type Record struct {
	Wins, Total int
	// Muted is here so that leaving and joining again does not lift it.
	Muted bool
	// MutedByOperator keeps the host from lifting it.
	MutedByOperator bool
}

func (m *member) tallyKey() string { return m.device + " " + m.folded }

func (t Tally) clone() Tally {
	c := make(Tally, len(t))
	for key, record := range t {
		c[key] = new(*record)
	}
	return c
}

func (t Tally) of(m *member) *Record {
	key := m.tallyKey()
	record, known := t[key]
	if !known {
		// A mute goes with the browser, or another name would be a way out of it.
		record = &Record{}
		for otherKey, other := range t {
			if m.device != "" && other.Muted && strings.HasPrefix(otherKey, m.device+" ") {
				record.Muted, record.MutedByOperator = true, record.MutedByOperator || other.MutedByOperator
			}
		}
		if len(t) < maxRecords {
			t[key] = record
		}
	}
	return record
}

// countRound adds to the records.
func (r *Room) countRound(results *protocol.Results) {
	for _, s := range results.Standings {
		record := r.member(s.ID).record
		record.Total += s.Score
		if won(s, results) {
			record.Wins++
		}
	}
}

// won is false for everybody in a round in which nobody scored. A team's score may all be a leaver's.
func won(s protocol.Standing, results *protocol.Results) bool {
	return s.Place == 1 && (s.Score > 0 || slices.ContainsFunc(results.Teams, func(score int) bool { return score > 0 }))
}
