//go:build !linux

package doctor

import "net/netip"

// processOn cannot tell here, so a listener is known only by how it answers.
func processOn(netip.AddrPort, string) *process { return nil }

func lockHolder(string) *process { return nil }
