// Package lan finds the addresses at which others can reach this machine. It reads the interfaces and the
// routing table, and sends no packet.
package lan

import (
	"cmp"
	"net"
	"net/netip"
	"regexp"
	"slices"
)

// Machine is a description of the network as this process sees it.
type Machine struct {
	Interfaces []Interface
	// Container is true inside Docker, Podman or Kubernetes, and WSL inside Windows' Linux.
	Container, WSL bool
}

// Interface is one network interface.
type Interface struct {
	Name  string
	Flags net.Flags
	// Driver is what the system says of it beside its name: a kind such as "veth" on Linux, and a product on Windows.
	Driver    string
	Addresses []netip.Addr
	// Gateway is true if it has a default route. Of several, the one with the lowest Metric is used.
	Gateway bool
	Metric  uint32
}

// Kind says who can reach an address. The kinds are in the order of their use to a friend.
type Kind int

const (
	// Network is the machine's own network, by cable or radio.
	Network Kind = iota
	// VPN is for those in the same VPN.
	VPN
	// Inner is the address of the container that this process is in. Only its host and other containers reach it.
	Inner
	// Virtual is a bridge to this machine's own containers and virtual machines.
	Virtual
)

// Address is an IPv4 address of the machine.
type Address struct {
	IP   netip.Addr
	Kind Kind
	On   Interface
}

var (
	vpnName   = regexp.MustCompile(`(?i)^(u?tun|tap|wg|zt|feth|ipsec|ham\d|nebula|nordlynx|proton|cscotun|gpd)|tailscale|zerotier|wireguard|vpn|hamachi|warp`)
	vpnDriver = regexp.MustCompile(`(?i)^(tun|xfrm|vti|gre|ipip)$|wireguard|vpn|wintun|tap-|tunnel|tailscale|zerotier|hamachi|anyconnect|pangp|fortinet`)

	virtualName = regexp.MustCompile(`(?i)^(docker|br-[0-9a-f]{12}|veth|virbr|vmnet|vboxnet|vnic|lxc|lxd|incus|cni|podman|flannel|cali|cilium|kube-|bridge1)|vmware|virtualbox|wsl`)
	// An operator's own br0 or vmbr0 may hold the real address, so a bridge is virtual only if it leads nowhere.
	virtualDriver = regexp.MustCompile(`(?i)^(bridge|veth|dummy|vxlan)$|hyper-v virtual|vmware virtual|virtualbox`)

	// innerDriver is how a container is joined to its host. With the host's own network, or a macvlan, it is none of these.
	innerDriver = regexp.MustCompile(`^(veth|tun|netkit|)$`)
	innerName   = regexp.MustCompile(`^(eth|tap)\d`)

	// sharedRange is for carriers' NAT, and Tailscale uses it too.
	sharedRange = netip.MustParsePrefix("100.64.0.0/10")
	// wslRange is where Windows puts its Linux, unless that mirrors the host's addresses.
	wslRange = netip.MustParsePrefix("172.16.0.0/12")
	// madeUpRanges never leave the machine: those of 464XLAT, and of proxies that take all traffic.
	madeUpRanges = []netip.Prefix{netip.MustParsePrefix("192.0.0.0/24"), netip.MustParsePrefix("198.18.0.0/15")}
)

func (m Machine) kindOf(face Interface, ip netip.Addr) Kind {
	switch {
	case m.Container && m.isInner(face), m.WSL && face.Gateway && wslRange.Contains(ip):
		return Inner
	case vpnName.MatchString(face.Name), vpnDriver.MatchString(face.Driver):
		return VPN // even with the default route, which a full tunnel takes
	case face.Flags&net.FlagPointToPoint != 0 && (ip.IsPrivate() || sharedRange.Contains(ip)):
		return VPN // with a public address it is a line to the provider, such as PPPoE
	case face.Gateway:
		return Network // whatever its name: Hyper-V's external switch and an LXC guest's veth are on the real network
	case virtualName.MatchString(face.Name), virtualDriver.MatchString(face.Driver):
		return Virtual
	case sharedRange.Contains(ip):
		return VPN
	}
	return Network
}

// isInner reports whether an interface is a container's own link to its host. The driver is not enough to tell: a real
// network card reports none, and nor does the interface of a sandbox such as gVisor. So an interface counts as real if
// the host's bridges are visible beside it, or if its name is not a generic one such as eth0.
func (m Machine) isInner(face Interface) bool {
	seesHost := slices.ContainsFunc(m.Interfaces, func(other Interface) bool { return other.Driver == "bridge" })
	return !seesHost && innerDriver.MatchString(face.Driver) && innerName.MatchString(face.Name)
}

// Addresses returns those that anybody else could reach, the likeliest for a friend first.
func (m Machine) Addresses() []Address {
	var found []Address
	for _, face := range m.Interfaces {
		if face.Flags&net.FlagRunning == 0 || face.Flags&net.FlagLoopback != 0 {
			continue
		}
		for _, ip := range face.Addresses {
			madeUp := slices.ContainsFunc(madeUpRanges, func(r netip.Prefix) bool { return r.Contains(ip) })
			if ip.Is4() && ip.IsGlobalUnicast() && !madeUp { // which leaves out link-local ones
				found = append(found, Address{IP: ip, Kind: m.kindOf(face, ip), On: face})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Address) int {
		return cmp.Or(
			cmp.Compare(a.Kind, b.Kind),
			trueFirst(!sharedRange.Contains(a.IP), !sharedRange.Contains(b.IP)), // a mobile modem's
			trueFirst(a.On.Gateway, b.On.Gateway),
			cmp.Compare(a.On.Metric, b.On.Metric),
			byRange(a, b),
		)
	})
	return found
}

// ForFriends returns the address for an invite, if the machine has one on a real network.
func (m Machine) ForFriends() (ip netip.Addr, ok bool) {
	if all := m.Addresses(); len(all) > 0 && all[0].Kind == Network {
		return all[0].IP, true
	}
	return ip, false
}

// ForNodes returns the address at which a cluster's other nodes are likeliest to reach this one. A container's is right
// for that. A private network, even a VPN, comes before a public one, since the traffic between nodes holds secrets.
func (m Machine) ForNodes() (ip netip.Addr, ok bool) {
	usable := slices.DeleteFunc(m.Addresses(), func(a Address) bool { return a.Kind == Virtual })
	if len(usable) == 0 {
		return ip, false
	}
	return slices.MinFunc(usable, func(a, b Address) int {
		return cmp.Or(trueFirst(a.IP.IsPrivate(), b.IP.IsPrivate()), trueFirst(a.Kind != VPN, b.Kind != VPN))
	}).IP, true
}

// Enclosed reports whether the process is in a container, and has no address but that container's.
func (m Machine) Enclosed() bool {
	_, reachable := m.ForFriends()
	return !reachable && slices.ContainsFunc(m.Addresses(), func(a Address) bool { return a.Kind == Inner })
}

// byRange puts first what home routers give out: 192.168, then 172.16, then 10, and then the public ones.
func byRange(a, b Address) int {
	rank := func(ip netip.Addr) int {
		if ip.IsPrivate() {
			return -int(ip.As4()[0])
		}
		return 0
	}
	return cmp.Compare(rank(a.IP), rank(b.IP))
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
