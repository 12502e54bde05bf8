package moderation

import (
	"fmt"
	"net/netip"
)

// The widest ranges that may be banned, so that a typing mistake cannot shut everybody out.
const widestIPv4, widestIPv6 = 8, 24

// NetworkError is a text that is no address or range, or a range that is too wide to ban.
type NetworkError struct {
	Typed string
	// Widest is the shortest prefix that is allowed, or 0 if the text could not be read.
	Widest int
}

func (e *NetworkError) Error() string { return fmt.Sprintf("cannot ban the network %.60q", e.Typed) }

// ParseNetwork reads an address or a range. An IPv6 address stands for its /64, since one home has all of that.
func ParseNetwork(typed string) (netip.Prefix, error) {
	network, err := netip.ParsePrefix(typed)
	if address, addressErr := netip.ParseAddr(typed); addressErr == nil {
		network, err = netip.PrefixFrom(address.Unmap(), address.Unmap().BitLen()), nil
	}
	if err != nil {
		return network, &NetworkError{Typed: typed}
	}
	widest := widestIPv4
	if network.Addr().Is6() {
		widest, network = widestIPv6, netip.PrefixFrom(network.Addr(), min(network.Bits(), 64))
	}
	if network.Bits() < widest {
		return network, &NetworkError{Typed: typed, Widest: widest}
	}
	return network.Masked(), nil
}
