package main

import (
	"cmp"
	"fmt"
	"io"
	"net"
	"net/netip"
	"regexp"
	"slices"

	"glimwick/server/internal/app"
)

// links are the URLs at which a listener can be reached.
type links struct {
	local string   // from this machine
	lan   []string // from others, the likeliest first
}

func linksTo(listening net.Addr, secure bool, basePath string, machine []netip.Addr) links {
	bound := listening.(*net.TCPAddr).AddrPort()
	address := bound.Addr().Unmap()
	scheme := "http"
	if secure {
		scheme = "https"
	}
	link := func(host string) string {
		return scheme + "://" + net.JoinHostPort(host, fmt.Sprint(bound.Port())) + basePath
	}
	if !address.IsUnspecified() {
		return links{local: link(address.String())}
	}
	all := links{local: link("localhost")}
	for _, a := range machine {
		all.lan = append(all.lan, link(a.String()))
	}
	return all
}

// invite returns the link to give a friend on the same network, if there is one.
func (l links) invite() string { return cmp.Or(l.lan...) }

// virtualInterface matches the bridges of containers and virtual machines, which no friend can reach.
var virtualInterface = regexp.MustCompile(`^(docker|br-|veth|virbr|vmnet|vboxnet|lxc|lxd|cni|podman|bridge1|vEthernet|VMware|VirtualBox)`)

// machineAddresses returns this machine's IPv4 addresses, those that home routers give out first.
func machineAddresses() []netip.Addr {
	var found []netip.Addr
	interfaces, _ := net.Interfaces() // a sandbox may hide them; the local link still works
	for _, face := range interfaces {
		if face.Flags&net.FlagRunning == 0 || virtualInterface.MatchString(face.Name) {
			continue
		}
		addresses, _ := face.Addrs()
		for _, a := range addresses {
			if prefix, err := netip.ParsePrefix(a.String()); err == nil && prefix.Addr().Is4() && prefix.Addr().IsGlobalUnicast() {
				found = append(found, prefix.Addr())
			}
		}
	}
	rank := func(a netip.Addr) int {
		if a.IsPrivate() {
			return -int(a.As4()[0]) // 192.168, then 172.16, then 10, which VPNs favour
		}
		return 0
	}
	slices.SortStableFunc(found, func(a, b netip.Addr) int { return rank(a) - rank(b) })
	return found
}

// printBanner says where to go, in one write. The local link comes first, and scripts rely on that.
func printBanner(to io.Writer, l links, config app.Config, tokenPlace string) {
	text := fmt.Sprintf("Glimwick %s is running. Ctrl+C stops it.\n\n", version)
	line := func(label, value string) { text += fmt.Sprintf("  %-8s %s\n", label, value) }
	line("Local", l.local)
	for _, lan := range l.lan {
		line("LAN", lan)
	}
	if config.HTTP.PublicURL != "" {
		line("Public", config.HTTP.PublicURL)
	}
	line("Admin", cmp.Or(config.HTTP.PublicURL, l.local)+"admin")
	if tokenPlace != "" {
		line("Token", config.HTTP.AdminToken+"  (kept in "+tokenPlace+")")
	}
	fmt.Fprintln(to, text)
}
