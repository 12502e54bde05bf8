package lan

import (
	"syscall"

	"golang.org/x/net/route"
)

// describe adds what the standard library does not say. macOS has a default route for each connected
// interface, and all but the one in use are scoped to their own.
func describe(_ *Machine, byIndex map[int]*Interface) {
	table, _ := route.FetchRIB(syscall.AF_INET, route.RIBTypeRoute, 0)
	messages, _ := route.ParseRIB(route.RIBTypeRoute, table)
	for _, message := range messages {
		r, is := message.(*route.RouteMessage)
		if !is || r.Flags&syscall.RTF_GATEWAY == 0 || len(r.Addrs) == 0 || byIndex[r.Index] == nil {
			continue
		}
		if to, is := r.Addrs[syscall.RTAX_DST].(*route.Inet4Addr); is && to.IP == [4]byte{} {
			byIndex[r.Index].addGateway(uint32(r.Flags & syscall.RTF_IFSCOPE))
		}
	}
}
