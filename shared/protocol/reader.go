package protocol

import (
	"fmt"
	"io"
	"math"
	"unicode/utf8"

	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"
)

// maxDepth bounds the nesting of trailing fields that are passed over.
const maxDepth = 8

// Reader decodes untrusted bytes field by field. Left to itself, the msgpack library allocates
// whatever length a message claims, recurses without limit, wraps integers and reads null as zero;
// so every length is checked against the bytes that are left, and every value against its range.
//
// The first error sticks, and later reads return zero. The zero value is ready; it must not be
// copied once used.
type Reader struct {
	// Strict makes ReadServer refuse flags and enum values that this version does not know. It is
	// for checking this version's own output. ReadClient always refuses them.
	Strict bool

	// lenient is true while unknown flags and enum values are accepted.
	lenient bool
	src     source
	err     error
	spare   *Inputs
	dec     *msgpack.Decoder
}

// A source is like a bytes.Reader, but lets the Reader decode small values straight from its bytes.
type source struct {
	data []byte
	at   int
}

func (s *source) left() int { return len(s.data) - s.at }

func (s *source) Read(p []byte) (int, error) {
	n := copy(p, s.data[s.at:])
	s.at += n
	if n == 0 && len(p) > 0 {
		return 0, io.EOF
	}
	return n, nil
}

func (s *source) ReadByte() (byte, error) {
	if s.left() == 0 {
		return 0, io.EOF
	}
	s.at++
	return s.data[s.at-1], nil
}

// UnreadByte is called only after a ReadByte that succeeded.
func (s *source) UnreadByte() error {
	s.at--
	return nil
}

func (r *Reader) reset(data []byte, lenient bool) {
	r.src, r.err, r.lenient = source{data: data}, nil, lenient
	if r.dec == nil {
		r.dec = msgpack.NewDecoder(&r.src)
	}
}

func (r *Reader) more() bool { return r.err == nil && r.src.left() > 0 }

// rest returns the bytes that are left, or none after an error.
func (r *Reader) rest() []byte {
	if r.err != nil {
		return nil
	}
	return r.src.data[r.src.at:]
}

// advance consumes n of the bytes that rest returned.
func (r *Reader) advance(n int) { r.src.at += n }

// resized returns a list of a length, in the memory of an old one if that is enough.
func resized[T any](old []T, n int) []T {
	if old == nil || n > cap(old) {
		return make([]T, n)
	}
	return old[:n]
}

func (r *Reader) fail(field, format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("%s: %s", field, fmt.Sprintf(format, args...))
	}
}

// expect reports whether the next value is of the kind that is wanted.
func (r *Reader) expect(field, kind string, is func(code byte) bool) bool {
	if r.err != nil {
		return false
	}
	code, err := r.dec.PeekCode()
	if r.succeeded(field, err) && !is(code) {
		r.fail(field, "expected %s, found msgpack code 0x%02x", kind, code)
	}
	return r.err == nil
}

// succeeded records a read's error. Once the value's kind is known, a read fails only at the end of the data.
func (r *Reader) succeeded(field string, err error) bool {
	if err != nil {
		r.fail(field, "the message is cut short")
	}
	return r.err == nil
}

// length checks a claimed length. Each element takes a byte or more, so what is left bounds it.
func (r *Reader) length(field string, limit int, decode func() (int, error)) int {
	n, err := decode()
	switch {
	case !r.succeeded(field, err):
	case n < 0 || n > limit: // where an int has 32 bits, the library hands a huge length over as negative
		r.fail(field, "length %d, at most %d allowed", uint32(n), limit)
	case n > r.src.left():
		r.fail(field, "length %d, but only %d bytes follow", n, r.src.left())
	default:
		return n
	}
	return 0
}

func (r *Reader) array(field string, limit int) int {
	if rest := r.rest(); len(rest) > 0 && msgpcode.IsFixedArray(rest[0]) {
		if n := int(rest[0] & msgpcode.FixedArrayMask); n <= limit && n < len(rest) {
			r.advance(1)
			return n
		}
	}
	if !r.expect(field, "an array", isArray) {
		return 0
	}
	return r.length(field, limit, r.dec.DecodeArrayLen)
}

