// Package prefetch brings memory into the cache just before it is used.
//
// Between two of a room's ticks, the other rooms and the kernel have pushed it out. Code that then
// finds each line missing in turn waits for them one by one; asked for together, they come together.
package prefetch

import "unsafe"

const cacheLine = 64

// Value fetches what a pointer points to. It may be nil, but must not be of size 0.
func Value[T any](p *T) {
	if p != nil {
		touch(unsafe.Pointer(p), unsafe.Sizeof(*p))
	}
}

// Slice fetches a slice's elements.
func Slice[T any](s []T) {
	if len(s) > 0 {
		touch(unsafe.Pointer(&s[0]), uintptr(len(s))*unsafe.Sizeof(s[0]))
	}
}

// touch reads a byte of each line. Nobody uses the sum, so it needs no lock; it is returned, and
// the function not inlined, so that the compiler keeps the reads.
//
//go:noinline
//go:norace
//nolint:unparam // As above.
func touch(start unsafe.Pointer, size uintptr) (sum byte) {
	for at := uintptr(0); at < size; at += cacheLine {
		sum += *(*byte)(unsafe.Add(start, at))
	}
	return sum + *(*byte)(unsafe.Add(start, size-1))
}
