package protocol

import (
	"bytes"

	"github.com/vmihailenco/msgpack/v5"
)

// Writer encodes messages into a buffer that it reuses. It drives the encoder by hand, which is
// several times faster than reflection. The zero value is ready; it must not be copied once used.
type Writer struct {
	buf bytes.Buffer
	enc *msgpack.Encoder
}

// Write appends a message.
func (w *Writer) Write(m Message) {
	if w.enc == nil {
		w.enc = msgpack.NewEncoder(&w.buf)
	}
	m.write(w)
}

// Bytes returns what has been written. It is valid until the next Write or Reset.
func (w *Writer) Bytes() []byte { return w.buf.Bytes() }

// Reset empties the buffer and keeps its memory.
func (w *Writer) Reset() { w.buf.Reset() }

// The encoder fails only when its output does, and a bytes.Buffer never does.

func (w *Writer) array(n int)     { _ = w.enc.EncodeArrayLen(n) }
func (w *Writer) int(v int)       { _ = w.enc.EncodeInt(int64(v)) }
func (w *Writer) bool(v bool)     { _ = w.enc.EncodeBool(v) }
func (w *Writer) string(v string) { _ = w.enc.EncodeString(v) }

// bytes writes nil as empty, where the library would write null.
func (w *Writer) bytes(v []byte) {
	_ = w.enc.EncodeBytesLen(len(v))
	w.buf.Write(v)
}
