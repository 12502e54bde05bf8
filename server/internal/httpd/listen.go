package httpd

import (
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"sync"
	"syscall"
)

// windowsAddressInUse is WSAEADDRINUSE, which Go does not match with syscall.EADDRINUSE.
const windowsAddressInUse = syscall.Errno(10048)

// Listen opens the server's port. An error is one line that says what to change.
func Listen(addr string) (net.Listener, error) { return listen(addr, "--addr") }

// ListenPlain is Listen for the port that redirects to https.
func ListenPlain(addr string) (net.Listener, error) { return listen(addr, "--http-port") }

func listen(addr, flag string) (net.Listener, error) {
	listener, err := net.Listen("tcp", addr)
	switch {
	case errors.Is(err, syscall.EADDRINUSE), errors.Is(err, windowsAddressInUse):
		return nil, fmt.Errorf("the address %s is already in use; stop what is using it, or pick another port with %s", addr, flag)
	case errors.Is(err, os.ErrPermission):
		return nil, fmt.Errorf("this user may not listen on %s; pick a port above 1023 with %s, or give the right to bind low ports: "+
			"`sudo setcap cap_net_bind_service=+ep` and the binary's path, or AmbientCapabilities=CAP_NET_BIND_SERVICE under systemd", addr, flag)
	case err != nil:
		return nil, fmt.Errorf("%w; check %s", err, flag)
	}
	return listener, nil
}

// TLSFromFiles returns the settings for https with a certificate in files, or nil if certFile is empty.
func TLSFromFiles(certFile, keyFile string, log *slog.Logger) (*tls.Config, error) {
	if certFile == "" {
		return nil, nil
	}
	pair := &certificate{certFile: certFile, keyFile: keyFile, log: log}
	if err := pair.load(); err != nil {
		return nil, fmt.Errorf("cannot use --tls-cert %s with --tls-key %s: %w", certFile, keyFile, err)
	}
	// Browsers fetch the pages over HTTP/2, and open an HTTP/1.1 connection for the socket.
	return &tls.Config{GetCertificate: pair.current, NextProtos: []string{"h2", "http/1.1"}}, nil
}

// certificate follows its files, so that a renewal needs no restart.
type certificate struct {
	certFile, keyFile string
	log               *slog.Logger

	mu     sync.Mutex
	loaded *tls.Certificate
	stamp  string // of the files when they were last tried
}

func (c *certificate) current(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.stampNow() != c.stamp {
		if err := c.load(); err != nil {
			c.log.Warn("the changed certificate cannot be used, so the old one stays", "error", err)
		}
	}
	return c.loaded, nil
}

func (c *certificate) load() error {
	c.stamp = c.stampNow()
	pair, err := tls.LoadX509KeyPair(c.certFile, c.keyFile)
	if err == nil {
		c.loaded = &pair
	}
	return err
}

func (c *certificate) stampNow() (stamp string) {
	for _, name := range []string{c.certFile, c.keyFile} {
		if info, err := os.Stat(name); err == nil {
			stamp += fmt.Sprintln(info.ModTime(), info.Size(), info.Mode())
		}
	}
	return stamp
}
