package main

import (
	"net"
	"net/netip"
	"strconv"

	"glimwick/server/internal/lan"
)

// links are the URLs at which a listener can be reached.
type links struct {
	local string // from this machine

	scheme, basePath string
	bound            netip.AddrPort
	machine          func() lan.Machine
}

func linksTo(listening net.Addr, secure bool, basePath string, machine func() lan.Machine) links {
	bound := listening.(*net.TCPAddr).AddrPort()
	l := links{scheme: "http", basePath: basePath, bound: netip.AddrPortFrom(bound.Addr().Unmap(), bound.Port()), machine: machine}
	if secure {
		l.scheme = "https"
	}
	l.local = l.at("localhost")
	if !l.everywhere() {
		l.local = l.at(l.bound.Addr().String())
	}
	return l
}

func (l links) at(host string) string {
	return l.scheme + "://" + net.JoinHostPort(host, strconv.Itoa(int(l.bound.Port()))) + l.basePath
}

// everywhere reports whether the listener is on all of the machine's addresses.
func (l links) everywhere() bool { return l.bound.Addr().IsUnspecified() }

// forFriends returns the link to give a friend on the same network in place of the local one, or "".
func (l links) forFriends() string {
	if ip, ok := l.machine().ForFriends(); ok && l.everywhere() {
		return l.at(ip.String())
	}
	return ""
}

// forNodes returns the link for the other nodes of a cluster.
func (l links) forNodes() string {
	if ip, ok := l.machine().ForNodes(); ok && l.everywhere() {
		return l.at(ip.String())
	}
	return l.local
}

// listOthers gives line each link for other machines, the likeliest first.
func (l links) listOthers(line func(label, value string)) {
	if !l.everywhere() {
		return
	}
	for _, address := range l.machine().Addresses() {
		switch link := l.at(address.IP.String()); address.Kind {
		case lan.Network:
			line("LAN", link)
		case lan.VPN:
			line("VPN", link+"  (only for those in the VPN of "+address.On.Name+")")
		}
	}
}

// limit says why no link is of use to a friend, and what to do about it. It is empty if one is.
func (l links) limit() string {
	switch {
	case l.bound.Addr().IsLoopback():
		return "Only this machine can connect. To let friends in, set --addr :" + strconv.Itoa(int(l.bound.Port())) + ", or put a proxy in front."
	case !l.everywhere() || l.forFriends() != "":
		return ""
	case l.machine().Enclosed():
		return "This is a container, whose own address friends cannot reach. Invites carry the address that your browser uses;\n" +
			"to choose one, set --public-url."
	}
	return "This machine is on no local network. Invites will carry its address once it has joined one."
}
