// Package logtest keeps a log that a test reads while other goroutines write it.
package logtest

import (
	"strings"
	"sync"
)

// A Buffer is safe from any goroutine. Its zero value is empty.
type Buffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *Buffer) Write(line []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(line)
}

func (b *Buffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}
