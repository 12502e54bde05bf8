package room

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"slices"

	"glimwick/server/internal/engine/room/chat"
)

// maxPeople bounds the people whom a room remembers. Past it, one who is not here is forgotten.
const maxPeople = 512

// A person is one browser, known to the room for as long as the room lives. Sanctions, rate limits and
// the host's claim belong to the person, so that neither a second tab nor another name escapes them.
type person struct {
	// key is the fingerprint of the browser's device secret.
	key string
	// anonymous is true for a client that sent no device. It matches no other client, and is forgotten with its player.
	anonymous bool
	// operator marks the server's operator, who is watching: never made host, and beyond the host's reach.
	operator bool
	// holdsHostKey is true once they have shown the key of a reserved room.
	holdsHostKey bool

	muted bool
	// mutedByOperator keeps the host from lifting the mute.
	mutedByOperator bool
	speaker         chat.Speaker
	// aliases are oldest first. renamed is true once the host has imposed one.
	aliases []Alias
	renamed bool
	// players is how many of the roster's players are this person's.
	players int
}

// numberIn is how clients know a person in the room with a code. It is 0 for no person, and tells nothing of the key.
func (p *person) numberIn(code string) int {
	if p == nil {
		return 0
	}
	sum := sha256.Sum256([]byte(code + p.key))
	return 1 + int(binary.BigEndian.Uint32(sum[:])>>2)
}

// people are in the order in which they last joined.
type people struct{ list []*person }

// Fingerprint is the hash that a room keeps in place of a secret, so that a saved room gives none away
// and comparing two needs no constant time. An empty secret has an empty fingerprint.
func Fingerprint(secret string) string {
	if secret == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:16])
}

// find returns the person with a key, or nil.
func (ps *people) find(key string) *person {
	for _, p := range ps.list {
		if p.key == key {
			return p
		}
	}
	return nil
}

// enter returns the person with a key, who may be new. The empty key always makes a new one.
func (ps *people) enter(key string, now int) *person {
	p := ps.find(key)
	if p == nil {
		p = &person{key: key, speaker: chat.NewSpeaker(nil, now)}
	}
	if key == "" {
		p.key, p.anonymous = Fingerprint(rand.Text()), true
	}
	ps.forget(p)
	if len(ps.list) >= maxPeople {
		ps.forget(ps.nextToForget())
	}
	ps.list = append(ps.list, p)
	return p
}

func (ps *people) forget(gone *person) {
	ps.list = slices.DeleteFunc(ps.list, func(p *person) bool { return p == gone })
}

// nextToForget returns the absent person who joined longest ago, and if possible one who is neither muted nor renamed.
func (ps *people) nextToForget() (oldest *person) {
	for _, p := range ps.list {
		switch {
		case p.players > 0:
		case !p.muted && !p.renamed:
			return p
		case oldest == nil:
			oldest = p
		}
	}
	return oldest
}
