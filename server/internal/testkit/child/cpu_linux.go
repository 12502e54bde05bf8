package child

import (
	"time"

	"golang.org/x/sys/unix"
)

// CPUTime is what all of a process's threads have run for, in the kernel too, to the nanosecond. It is 0 once the process has ended.
func CPUTime(pid int) time.Duration {
	const schedulerClock = 2 // as clock_getcpuclockid makes it
	var t unix.Timespec
	_ = unix.ClockGettime(int32(^pid<<3|schedulerClock), &t)
	return time.Duration(t.Nano())
}
