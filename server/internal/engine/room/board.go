package room

import (
	"bytes"
	"slices"

	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/shared/protocol"
)

// A board is what the running scripts show. It is a latest-value message, but a player may have a line of
// their own in it. A change of that line is sent to nobody else, since its very moment could give a hidden lantern away.
type board struct {
	scriptapi.Board
	version int
	// shared is the message with nobody's own lines. It last changed in sharedVersion, and each member's lines in ownVersions.
	shared        []byte
	sharedVersion int
	ownVersions   map[int]int
	// Scratch space for encoding.
	message protocol.Board
	encoded protocol.Writer
}

func (b *board) post(shown scriptapi.Board) {
	before := b.Board
	b.Board = shown
	b.version++
	b.message.Commands = b.message.Commands[:0]
	for _, verb := range shown.Verbs {
		b.message.Commands = append(b.message.Commands, verb.Name)
	}
	if shared := b.encode(0); !bytes.Equal(shared, b.shared) {
		b.shared, b.sharedVersion = bytes.Clone(shared), b.version
		clear(b.ownVersions)
		return
	}
	if b.ownVersions == nil {
		b.ownVersions = map[int]int{}
	}
	for i, panel := range shown.Panels {
		old := before.Panels[i]
		for _, lines := range []map[int]string{old.Own, panel.Own} {
			for id := range lines {
				if old.Own[id] != panel.Own[id] || !slices.Equal(old.OwnParts[id], panel.OwnParts[id]) {
					b.ownVersions[id] = b.version
				}
			}
		}
	}
}

// deliver returns a player's board if it has changed since the version that the client has, and notes that it now has this one.
func (b *board) deliver(has *int, id int) []byte {
	had := *has
	*has = b.version
	switch {
	case had == b.version || had >= max(b.sharedVersion, b.ownVersions[id]):
		return nil
	case slices.ContainsFunc(b.Panels, func(p scriptapi.Panel) bool { return p.Own[id] != "" }):
		return b.encode(id)
	}
	return b.shared
}

// forEverybody returns the board with nobody's own lines.
func (b *board) forEverybody() []byte { return b.shared }

// encode returns bytes that are valid until the next call.
func (b *board) encode(id int) []byte {
	b.Fill(&b.message, id)
	b.encoded.Reset()
	b.encoded.Write(&b.message)
	return b.encoded.Bytes()
}
