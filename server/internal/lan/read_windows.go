package lan

import (
	"errors"
	"unsafe"

	"golang.org/x/sys/windows"
)

// describe adds what the standard library does not say. On Windows a VPN is often named "Ethernet 2", and only
// its description gives it away.
func describe(_ *Machine, byIndex map[int]*Interface) {
	for adapter := adapters(); adapter != nil; adapter = adapter.Next {
		if face := byIndex[int(adapter.IfIndex)]; face != nil {
			face.Driver = windows.UTF16PtrToString(adapter.Description)
			if adapter.FirstGatewayAddress != nil {
				face.addGateway(adapter.Ipv4Metric)
			}
		}
	}
}

// adapters returns the head of a list, or nil. A call whose buffer is too small says what size it needs.
func adapters() *windows.IpAdapterAddresses {
	size := uint32(16 << 10)
	for range 3 {
		buffer := make([]byte, size)
		first := (*windows.IpAdapterAddresses)(unsafe.Pointer(&buffer[0]))
		err := windows.GetAdaptersAddresses(windows.AF_INET, windows.GAA_FLAG_INCLUDE_GATEWAYS, 0, first, &size)
		if err == nil {
			return first
		}
		if !errors.Is(err, windows.ERROR_BUFFER_OVERFLOW) {
			break
		}
	}
	return nil
}
