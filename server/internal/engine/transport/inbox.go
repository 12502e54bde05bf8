package transport

import (
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

// inboxSize is how many waiting messages fill an inbox; the last batch may go over. That is the server's fault
// and not the client's, so nothing is dropped: reading pauses until the loop has emptied it.
const inboxSize = 512

// An inbox is the messages that wait for the loop. It holds reusable slots for Inputs messages, so
// that a usual tick allocates nothing: one slot is being decoded into, one waits, and one is with the loop.
type inbox struct {
	messages []protocol.Message
	usual    [2]protocol.Message // the array under messages, until there are more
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

func (b *inbox) init() {
	b.messages = b.usual[:0]
	for i := range b.slots {
		b.slots[i].message.Inputs = b.slots[i].inputs[:0]
	}
}

func (b *inbox) full() bool { return len(b.messages) >= inboxSize }

// supply gives the reader a free slot for its next inputs. Without one, it allocates.
func (b *inbox) supply(reader *protocol.Reader) {
	for i, state := range b.states {
		if state != slotFree {
			continue
		}
		taken := reader.Reuse(&b.slots[i].message)
		if taken {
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
