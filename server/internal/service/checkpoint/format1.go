package checkpoint

// This file converts a room of format 1, which knew no people apart from their players: a mute was
// in the tally, under a browser and a name.

import (
	"maps"
	"slices"
	"strings"

	"glimwick/server/internal/engine/room"
)

// saved1 is room.Saved with the fields that differ. Being less deep, these take the others' place in JSON.
type saved1 struct {
	room.Saved
	Tally map[string]record1 `json:"Tally"`
	Open  *struct {
		room.Open
		Members []member1 `json:"Members"`
	} `json:"Open"`
}

type record1 struct {
	room.Record
	Muted           bool `json:"Muted"`
	MutedByOperator bool `json:"MutedByOperator"`
}

type member1 struct {
	room.SavedPlayer
	Operator bool    `json:"Operator"`
	Record   record1 `json:"Record"`
}

func (old *saved1) convert() *room.Saved {
	saved := old.Saved
	saved.Tally = room.Tally{}
	people, names := map[string]room.SavedPerson{}, map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(old.Tally)) {
		record := old.Tally[key]
		saved.Tally[key] = record.Record
		device, name, _ := strings.Cut(key, " ")
		if device == "" {
			continue
		}
		names[device] = name
		if record.Muted {
			people[device] = room.SavedPerson{Key: device, Muted: true, MutedByOperator: record.MutedByOperator || people[device].MutedByOperator}
		}
	}
	for i := range saved.Bans {
		saved.Bans[i].Number, saved.Bans[i].Name = i+1, names[saved.Bans[i].Person]
	}

	if old.Open != nil {
		saved.Open = &old.Open.Open
		present := map[string]room.SavedPerson{}
		for _, m := range old.Open.Members {
			saved.Open.Players = append(saved.Open.Players, m.convert(present))
		}
		// Whether somebody who is in the room is muted is what the room showed, whatever they were called before.
		maps.Copy(people, present)
	}
	for _, key := range slices.Sorted(maps.Keys(people)) {
		saved.People = append(saved.People, people[key])
	}
	return &saved
}

// convert adds the member's person to people.
func (m member1) convert(people map[string]room.SavedPerson) room.SavedPlayer {
	player := m.SavedPlayer
	player.Record = m.Record.Record
	if m.Bot {
		return player
	}
	anonymous := m.Person == ""
	if anonymous {
		player.Person = "token " + m.Token
	} else {
		player.TallyKey = room.TallyKey(m.Person, m.Name)
	}
	other := people[player.Person]
	people[player.Person] = room.SavedPerson{
		Key: player.Person, Anonymous: anonymous, Operator: m.Operator,
		Muted: m.Record.Muted || other.Muted, MutedByOperator: m.Record.MutedByOperator || other.MutedByOperator,
	}
	return player
}
