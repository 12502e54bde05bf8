package room

import (
	"strings"

	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// The most records in a tally, and for one person. Past either, a player's record lasts only until they leave.
const (
	maxRecords     = 256
	maxRecordsEach = 16
)

// Tally is how everybody has done in a room over the evening. It outlasts a seat, so that somebody
// who leaves and comes back goes on where they were. Its keys are made by TallyKey.
type Tally map[string]Record

// Record is one player's results in a room.
type Record struct {
	Wins  int `json:"Wins"`
	Total int `json:"Total"`
}

// TallyKey is a person's key and a name, so that people who share a computer have a record each.
func TallyKey(person, name string) string { return person + " " + text.Fold(name) }

// recall gives a new player the record that its person had under that name.
func (t Tally) recall(p *player, ro *roster) {
	p.tallyKey = t.keyFor(p, ro)
	p.record = t[p.tallyKey]
}

// rename takes a renamed player to the new name's record. The old name keeps its own: on a shared computer,
// another name is somebody else.
func (t Tally) rename(p *player, ro *roster) {
	if t.keyFor(p, ro) != p.tallyKey {
		t.recall(p, ro)
	}
}

// keyFor goes by the chosen name, so that it does not matter whether a twin is here. Only a second
// tab under the same name goes by its numbered one.
func (t Tally) keyFor(p *player, ro *roster) string {
	if p.person.anonymous {
		return ""
	}
	chosen, numbered := TallyKey(p.person.key, p.chosenName), TallyKey(p.person.key, p.name)
	_, hasChosen := t[chosen]
	_, hasNumbered := t[numbered]
	inUse := ro.find(func(other *player) bool { return other != p && other.tallyKey == chosen }) != nil
	if inUse || hasNumbered && !hasChosen {
		return numbered
	}
	return chosen
}

// count adds a round to the records.
func (t Tally) count(results *protocol.Results, ro *roster) {
	for _, s := range results.Standings {
		p := ro.byID(s.ID)
		if results.Game.ID == "" { // a mode's score is in other units
			p.record.Total += s.Score
		}
		if s.Won {
			p.record.Wins++
		}
		t.keep(p)
	}
}

func (t Tally) keep(p *player) {
	if p.tallyKey == "" || p.record == (Record{}) {
		return
	}
	if _, known := t[p.tallyKey]; known || len(t) < maxRecords && t.recordsOf(p.person) < maxRecordsEach {
		t[p.tallyKey] = p.record
	}
}

func (t Tally) recordsOf(who *person) (n int) {
	for key := range t {
		if strings.HasPrefix(key, who.key) {
			n++
		}
	}
	return n
}