// open begins a struct, and returns how many elements it has.
func (r *Reader) open(name string, required int) int {
	n := r.array(name, math.MaxInt)
	if n < required {
		r.fail(name, "%d elements, expected at least %d", n, required)
	}
	return n
}

// close ends a struct, and skips the fields that trail the known ones.
func (r *Reader) close(trailing int) {
	for range trailing {
		r.skip(0)
	}
}

// peekType returns the type number of the message that comes next.
func (r *Reader) peekType() int {
	start := r.src.at
	r.open("message", 1)
	number := r.enum("message type", math.MaxUint8)
	r.src.at = start
	return number
}

// smallInt reads the three shortest forms of an integer, which nearly all have, or returns a size of 0.
func smallInt(data []byte) (v, size int) {
	switch {
	case len(data) >= 1 && data[0] <= msgpcode.PosFixedNumHigh:
		return int(data[0]), 1
	case len(data) >= 2 && data[0] == msgpcode.Uint8:
		return int(data[1]), 2
	case len(data) >= 3 && data[0] == msgpcode.Uint16:
		return int(data[1])<<8 | int(data[2]), 3
	}
	return 0, 0
}

func (r *Reader) int(field string, low, high int) int {
	if v, size := smallInt(r.rest()); size > 0 && low <= v && v <= high {
		r.advance(size)
		return v
	}
	if !r.expect(field, "an integer", isInt) {
		return 0
	}
	code, _ := r.dec.PeekCode()
	v, err := r.dec.DecodeInt64()
	switch {
	case !r.succeeded(field, err):
	case code == msgpcode.Uint64 && v < 0:
		r.fail(field, "%d is outside %d..%d", uint64(v), low, high)
	case v < int64(low) || v > int64(high):
		r.fail(field, "%d is outside %d..%d", v, low, high)
	default:
		return int(v)
	}
	return 0
}

// enum reads an enum's value or a set of flags, of which highest is the largest that this version knows.
func (r *Reader) enum(field string, highest int) int {
	if r.lenient {
		highest = MaxCount
	}
	return r.int(field, 0, highest)
}

func (r *Reader) bool(field string) bool {
	if !r.expect(field, "true or false", isBool) {
		return false
	}
	v, err := r.dec.DecodeBool()
	return r.succeeded(field, err) && v
}

func (r *Reader) string(field string, limit int) string {
	if !r.expect(field, "a string", msgpcode.IsString) {
		return ""
	}
	text := r.body(field, limit)
	if !utf8.Valid(text) {
		r.fail(field, "the text is not valid UTF-8")
		return ""
	}
	return string(text)
}

func (r *Reader) bytes(field string, limit int) []byte {
	if !r.expect(field, "binary data", msgpcode.IsBin) {
		return nil
	}
	return r.body(field, limit)
}

func (r *Reader) body(field string, limit int) []byte {
	data := make([]byte, r.length(field, limit, r.dec.DecodeBytesLen))
	r.succeeded(field, r.dec.ReadFull(data))
	return data
}

// skip passes over one value of the kinds that this protocol uses.
func (r *Reader) skip(depth int) {
	const field = "trailing field"
	if !r.expect(field, "an integer, boolean, string, binary or array", isKnown) {
		return
	}
	switch code, _ := r.dec.PeekCode(); {
	case isArray(code) && depth == maxDepth:
		r.fail(field, "arrays nested more than %d deep", maxDepth)
	case isArray(code):
		for n := r.array(field, math.MaxInt); n > 0 && r.err == nil; n-- {
			r.skip(depth + 1)
		}
	case msgpcode.IsString(code) || msgpcode.IsBin(code):
		r.body(field, math.MaxInt)
	default:
		r.succeeded(field, r.dec.Skip())
	}
}

func isArray(code byte) bool {
	return msgpcode.IsFixedArray(code) || code == msgpcode.Array16 || code == msgpcode.Array32
}

func isInt(code byte) bool {
	return msgpcode.IsFixedNum(code) || code >= msgpcode.Uint8 && code <= msgpcode.Int64
}

func isBool(code byte) bool { return code == msgpcode.True || code == msgpcode.False }

func isKnown(code byte) bool {
	return isInt(code) || isBool(code) || isArray(code) || msgpcode.IsString(code) || msgpcode.IsBin(code)
}
