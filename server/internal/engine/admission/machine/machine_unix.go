//go:build unix

package machine

import (
	"math"
	"syscall"
	"time"
)

// CPUTime returns the processor time that this process has used, the kernel's part included.
func CPUTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only on a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// MaxDescriptors returns how many files and sockets this process may have open. Go has raised it as far as it can.
func MaxDescriptors() int {
	var limit syscall.Rlimit
	_ = syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) // fails only on a bad argument
	return int(min(limit.Cur, math.MaxInt32))
}
