package client

import (
	"errors"
	"time"

	"glimwick/shared/protocol"
)

// Decoding a frame costs more than receiving it, and everyone in a room gets the same one. So under
// load one player in each room decodes everything, and the others decode in part: they scan every message,
// read a frame's step and phase, and decode only what is their own.

var (
	typeFrame   = typeOf(&protocol.Frame{})
	typeOwn     = typeOf(&protocol.Own{})
	typeGoodbye = typeOf(&protocol.Goodbye{})

	errUnreadable = errors.New("the server sent bytes that are no message")
)

func typeOf(m protocol.Message) int {
	w := scanner{rest: protocol.Encode(m)}
	w.token()
	return w.token()
}

// ReadFrameHead is a Read for a Partial player, and is cheaper still: unless its driver is due to think,
// it takes a frame's step and phase and looks no further. So Own is up to a few frames old.
func (p *Player) ReadFrameHead() error {
	data, err := p.Peer.Receive()
	if err != nil {
		return err
	}
	p.BytesIn += len(data)
	return p.decodeFrameHead(data)
}

func (p *Player) decodeFrameHead(data []byte) error {
	w := scanner{rest: data}
	w.token()
	kind, step, phase := w.token(), w.token(), w.token()
	if kind != typeFrame || w.broken || p.dueAt(p.Frames+1) {
		return p.decodePartially(data)
	}
	p.Frames++
	p.Frame.Step, p.Frame.Phase = step, protocol.Phase(phase)
	p.clock.observe(step, time.Now())
	if p.Own.Measured {
		p.clock.measure(p.Own.Early)
	}
	return nil
}

func (p *Player) decodePartially(data []byte) error {
	for w := (scanner{rest: data}); len(w.rest) > 0; {
		start := w.rest
		w.remaining = 1
		w.token()
		kind := w.token()
		var frame protocol.Frame
		if kind == typeFrame {
			frame.Step, frame.Phase = w.token(), protocol.Phase(w.token())
		}
		for w.remaining > 0 && !w.broken {
			w.token()
		}
		switch {
		case w.broken:
			return errUnreadable
		case kind == typeFrame:
			p.takeFrame(&frame)
		case kind == typeOwn || kind == typeGoodbye:
			if err := p.decode(start[:len(start)-len(w.rest)]); err != nil {
				return err
			}
		}
	}
	return nil
}

// A scanner skips over msgpack of the kinds that the protocol uses, and allocates nothing.
type scanner struct {
	rest      []byte
	remaining int // the values left of the message
	broken    bool
}

// token passes over one value, or the head of an array. It returns an unsigned integer's value.
func (w *scanner) token() int {
	w.remaining--
	code := w.number(1)
	switch {
	case code <= 0x7f:
		return code
	case code >= 0xcc && code <= 0xd3: // integers of 1, 2, 4 and 8 bytes: unsigned, then signed
		return w.number(1 << (code & 3))
	case code&0xf0 == 0x90:
		w.remaining += code & 0x0f
	case code == 0xdc || code == 0xdd: // longer arrays
		w.remaining += w.number(2 << (code - 0xdc))
	case code >= 0xe0 || code == 0xc2 || code == 0xc3: // small negative integers and booleans
	case code&0xe0 == 0xa0:
		w.take(code & 0x1f)
	case code >= 0xd9 && code <= 0xdb: // longer strings
		w.take(w.number(1 << (code - 0xd9)))
	case code >= 0xc4 && code <= 0xc6: // binary
		w.take(w.number(1 << (code - 0xc4)))
	default:
		w.broken = true
	}
	return 0
}

func (w *scanner) number(size int) (n int) {
	for _, b := range w.take(size) {
		n = n<<8 | int(b)
	}
	return n
}

func (w *scanner) take(size int) (taken []byte) {
	if size < 0 || size > len(w.rest) {
		w.broken = true
		return nil
	}
	taken, w.rest = w.rest[:size], w.rest[size:]
	return taken
}
