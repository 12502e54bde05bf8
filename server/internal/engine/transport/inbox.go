package transport

import (
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

// inboxSize bounds the messages that wait for the loop. A full inbox is the server's fault and not
// the client's, so nothing is dropped: reading stops until the loop has emptied it.
const inboxSize = 512

// An inbox is the messages that wait for the loop. It has the memory for a usual tick's, so that
// those make no garbage: one slot is being decoded into, one waits, and one is with the loop.
type inbox struct {
	messages []protocol.Message
	usual    [2]protocol.Message
	states   [3]slotState
	slots    [3]struct {
		message protocol.Inputs
		inputs  [protocol.InputsPerMessage]motion.Input
	}
}

type slotState uint8

const (
	slotFree    slotState = iota
	slotFilling           // it is with the reader, or among the messages
	slotLent              // the last Receive returned it
)

func (b *inbox) furnish() {
	b.messages = b.usual[:0]
	for i := range b.slots {
		b.slots[i].message.Inputs = b.slots[i].inputs[:0]
	}
}

func (b *inbox) fits(more int) bool { return len(b.messages)+more <= inboxSize }

// supply gives the reader a free slot for its next inputs. Without one, it allocates.
func (b *inbox) supply(reader *protocol.Reader) {
	for i, state := range b.states {
		if state == slotFree && reader.Reuse(&b.slots[i].message) {
			b.states[i] = slotFilling
		}
	}
}

// empty appends the messages, and frees the slots that it lent the last time.
func (b *inbox) empty(into []protocol.Message) []protocol.Message {
	for i, state := range b.states {
		if state == slotLent {
			b.states[i] = slotFree
		}
		for _, m := range b.messages {
			if inputs, _ := m.(*protocol.Inputs); inputs == &b.slots[i].message {
				b.states[i] = slotLent
			}
		}
	}
	into = append(into, b.messages...)
	clear(b.usual[:])
	b.messages = b.usual[:0]
	return into
}
