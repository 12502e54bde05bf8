//go:build linux

package testbed

import (
	"context"
	"net"
	"path/filepath"
	"strconv"
)

// FreePort returns a port on loopback for a server that is yet to start.
func FreePort() int {
	port, _ := strconv.Atoi(portOf(freeAddress())) // it was written from a number
	return port
}

// StartSecure starts bin/glimwick for https on a port, trusting the roots in a file. dir is its home and its working
// folder, and has its log. It counts as ready once the port is open, since it may have no certificate.
func StartSecure(ctx context.Context, dir, rootsFile string, port int, flags ...string) (*Server, error) {
	binary, err := inSourceTree(ctx, "bin", "glimwick")
	if err != nil {
		return nil, err
	}
	address := net.JoinHostPort(loopback, strconv.Itoa(port))
	listening := func(ctx context.Context) error {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
		if err != nil {
			return err
		}
		return conn.Close()
	}
	args := append([]string{"env", "HOME=" + dir, "SSL_CERT_FILE=" + rootsFile, binary, "serve", "--addr", address}, flags...)
	server := &Server{newProcess(filepath.Join(dir, "secure.log"), listening, args...), "https://" + address}
	return server, server.Start(ctx)
}
