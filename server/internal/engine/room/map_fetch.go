package room

import (
	"glimwick/server/internal/engine/room/options"
	"glimwick/shared/protocol"
)

// A mapFetch is a saved map that the host has asked for, while it is read off the loop. The room keeps
// its old map until the new one has come, so a wrong id or a database that is down changes nothing.
type mapFetch struct {
	id string
	by *player
	// answer is nil while nothing is being fetched.
	answer <-chan options.FetchedMap
}

// start asks for a map. It takes the place of an earlier request.
func (f *mapFetch) start(id string, source options.MapSource, by *player) error {
	answer, err := options.AskForMap(source, id)
	if err == nil {
		*f = mapFetch{id: id, by: by, answer: answer}
	}
	return err
}

func (f *mapFetch) pending() bool { return f.answer != nil }

// finish gives the room its map if that has come, or tells whoever asked why it has not.
func (f *mapFetch) finish(r *Room) {
	select {
	case fetched := <-f.answer:
		if err := r.settings.TakeMap(f.id, fetched); err != nil {
			r.roster.tell(only(f.by), protocol.ChatError, explain(err))
		} else {
			r.checkpoints.urgent = true
			r.seating.rearrange()
		}
		*f = mapFetch{}
	default:
	}
}
