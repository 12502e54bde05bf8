package lan

import (
	"net"
	"net/netip"
	"strconv"
	"strings"
	"testing"
	"time"
)

// described reads interfaces written as "name,address[,driver=D][,route=METRIC][,p2p][,down]".
func described(m Machine, interfaces ...string) Machine {
	for _, text := range interfaces {
		fields := strings.Split(text, ",")
		face := Interface{Name: fields[0], Flags: net.FlagUp | net.FlagRunning, Addresses: []netip.Addr{netip.MustParseAddr(fields[1])}}
		for _, field := range fields[2:] {
			switch key, value, _ := strings.Cut(field, "="); key {
			case "driver":
				face.Driver = value
			case "route":
				metric, _ := strconv.Atoi(value)
				face.addGateway(uint32(metric))
			case "p2p":
				face.Flags |= net.FlagPointToPoint
			case "down":
				face.Flags = net.FlagUp
			}
		}
		m.Interfaces = append(m.Interfaces, face)
	}
	return m
}

func textOf(ip netip.Addr, ok bool) string {
	if !ok {
		return ""
	}
	return ip.String()
}

func TestFriendsAndNodesGetAnAddressThatTheyCanReach(t *testing.T) {
	host, container, wsl := Machine{}, Machine{Container: true}, Machine{WSL: true}
	for name, c := range map[string]struct {
		machine        Machine
		friends, nodes string
		enclosed       bool
	}{
		"a developer's laptop": {described(host,
			"docker0,172.17.0.1,driver=bridge", "br-0a1b2c3d4e5f,192.168.49.1,driver=bridge", "virbr0,192.168.122.1,driver=bridge",
			"vmnet8,192.168.80.1", "mine,192.168.9.1,driver=bridge", "wlp3s0,10.0.0.5,route=600"), "10.0.0.5", "10.0.0.5", false},
		"a full tunnel with the default route": {described(host,
			"tun0,192.168.200.2,driver=tun,p2p,route=50", "wlan0,10.0.0.5,route=600"), "10.0.0.5", "10.0.0.5", false},
		"a tunnel with a name of its own, and the only default route": {described(host,
			"office,192.168.200.2,driver=wireguard,route=0", "eth0,10.0.0.5"), "10.0.0.5", "10.0.0.5", false},
		"a Mac with Tailscale, ZeroTier and a virtual machine": {described(host,
			"utun4,100.101.102.103,p2p,route=0", "feth42,192.168.192.4", "bridge100,192.168.64.1", "en0,172.20.10.2,route=9"), "172.20.10.2", "172.20.10.2", false},
		"Windows with WSL and a VPN called Ethernet": {described(host,
			"vEthernet (WSL),192.168.80.1,driver=Hyper-V Virtual Ethernet Adapter", "Ethernet 2,192.168.7.7,driver=TAP-Windows Adapter V9,route=1",
			"Ethernet 3,192.168.56.1,driver=VirtualBox Host-Only Ethernet Adapter", "Wi-Fi,10.1.1.9,route=35"), "10.1.1.9", "10.1.1.9", false},
		"Hyper-V's external switch": {described(host,
			"vEthernet (Default Switch),172.29.0.1", "vEthernet (External),10.1.1.9,route=25"), "10.1.1.9", "10.1.1.9", false},
		"a host whose address is on a bridge": {described(host, "br0,192.168.1.4,driver=bridge,route=0"), "192.168.1.4", "192.168.1.4", false},
		"cable and radio":                     {described(host, "wlan0,192.168.1.5,route=600", "eth0,10.0.0.5,route=100"), "10.0.0.5", "10.0.0.5", false},
		"a switch with no router":             {described(host, "eth0,10.0.0.5", "eth1,192.168.1.5"), "192.168.1.5", "192.168.1.5", false},
		"a mobile modem and a hotspot":        {described(host, "wwan0,100.70.1.2,route=0", "wlan0,10.42.0.1"), "10.42.0.1", "10.42.0.1", false},
		"a campus in the shared range":        {described(host, "wlan0,100.70.1.2,route=0"), "100.70.1.2", "100.70.1.2", false},
		"an unknown VPN in the shared range":  {described(host, "wt0,100.90.1.2"), "", "100.90.1.2", false},
		"PPPoE":                               {described(host, "ppp0,203.0.113.9,p2p,route=0"), "203.0.113.9", "203.0.113.9", false},
		"a VPN over PPP":                      {described(host, "ppp0,192.168.42.10,p2p,route=0", "en0,10.0.0.5,route=9"), "10.0.0.5", "10.0.0.5", false},
		"no network": {described(host,
			"eth0,192.168.1.5,down", "wlan0,169.254.3.4", "clat,192.0.0.4", "Meta,198.18.0.1,route=0", "docker0,172.17.0.1", "eth1,fe80::1"), "", "", false},
		"a rented server with a private network": {described(host, "eth0,203.0.113.9,route=0", "eth1,10.0.0.7"), "203.0.113.9", "10.0.0.7", false},
		"a rented server in a mesh":              {described(host, "eth0,203.0.113.9,route=0", "wg0,10.8.0.7,p2p"), "203.0.113.9", "10.8.0.7", false},
		"an LXC guest on the LAN":                {described(host, "eth0,192.168.1.30,driver=veth,route=0"), "192.168.1.30", "192.168.1.30", false},
		"Docker":                                 {described(container, "eth0,172.17.0.2,driver=veth,route=0"), "", "172.17.0.2", true},
		"a pod in the shared range":              {described(container, "eth0,100.64.3.7,driver=veth,route=0"), "", "100.64.3.7", true},
		"rootless Podman":                        {described(container, "tap0,10.0.2.100,driver=tun,route=0"), "", "10.0.2.100", true},
		"Docker on the host's network": {described(container,
			"docker0,172.17.0.1,driver=bridge", "eth0,192.168.1.4,route=0"), "192.168.1.4", "192.168.1.4", false},
		"Docker on a macvlan": {described(container, "eth0,192.168.1.40,driver=macvlan,route=0"), "192.168.1.40", "192.168.1.40", false},
		"WSL":                 {described(wsl, "eth0,172.29.4.5,route=0"), "", "172.29.4.5", true},
		"WSL, mirrored":       {described(wsl, "eth1,192.168.1.5,route=25"), "192.168.1.5", "192.168.1.5", false},
	} {
		m := c.machine
		if friends, nodes := textOf(m.ForFriends()), textOf(m.ForNodes()); friends != c.friends || nodes != c.nodes || m.Enclosed() != c.enclosed {
			t.Errorf("%s: friends get %q and nodes %q, enclosed %t; want %q, %q, %t", name, friends, nodes, m.Enclosed(), c.friends, c.nodes, c.enclosed)
		}
	}
}

func TestAChangeOfNetworkIsFollowed(t *testing.T) {
	now, machine := time.Unix(1e9, 0), described(Machine{}, "wlan0,192.168.1.5")
	current := Follow(func() Machine { return machine }, func() time.Time { return now })
	current()
	machine = described(Machine{}, "wlan0,10.0.0.5")
	for _, want := range []string{"192.168.1.5", "10.0.0.5"} {
		now = now.Add(freshFor / 2)
		if got := textOf(current().ForFriends()); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
