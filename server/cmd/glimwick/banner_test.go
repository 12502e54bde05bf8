package main

import (
	"net"
	"net/netip"
	"strings"
	"testing"

	"glimwick/server/internal/app"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/lan"
)

func TestLinksAreOfferedOnlyWhereTheyWork(t *testing.T) {
	face := func(name, driver, ip string) lan.Interface {
		return lan.Interface{Name: name, Driver: driver, Flags: net.FlagRunning, Addresses: []netip.Addr{netip.MustParseAddr(ip)}}
	}
	laptop := lan.Machine{Interfaces: []lan.Interface{face("tun0", "tun", "192.168.8.2"), face("docker0", "bridge", "172.17.0.1"), face("en0", "", "10.0.0.5")}}
	container := lan.Machine{Container: true, Interfaces: []lan.Interface{face("eth0", "veth", "172.17.0.2")}}
	for _, c := range []struct {
		machine                     lan.Machine
		bound, invite, node, banner string
	}{
		{laptop, "[::]:8080", "http://10.0.0.5:8080/", "http://10.0.0.5:8080/", "Local    http://localhost:8080/\n  LAN      http://10.0.0.5:8080/\n  VPN      http://192.168.8.2:8080/"},
		{laptop, "127.0.0.1:8080", "", "http://127.0.0.1:8080/", "Only this machine can connect"},
		{laptop, "[::1]:8080", "", "http://[::1]:8080/", "Local    http://[::1]:8080/\n  Admin"},
		{laptop, "192.168.8.2:8080", "", "http://192.168.8.2:8080/", "Local    http://192.168.8.2:8080/\n  Admin"},
		{container, "[::]:8080", "", "http://172.17.0.2:8080/", "set --public-url"},
		{lan.Machine{}, "0.0.0.0:8080", "", "http://localhost:8080/", "on no local network"},
	} {
		l := lan.LinksTo(net.TCPAddrFromAddrPort(netip.MustParseAddrPort(c.bound)), false, "/", func() lan.Machine { return c.machine })
		var banner strings.Builder
		printBanner(&banner, l, app.Config{}, new(httpd.Gate), "")
		if l.ForFriends() != c.invite || l.ForNodes() != c.node || !strings.Contains(banner.String(), c.banner) || strings.Contains(banner.String(), "172.17") {
			t.Errorf("%s: the invite is %q, nodes get %q, and the banner is\n%s", c.bound, l.ForFriends(), l.ForNodes(), &banner)
		}
	}
}
