// Package prefetch asks the processor to bring memory into its cache, and does not wait for it.
//
// Between two of a room's ticks, the other rooms and the kernel push its memory out. Code that then finds
// each line missing waits for them one by one. Asked for together, they arrive together, while the room's
// sockets are being read. `make bench-prefetch` measures what that saves.
package prefetch

import "unsafe"

// Value asks for what a pointer points to. It may be nil.
func Value[T any](p *T) {
	if p != nil {
		lines(unsafe.Pointer(p), unsafe.Sizeof(*p))
	}
}

// Slice asks for a slice's elements.
func Slice[T any](s []T) {
	if len(s) > 0 {
		lines(unsafe.Pointer(&s[0]), uintptr(len(s))*unsafe.Sizeof(s[0]))
	}
}
