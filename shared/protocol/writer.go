package protocol

import (
	"math"

	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"
)

// Writer encodes messages into a buffer that it reuses. It drives the encoder by hand, which is
// several times faster than reflection, and itself appends the short arrays and small integers that
// make up a frame. The zero value is ready; it must not be copied once used.
type Writer struct {
	buf buffer
	enc *msgpack.Encoder
}

// A buffer is the encoder's output. It never fails, so neither does the encoder.
type buffer []byte

func (b *buffer) Write(p []byte) (int, error) {
	*b = append(*b, p...)
	return len(p), nil
}

func (b *buffer) WriteByte(c byte) error {
	*b = append(*b, c)
	return nil
}

// Write appends a message.
func (w *Writer) Write(m Message) {
	if w.enc == nil {
		w.enc = msgpack.NewEncoder(&w.buf)
	}
	m.write(w)
}

// Bytes returns what has been written. It is valid until the next Write or Reset.
func (w *Writer) Bytes() []byte { return w.buf }

// Reset empties the buffer and keeps its memory.
func (w *Writer) Reset() { w.buf = w.buf[:0] }

func (w *Writer) array(n int) {
	if n <= int(msgpcode.FixedArrayMask) {
		w.buf = append(w.buf, msgpcode.FixedArrayLow|byte(n))
	} else {
		_ = w.enc.EncodeArrayLen(n)
	}
}

func (w *Writer) int(v int) {
	switch {
	case v >= -32 && v <= math.MaxInt8:
		w.buf = append(w.buf, byte(v))
	case v >= math.MinInt8 && v < 0:
		w.buf = append(w.buf, msgpcode.Int8, byte(v))
	case v > 0 && v <= math.MaxUint8:
		w.buf = append(w.buf, msgpcode.Uint8, byte(v))
	case v > 0 && v <= math.MaxUint16:
		w.buf = append(w.buf, msgpcode.Uint16, byte(v>>8), byte(v))
	case v >= math.MinInt16 && v < 0:
		w.buf = append(w.buf, msgpcode.Int16, byte(v>>8), byte(v))
	case v > 0 && v <= math.MaxInt32: // a room's step, from its nineteenth minute on
		w.buf = append(w.buf, msgpcode.Uint32, byte(v>>24), byte(v>>16), byte(v>>8), byte(v))
	default:
		_ = w.enc.EncodeInt(int64(v))
	}
}

func (w *Writer) bool(v bool) {
	code := msgpcode.False
	if v {
		code = msgpcode.True
	}
	w.buf = append(w.buf, code)
}

func (w *Writer) string(v string) { _ = w.enc.EncodeString(v) }

// bytes writes nil as empty, where the library would write null.
func (w *Writer) bytes(v []byte) {
	_ = w.enc.EncodeBytesLen(len(v))
	w.buf = append(w.buf, v...)
}
