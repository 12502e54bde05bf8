//go:build !(amd64 || arm64) || noprefetch

package prefetch

import "unsafe"

func lines(unsafe.Pointer, uintptr) {}
