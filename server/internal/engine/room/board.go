package room

import (
	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/shared/protocol"
)

// A board is what the running house rules show. It is a latest-value message, but encoded for each
// player, who has a line of their own in it.
type board struct {
	scriptapi.Board
	version int
	// Scratch space for encoding.
	message protocol.Board
	encoded protocol.Writer
}

func (b *board) post(shown scriptapi.Board) {
	b.Board = shown
	b.version++
	b.message.Commands = b.message.Commands[:0]
	for _, verb := range shown.Verbs {
		b.message.Commands = append(b.message.Commands, verb.Name)
	}
}

// deliver returns a player's board if the client has another version, and notes that it now has this one.
func (b *board) deliver(has *int, id int) []byte {
	if *has == b.version {
		return nil
	}
	*has = b.version
	return b.encode(id)
}

// forEverybody returns the board with nobody's own lines.
func (b *board) forEverybody() []byte { return b.encode(0) }

// encode returns bytes that are valid until the next call.
func (b *board) encode(id int) []byte {
	b.Fill(&b.message, id)
	b.encoded.Reset()
	b.encoded.Write(&b.message)
	return b.encoded.Bytes()
}
