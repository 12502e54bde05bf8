package replay

import (
	"encoding/binary"
	"slices"
	"time"

	"glimwick/server/internal/game"
	"glimwick/shared/protocol"
)

// simulatedShotEvery gives a film the twenty frames a second of a live round.
const simulatedShotEvery = 3

// A reel is shots in order of time.
type reel struct {
	shots []shot
	// notes are the casts and boards that wait to go in front of the next shot.
	notes []byte
}

type shot struct {
	elapsed int
	data    []byte
}

func (r *reel) add(elapsed int, data []byte) {
	r.shots, r.notes = append(r.shots, shot{elapsed, slices.Concat(r.notes, data)}), nil
}

// Film returns the round as protocol messages in a row: a Film, what a spectator would have been
// sent, and the Results. The browser holds it whole, so seeking asks nothing more of the server.
func (r *Replay) Film() []byte {
	head := &protocol.Film{PlayedAt: r.Header().At.UTC().Format(time.RFC3339), Simulated: true}
	var shots []shot
	for _, s := range r.segments {
		next, err := s.simulated()
		if err != nil {
			next, head.Simulated = s.stored(), false
		}
		// After a kill the room went back to its checkpoint, so what the file has past that never happened.
		for len(next) > 0 && len(shots) > 0 && shots[len(shots)-1].elapsed >= next[0].elapsed {
			shots = shots[:len(shots)-1]
		}
		shots = append(shots, next...)
	}
	film := protocol.Encode(head)
	for _, s := range shots {
		film = append(film, s.data...)
	}
	return append(film, r.results...)
}

func (s *segment) simulated() ([]shot, error) {
	var r reel
	c := camera{every: simulatedShotEvery}
	started := false
	err := s.simulate(func(rec record, w *game.World, events []game.Event) {
		// The first shot waits for the cast, which follows the world.
		if rec.tag == tagCast || rec.tag == tagBoard {
			r.notes = append(r.notes, rec.body...)
		}
		if rec.tag == tagStep || rec.tag == tagCast && !started {
			started = true
			if data := c.follow(w, events); data != nil {
				r.add(w.Elapsed, data)
			}
		}
	})
	return r.shots, err
}

func (s *segment) stored() []shot {
	var r reel
	for _, rec := range s.records {
		switch rec.tag {
		case tagCast, tagBoard:
			r.notes = append(r.notes, rec.body...)
		case tagShot:
			if elapsed, width := binary.Uvarint(rec.body); width > 0 {
				r.add(int(elapsed), rec.body[width:])
			}
		}
	}
	return r.shots
}
