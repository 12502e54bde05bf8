//go:build infra

package clustertest

import (
	"io"
	"net"
	"net/url"
	"slices"
	"strings"
	"sync"

	"glimwick/server/internal/testkit/testbed"
)

// A wire is the network between one node and a server. While it is locked it carries nothing, and says nothing of that.
type wire struct{ sync.RWMutex }

// wire puts one in the way of each URL in a flag, from the node's next start.
func (r *rig) wire(node *testbed.Server, flag string) *wire {
	w, value := &wire{}, &node.Args[slices.Index(node.Args, flag)+1]
	for text := range strings.SplitSeq(*value, ",") {
		far, err := url.Parse(text)
		r.check(err)
		near, err := net.Listen("tcp", "127.0.0.1:0")
		r.check(err)
		r.t.Cleanup(func() { near.Close() })
		*value = strings.Replace(*value, far.Host, near.Addr().String(), 1)
		go w.serve(near, far.Host)
	}
	return w
}

func (w *wire) serve(listener net.Listener, address string) {
	for {
		near, err := listener.Accept()
		if err != nil {
			return
		}
		far, err := net.Dial("tcp", address)
		if err != nil {
			near.Close()
			continue
		}
		go w.carry(near, far)
		go w.carry(far, near)
	}
}

func (w *wire) carry(to io.WriteCloser, from io.Reader) {
	defer to.Close()
	for buffer := make([]byte, 32<<10); ; {
		n, err := from.Read(buffer)
		w.RLock()
		_, _ = to.Write(buffer[:n]) // if that side has gone, the other carry ends this one
		w.RUnlock()
		if err != nil {
			return
		}
	}
}
