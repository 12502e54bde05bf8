package httpd

import (
	"strconv"
	"testing"
	"time"
)

func TestLimitsTakeBoundedMemoryAndForgetTheQuietFirst(t *testing.T) {
	l := newLimits(func() time.Time { return time.Unix(1e9, 0) })
	for range codeAllowance.burst {
		l.codes.charge("busy")
	}
	for i := range 2 * maxTracked {
		l.codes.charge(strconv.Itoa(i))
		l.remember(strconv.Itoa(i), "CCCCCC", time.Hour)
		if l.codes.wait("busy") == 0 {
			t.Fatalf("the busy address was forgotten after %d others", i)
		}
	}
	if l.codes.buckets.Len() != maxTracked || l.tried.Len() != maxTracked {
		t.Errorf("%d buckets and %d codes are kept", l.codes.buckets.Len(), l.tried.Len())
	}
}

func TestGuessesMadeSideBySideRunUpADebt(t *testing.T) {
	l := newLimits(func() time.Time { return time.Unix(1e9, 0) })
	for range codeAllowance.burst + 9 {
		l.codes.charge("a")
	}
	if got := l.codes.wait("a"); got != 20 {
		t.Errorf("the wait is %d s, want 20", got)
	}
}

func TestANetworkHoldsOnlySoManySocketsAndLeavesNoTrace(t *testing.T) {
	l := newLimits(time.Now)
	opened := 0
	for opened <= maxSockets && l.openSocket("a") {
		opened++
	}
	for range opened {
		l.closeSocket("a")
	}
	if opened != maxSockets || len(l.sockets) != 0 {
		t.Errorf("%d opened, and %v is left", opened, l.sockets)
	}
}
