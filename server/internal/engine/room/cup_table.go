package room

// This file is a cup's arithmetic: points for places, and the order of the table.

import (
	"cmp"
	"slices"

	"glimwick/server/internal/scoresheet"
	"glimwick/shared/protocol"
)

// cupPoints is what each place earns, from the first. Whoever else finishes the round gets 1.
var cupPoints = [...]int{15, 12, 10, 8, 7, 6, 5, 4, 3, 2}

const (
	// missed is the place of somebody who had no seat when the round ended, and unplaced that of everybody in a round that nobody won.
	missed   = 0
	unplaced = protocol.MaxSeats + 1
)

// A CupEntry is one player's line in a cup. It outlasts their seat.
type CupEntry struct {
	// Key is made by cupKey.
	Key    string            `json:"Key"`
	Name   string            `json:"Name"`
	Bot    bool              `json:"Bot,omitempty"`
	Slot   int               `json:"Slot"`
	Person scoresheet.Person `json:"Person"`
	// Places are by round. An array, so that a copy shares nothing.
	Places [protocol.MaxCupRounds]int `json:"Places"`
}

// cupKey is how a cup knows a player again: as the tally does, by person and name.
func cupKey(p *player) string {
	if isBot(p) {
		return "bot " + p.name
	}
	return cmp.Or(p.tallyKey, p.person.key)
}

// cupPlace is one more than the number of players who finished ahead. So those who tie share the better place, and
// a team that is second to one of three is fourth.
func cupPlace(results *protocol.Results, of protocol.Standing) int {
	if results.Uncontested || results.Outcome == protocol.OutcomeAllLost || results.Outcome == protocol.OutcomeNoWinner {
		return unplaced
	}
	place := 1
	for _, other := range results.Standings {
		if other.Place < of.Place {
			place++
		}
	}
	return place
}

func pointsFor(place int) int {
	switch {
	case place == missed:
		return 0
	case place <= len(cupPoints):
		return cupPoints[place-1]
	}
	return 1
}

func (e *CupEntry) points() (sum int) {
	for _, place := range e.Places {
		sum += pointsFor(place)
	}
	return sum
}

// bestFirst returns the places in order of merit, with missed rounds last.
func (e *CupEntry) bestFirst() []int {
	places := e.latestFirst()
	slices.Sort(places)
	return places
}

// latestFirst returns the places from the last round back. A missed round is worse than any place.
func (e *CupEntry) latestFirst() (places []int) {
	for _, place := range slices.Backward(e.Places[:]) {
		places = append(places, cmp.Or(place, unplaced+1))
	}
	return places
}

// compareEntries orders by points, then by countback (most firsts, most seconds and so on), and then by the latest round in which they differ.
func compareEntries(a, b CupEntry) int {
	if byPoints := b.points() - a.points(); byPoints != 0 {
		return byPoints
	}
	return cmp.Or(slices.Compare(a.bestFirst(), b.bestFirst()), slices.Compare(a.latestFirst(), b.latestFirst()))
}

// A cupTable is kept in order of place.
type cupTable []CupEntry

// count enters a round's results. round is from 0.
func (t *cupTable) count(round int, results *protocol.Results, ro *roster, withProfiles bool) {
	for _, s := range results.Standings {
		p := ro.byID(s.ID)
		key := cupKey(p)
		i := slices.IndexFunc(*t, func(e CupEntry) bool { return e.Key == key })
		if i < 0 {
			i, *t = len(*t), append(*t, CupEntry{Key: key})
		}
		e := &(*t)[i]
		e.Name, e.Bot, e.Slot, e.Person = s.Name, s.Bot, s.Slot, p.sheetPerson(withProfiles)
		e.Places[round] = cupPlace(results, s)
	}
	slices.SortStableFunc(*t, compareEntries)
}

// strike takes a round out again, and with it whoever played no other.
func (t *cupTable) strike(round int) {
	for i := range *t {
		(*t)[i].Places[round] = missed
	}
	*t = slices.DeleteFunc(*t, func(e CupEntry) bool { return e.points() == 0 })
	slices.SortStableFunc(*t, compareEntries)
}

// placeOf returns the place of the line with an index. Two lines share one only if all their rounds went alike.
func (t cupTable) placeOf(i int) int {
	for i > 0 && t[i-1].Places == t[i].Places {
		i--
	}
	return i + 1
}
