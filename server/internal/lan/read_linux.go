package lan

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// describe adds what the standard library does not say.
func describe(m *Machine, byIndex map[int]*Interface) {
	m.Container = os.Getenv("KUBERNETES_SERVICE_HOST") != "" ||
		slices.ContainsFunc([]string{"/.dockerenv", "/run/.containerenv"}, func(marker string) bool {
			_, err := os.Stat(marker)
			return err == nil
		})
	release, _ := os.ReadFile("/proc/sys/kernel/osrelease")
	m.WSL = bytes.Contains(release, []byte("microsoft-standard"))
	readDrivers(byIndex)
	routes, _ := os.ReadFile("/proc/self/net/route")
	markGateways(m.Interfaces, string(routes))
}

// readDrivers asks netlink for the kind of each link, which is what `ip -details link` shows.
func readDrivers(byIndex map[int]*Interface) {
	dump, _ := syscall.NetlinkRIB(syscall.RTM_GETLINK, syscall.AF_UNSPEC)
	links, _ := syscall.ParseNetlinkMessage(dump)
	for _, link := range links {
		var header syscall.IfInfomsg
		if _, err := binary.Decode(link.Data, binary.NativeEndian, &header); err != nil || link.Header.Type != syscall.RTM_NEWLINK {
			continue
		}
		attributes, _ := syscall.ParseNetlinkRouteAttr(&link)
		for _, attribute := range attributes {
			// The kernel puts the kind first in the link's info: a length, a type, and the text with a NUL after it.
			face, info := byIndex[int(header.Index)], attribute.Value
			if face != nil && attribute.Attr.Type&^unix.NLA_F_NESTED == unix.IFLA_LINKINFO &&
				len(info) > unix.SizeofRtAttr && binary.NativeEndian.Uint16(info[2:]) == unix.IFLA_INFO_KIND {
				face.Driver = unix.ByteSliceToString(info[unix.SizeofRtAttr:])
			}
		}
	}
}

// markGateways reads the main routing table, in the form of /proc/net/route.
func markGateways(interfaces []Interface, table string) {
	for line := range strings.Lines(table) {
		var name, skip, mask string
		var metric uint32
		if _, err := fmt.Sscan(line, &name, &skip, &skip, &skip, &skip, &skip, &metric, &mask); err != nil || mask != "00000000" {
			continue
		}
		if i := slices.IndexFunc(interfaces, func(face Interface) bool { return face.Name == name }); i >= 0 {
			interfaces[i].addGateway(metric)
		}
	}
}
