package httpd

import (
	"log/slog"
	"strconv"
	"testing"
	"time"
)

func TestLimitsTakeBoundedMemoryAndForgetTheQuietFirst(t *testing.T) {
	l := newLimits(func() time.Time { return time.Unix(1e9, 0) }, newAdvice(slog.New(slog.DiscardHandler), time.Now))
	for range l.Codes.burst {
		l.Codes.Charge("busy")
	}
	for i := range 2 * maxTracked {
		l.Codes.Charge(strconv.Itoa(i))
		l.Remember(strconv.Itoa(i), "CCCCCC")
		if l.Codes.wait("busy") == 0 {
			t.Fatalf("the busy address was forgotten after %d others", i)
		}
	}
	if l.Codes.buckets.Len() != maxTracked || l.tried.Len() != maxTracked {
		t.Errorf("%d buckets and %d codes are kept", l.Codes.buckets.Len(), l.tried.Len())
	}
}

func TestGuessesMadeSideBySideRunUpADebt(t *testing.T) {
	l := newLimits(func() time.Time { return time.Unix(1e9, 0) }, newAdvice(slog.New(slog.DiscardHandler), time.Now))
	for range l.Codes.burst + 9 {
		l.Codes.Charge("a")
	}
	if got := l.Codes.wait("a"); got != 20 {
		t.Errorf("the wait is %d s, want 20", got)
	}
}

func TestANetworkHoldsOnlySoManySocketsAndLeavesNoTrace(t *testing.T) {
	l := newLimits(time.Now, newAdvice(slog.New(slog.DiscardHandler), time.Now))
	opened := 0
	for opened <= maxSockets && l.OpenSocket("a") == nil {
		opened++
	}
	for range opened {
		l.CloseSocket("a")
	}
	if opened != maxSockets || len(l.sockets) != 0 {
		t.Errorf("%d opened, and %v is left", opened, l.sockets)
	}
}
