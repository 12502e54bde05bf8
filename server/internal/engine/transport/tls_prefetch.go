package transport

import (
	"crypto/tls"
	"reflect"
	"unsafe"

	"glimwick/server/internal/engine/prefetch"
)

// usualRecord is how much of the buffer for incoming records a tick's input fills.
const usualRecord = 128

// tlsMemory is what a tls.Conn touches for each record: each direction's cipher and its wrapper, the buffer for incoming
// records, and itself. Waiting for these is much of what TLS adds to a tick, as the benchmark's part tls shows. They are
// private, so they are found by reflection, and are only ever prefetched. What a later Go keeps elsewhere is left out.
type tlsMemory [6][]byte

// findTLSMemory must come after the handshake, and not beside a read or a write. A key update makes the ciphers'
// part stale, which costs only time.
func findTLSMemory(conn *tls.Conn) (m tlsMemory) {
	fields := reflect.ValueOf(conn).Elem()
	for i, direction := range []string{"in", "out"} {
		wrapper := pointee(field(field(fields, direction), "cipher"))
		m[2*i], m[2*i+1] = bytesOf(wrapper), bytesOf(pointee(field(wrapper, "aead")))
	}
	if buffer := field(field(fields, "rawInput"), "buf"); buffer.Kind() == reflect.Slice {
		m[4] = unsafe.Slice((*byte)(buffer.UnsafePointer()), min(buffer.Cap(), usualRecord))
	}
	m[5] = bytesOf(fields)
	return m
}

func (m *tlsMemory) prefetch() {
	for _, piece := range m {
		prefetch.Slice(piece)
	}
}

// field, pointee and bytesOf pass on the zero Value, which is something that was not found.
func field(v reflect.Value, name string) reflect.Value {
	if v.Kind() != reflect.Struct {
		return reflect.Value{}
	}
	return v.FieldByName(name)
}

// pointee is what the pointer in an interface points to.
func pointee(v reflect.Value) reflect.Value {
	if v.Kind() != reflect.Interface || v.Elem().Kind() != reflect.Pointer {
		return reflect.Value{}
	}
	return v.Elem().Elem()
}

func bytesOf(v reflect.Value) []byte {
	if !v.CanAddr() {
		return nil
	}
	return unsafe.Slice((*byte)(v.Addr().UnsafePointer()), v.Type().Size())
}
