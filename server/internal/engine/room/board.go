package room

import (
	"slices"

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
	message := &b.message
	message.Panels = slices.Grow(message.Panels[:0], len(b.Panels))[:len(b.Panels)]
	for i, p := range b.Panels {
		signs := message.Panels[i].Signs[:0]
		for _, s := range p.Signs {
			signs = append(signs, protocol.Sign{Lantern: s.Lantern, X: s.At.X, Y: s.At.Y, Radius: s.Radius, Label: s.Label, LabelParts: s.LabelParts})
		}
		message.Panels[i] = protocol.Panel{
			Name: p.Name, Description: p.Description, Status: p.Status, Own: p.Own[id], Signs: signs,
			Script: p.Script, StatusParts: p.StatusParts, OwnParts: p.OwnParts[id],
		}
	}
	b.encoded.Reset()
	b.encoded.Write(message)
	return b.encoded.Bytes()
}
