package certificate

import (
	"crypto/tls"
	"fmt"
	"log/slog"
	"os"
	"sync"
)

// Files is a certificate that the operator brings. It follows its two files, so that a renewal needs no restart.
// It is safe from any goroutine.
type Files struct {
	chain, key string
	log        *slog.Logger

	mu     sync.Mutex
	loaded *tls.Certificate
	stamp  string // of the files when they were last tried
}

// OpenFiles reads a chain and its key, in PEM. They may be one file.
func OpenFiles(chain, key string, log *slog.Logger) (*Files, error) {
	f := &Files{chain: chain, key: key, log: log}
	if err := f.load(); err != nil {
		return nil, fmt.Errorf("cannot use --tls-cert %s with --tls-key %s: %w", chain, key, err)
	}
	return f, nil
}

// TLS returns new settings for the https port.
func (f *Files) TLS() *tls.Config {
	return serving(func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return f.current(), nil })
}

// Stats sees a renewal even if nobody has connected since.
func (f *Files) Stats() Stats { return Stats{Expires: f.current().Leaf.NotAfter.Unix()} }

func (f *Files) current() *tls.Certificate {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.stampNow() != f.stamp {
		if err := f.load(); err != nil {
			f.log.Warn("the changed certificate cannot be used, so the old one stays", "error", err)
		}
	}
	return f.loaded
}

func (f *Files) load() error {
	f.stamp = f.stampNow()
	pair, err := tls.LoadX509KeyPair(f.chain, f.key)
	if err == nil {
		f.loaded = &pair
	}
	return err
}

func (f *Files) stampNow() (stamp string) {
	for _, name := range []string{f.chain, f.key} {
		if info, err := os.Stat(name); err == nil {
			stamp += fmt.Sprintln(info.ModTime(), info.Size(), info.Mode())
		}
	}
	return stamp
}
