package lan

import (
	"net"
	"net/netip"
	"strconv"
)

// Links are the URLs at which a listener can be reached.
type Links struct {
	// Local is the link for a browser on this machine.
	Local string

	scheme, basePath string
	bound            netip.AddrPort
	machine          func() Machine
}

// LinksTo returns the links to a TCP listener. machine is called whenever a link for others is needed, so that those
// follow a change of network.
func LinksTo(listening net.Addr, secure bool, basePath string, machine func() Machine) Links {
	bound := listening.(*net.TCPAddr).AddrPort()
	l := Links{scheme: "http", basePath: basePath, bound: netip.AddrPortFrom(bound.Addr().Unmap(), bound.Port()), machine: machine}
	if secure {
		l.scheme = "https"
	}
	l.Local = l.at("localhost")
	if !l.everywhere() {
		l.Local = l.at(l.bound.Addr().String())
	}
	return l
}

func (l Links) at(host string) string {
	return l.scheme + "://" + net.JoinHostPort(host, strconv.Itoa(int(l.bound.Port()))) + l.basePath
}

// everywhere reports whether the listener is on all of the machine's addresses.
func (l Links) everywhere() bool { return l.bound.Addr().IsUnspecified() }

// ForFriends returns the link to give a friend on the same network in place of the local one, or "".
func (l Links) ForFriends() string {
	if ip, ok := l.machine().ForFriends(); ok && l.everywhere() {
		return l.at(ip.String())
	}
	return ""
}

// ForNodes returns the link for the other nodes of a cluster.
func (l Links) ForNodes() string {
	if ip, ok := l.machine().ForNodes(); ok && l.everywhere() {
		return l.at(ip.String())
	}
	return l.Local
}

// ListOthers calls line with each link for other machines and its label, the one that is likeliest to work first.
func (l Links) ListOthers(line func(label, value string)) {
	if !l.everywhere() {
		return
	}
	for _, address := range l.machine().Addresses() {
		switch link := l.at(address.IP.String()); address.Kind {
		case Network:
			line("LAN", link)
		case VPN:
			line("VPN", link+"  (only for those in the VPN of "+address.On.Name+")")
		}
	}
}

// Obstacle says why no link is of use to a friend, and what to do about it. It is empty if one is.
func (l Links) Obstacle() string {
	switch {
	case l.bound.Addr().IsLoopback():
		return "Only this machine can connect. To let friends in, set --addr :" + strconv.Itoa(int(l.bound.Port())) + ", or put a proxy in front."
	case !l.everywhere() || l.ForFriends() != "":
		return ""
	case l.machine().Enclosed():
		return "This is a container, whose own address friends cannot reach. Invites carry the address that your browser uses;\n" +
			"to choose one, set --public-url."
	}
	return "This machine is on no local network. Invites will carry its address once it has joined one."
}
