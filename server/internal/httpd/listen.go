package httpd

import (
	"errors"
	"fmt"
	"net"
	"os"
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
