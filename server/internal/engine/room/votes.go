package room

import "slices"

// voteLife is how long a vote to kick counts.
const voteLife = 60 * second

// A Vote is for removing a person, so it holds though they leave and come back. It counts for the voter's
// address, so that opening more tabs or browsers gives nobody more of them.
type Vote struct {
	// By and Against are people's keys.
	By      string `json:"By"`
	Against string `json:"Against"`
	Address string `json:"Address"`
	At      int    `json:"At"`
}

type votes []Vote

// cast adds a vote, unless that person or address has one against the same person.
func (vs *votes) cast(by *player, against *person, now int) (added bool) {
	*vs = slices.DeleteFunc(*vs, func(v Vote) bool { return now-v.At >= voteLife })
	repeated := slices.ContainsFunc(*vs, func(v Vote) bool {
		return v.Against == against.key && (v.Address == by.address || v.By == by.person.key)
	})
	if !repeated {
		*vs = append(*vs, Vote{By: by.person.key, Against: against.key, Address: by.address, At: now})
	}
	return !repeated
}

// count returns how many of the voters' addresses have voted against a person, and how many must.
func (vs *votes) count(against *person, voters []*player) (cast, needed int) {
	addresses := map[string]bool{}
	for _, p := range voters {
		addresses[p.address] = true
	}
	for _, v := range *vs {
		if v.Against == against.key && addresses[v.Address] {
			cast++
		}
	}
	return cast, max(len(addresses)/2+1, 2)
}
