package machine

import (
	"syscall"
	"time"
)

// CPUTime returns the processor time that this process has used, the kernel's part included.
func CPUTime() time.Duration {
	var created, exited, kernel, user syscall.Filetime
	self, _ := syscall.GetCurrentProcess() // neither call can fail for the process itself
	_ = syscall.GetProcessTimes(self, &created, &exited, &kernel, &user)
	span := func(t syscall.Filetime) time.Duration {
		return (time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime)) * 100
	}
	return span(kernel) + span(user)
}

// MaxDescriptors returns the most handles that Windows gives any process.
func MaxDescriptors() int { return 1 << 24 }
