//go:build unix

package client

import (
	"syscall"
	"time"
)

// cpuTime returns the processor time that this process has used, the kernel's part included.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only on a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
