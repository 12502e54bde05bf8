//go:build (amd64 || arm64) && !noprefetch

package prefetch

import "unsafe"

// lines issues a prefetch instruction for each cache line of a range. The instruction is only a hint: it
// reads nothing into the program, and cannot fault.
//
//go:noescape
func lines(start unsafe.Pointer, size uintptr)
