// Package protocol is what crosses the socket: every message, its ranges, and its msgpack form.
//
// The structs in this package are the schema. A `//wire:client N` or `//wire:server N` line makes
// one a message with type number N, `range` bounds an integer, and `max` bounds the bytes of a
// string or the length of a list (`each` bounds a list's strings). From them `go generate` writes the
// Go codec, the TypeScript types and docs/messages.md.
//
// Add fields at the end and never reuse a number. A reader ignores fields that trail those it knows,
// and gives a missing one the value of its `default` tag, or zero. A `//wire:unknown VALUE` line on an
// enum names what the page reads in place of a value that it does not know. The structs with `json`
// tags are also stored as JSON, in saved rooms and replays, and those names never change. A text or list
// with the tag `page:"optional"` may be left out of a TypeScript object, and is then written as empty.
package protocol

import (
	"fmt"
	"strconv"
)

//go:generate go run ../generate

const (
	// Version is the protocol version that a client names in its hello.
	Version = 1
	// MaxClientBytes bounds one WebSocket message from a client.
	MaxClientBytes = 4096
	// MaxServerBytes bounds one WebSocket message from the server.
	MaxServerBytes = 1 << 20
	// MaxClientBatch bounds the number of protocol messages in one WebSocket message from a client.
	MaxClientBatch = 16
	// MaxID is the largest member id. Id 0 means nobody.
	MaxID = 127
	// MaxCount bounds scores, serial numbers and whatever else only counts up.
	MaxCount = 1<<31 - 1
)

// Message is a pointer to one of the message structs.
type Message interface {
	write(w *Writer)
	read(r *Reader)
}

// ReadClient decodes one WebSocket message from a client, and appends what it holds to into.
// An error names the field and the value at fault, and is meant to be shown to the sender.
func (r *Reader) ReadClient(data []byte, into []Message) ([]Message, error) {
	if len(data) > MaxClientBytes {
		return into, fmt.Errorf("message of %d bytes, at most %d allowed", len(data), MaxClientBytes)
	}
	r.reset(data, false)
	for count := 0; r.more(); count++ {
		if count == MaxClientBatch {
			return into, fmt.Errorf("more than %d messages in one batch", MaxClientBatch)
		}
		number := r.peekType()
		m := r.clientMessage(number)
		if m == nil {
			r.fail("message type", "%d is unknown", number)
			break
		}
		m.read(r)
		if r.err == nil {
			into = append(into, m)
		}
	}
	return into, r.err
}

// Reuse gives the reader a message that nobody needs any more, to decode the next Inputs into.
// They are nearly all that a client sends, and would otherwise be most of a server's garbage.
// It reports false if the reader still has the last one.
func (r *Reader) Reuse(spare *Inputs) (taken bool) {
	taken = r.spare == nil
	if taken {
		r.spare = spare
	}
	return taken
}

func (r *Reader) clientMessage(number int) Message {
	if m := r.spare; m != nil && number == inputsNumber {
		r.spare = nil
		return m
	}
	return newClientMessage(number)
}

// ReadServer decodes one WebSocket message from the server, and appends what it holds to into.
// A later server may know more than this reader: unknown types are skipped, and unknown flags and
// enum values are kept as their numbers.
func (r *Reader) ReadServer(data []byte, into []Message) ([]Message, error) {
	r.reset(data, !r.Strict)
	for r.more() {
		m := newServerMessage(r.peekType())
		if m == nil {
			r.skip(0)
			continue
		}
		m.read(r)
		if r.err == nil {
			into = append(into, m)
		}
	}
	return into, r.err
}

// enumName returns a value's name, or its number if it has none in this version.
func enumName(names []string, value int) string {
	if value < 0 || value >= len(names) {
		return strconv.Itoa(value)
	}
	return names[value]
}

// Encode returns the bytes of one WebSocket message. A hot path keeps a Writer instead.
func Encode(messages ...Message) []byte {
	var w Writer
	for _, m := range messages {
		w.Write(m)
	}
	return w.Bytes()
}
