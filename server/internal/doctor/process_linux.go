package doctor

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"glimwick/server/internal/datadir"
)

// processOn finds who listens at an address, as `ss -lp` does: the socket in the kernel's table, and then the
// process that has it open. It returns nil if that process is hidden from this user.
func processOn(addr netip.AddrPort, lockFile string) *process {
	return findProcess(listeningSockets(addr), lockFile, func(listens, _ bool) bool { return listens })
}

// lockHolder finds the server that uses a data folder, by looking for the process that has the lock file open. It does
// not try to take the lock, which could make a server that is just starting fail.
func lockHolder(lockFile string) *process {
	return findProcess(nil, lockFile, func(_, hasLock bool) bool { return hasLock })
}

// findProcess returns the first that is wanted, for having one of the sockets open or the lock.
func findProcess(sockets []string, lockFile string, wanted func(listens, hasLock bool) bool) *process {
	folders, _ := filepath.Glob("/proc/[0-9]*")
	for _, folder := range folders {
		p, listens := new(process), false
		open, _ := os.ReadDir(folder + "/fd")
		for _, entry := range open {
			link := folder + "/fd/" + entry.Name()
			target, _ := os.Readlink(link)
			listens = listens || slices.Contains(sockets, target)
			// A service may know the folder by another path, so the files themselves are compared.
			p.hasLock = p.hasLock || filepath.Base(target) == filepath.Base(lockFile) && datadir.Same(link, lockFile)
		}
		if wanted(listens, p.hasLock) {
			name, _ := os.ReadFile(folder + "/comm")
			p.id, _ = strconv.Atoi(filepath.Base(folder))
			p.name, p.descriptors = strings.TrimSpace(string(name)), descriptorLimit(folder)
			return p
		}
	}
	return nil
}

// listeningSockets returns those that take connections to an address, as the links in /proc/PID/fd name them.
func listeningSockets(addr netip.AddrPort) (sockets []string) {
	const local, state, inode, listening = 1, 3, 9, "0A" // three columns, and a state
	for _, name := range []string{"/proc/self/net/tcp", "/proc/self/net/tcp6"} {
		table, _ := os.ReadFile(name)
		for line := range strings.Lines(string(table)) {
			row := strings.Fields(line)
			if len(row) <= inode || row[state] != listening {
				continue
			}
			host, onPort := strings.CutSuffix(row[local], fmt.Sprintf(":%04X", addr.Port()))
			if ip := kernelAddress(host); onPort && (ip.IsUnspecified() || ip == addr.Addr().Unmap()) {
				sockets = append(sockets, "socket:["+row[inode]+"]")
			}
		}
	}
	return sockets
}

// kernelAddress reads an address that is written as 32-bit words in the machine's own byte order.
func kernelAddress(text string) netip.Addr {
	bytes, _ := hex.DecodeString(text)
	for word := bytes; len(word) >= 4; word = word[4:] {
		binary.NativeEndian.PutUint32(word, binary.BigEndian.Uint32(word))
	}
	ip, _ := netip.AddrFromSlice(bytes)
	return ip.Unmap()
}

// descriptorLimit is 0 if it cannot be read.
func descriptorLimit(folder string) int {
	limits, _ := os.ReadFile(folder + "/limits")
	_, rest, _ := strings.Cut(string(limits), "Max open files")
	var limit int
	_, _ = fmt.Sscan(rest, &limit)
	return min(limit, math.MaxInt32)
}
