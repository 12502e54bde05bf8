package lan

import (
	"net"
	"net/netip"
	"sync"
	"time"
)

// freshFor is how long Follow keeps what it has read.
const freshFor = 2 * time.Second

// Read describes this machine. What a sandbox hides is left out, so the worst result is that no address is known.
func Read() Machine {
	var m Machine
	system, _ := net.Interfaces()
	m.Interfaces = make([]Interface, len(system))
	byIndex := map[int]*Interface{}
	for i, face := range system {
		described := &m.Interfaces[i]
		described.Name, described.Flags = face.Name, face.Flags
		addresses, _ := face.Addrs()
		for _, address := range addresses {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil {
				described.Addresses = append(described.Addresses, prefix.Addr())
			}
		}
		byIndex[face.Index] = described
	}
	describe(&m, byIndex)
	return m
}

// addGateway records one of an interface's default routes.
func (i *Interface) addGateway(metric uint32) {
	if !i.Gateway || metric < i.Metric {
		i.Gateway, i.Metric = true, metric
	}
}

// Follow returns a function that describes the machine as it is now, since a laptop may change its network while it
// serves. That is safe from any goroutine, and calls read only once in a while.
func Follow(read func() Machine, now func() time.Time) func() Machine {
	var (
		mu      sync.Mutex
		machine Machine
		readAt  time.Time
	)
	return func() Machine {
		mu.Lock()
		defer mu.Unlock()
		if at := now(); at.Sub(readAt) >= freshFor {
			machine, readAt = read(), at
		}
		return machine
	}
}
