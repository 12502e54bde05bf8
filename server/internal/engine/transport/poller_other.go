//go:build !linux

package transport

import "net"

// A poller has nothing to do here: the tuned path is for Linux, and the library has every connection.
type poller struct{}

func (*poller) adopt(*Conn, net.Conn, []byte) socket { return nil }
