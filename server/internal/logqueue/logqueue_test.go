package logqueue

import (
	"fmt"
	"io"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"
)

func reportingTo(to io.Writer) *Queue {
	return New(to, func(dropped int64) error {
		_, err := fmt.Fprintln(to, "dropped", dropped)
		return err
	})
}

func TestAStalledDestinationKeepsNobodyWaitingAndIsToldWhatItMissed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reader, pipe := io.Pipe()
		q := reportingTo(pipe)
		fmt.Fprintln(q, "first")
		synctest.Wait()
		long := strings.Repeat("x", maxBytes/4-10) + "\n"
		for range 7 {
			fmt.Fprint(q, long)
		}
		fmt.Fprintln(q, "short")
		fmt.Fprint(q, long)
		go func() { q.Close(); pipe.Close() }()
		got, _ := io.ReadAll(reader)
		const want = "first\nL L L L dropped 3\nshort\ndropped 1\n"
		if got := strings.ReplaceAll(string(got), long, "L "); got != want || q.Dropped() != 4 {
			t.Errorf("got %q, and %d dropped", got, q.Dropped())
		}
	})
}

func TestAStalledDestinationHoldsCloseUpForASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reader, pipe := io.Pipe()
		defer reader.Close()
		q, began := reportingTo(pipe), time.Now()
		fmt.Fprintln(q, "never read")
		q.Close()
		if took := time.Since(began); took != time.Second {
			t.Errorf("it took %v", took)
		}
	})
}

// A disk fails so many writes, and keeps the rest.
type disk struct {
	failures int
	strings.Builder
}

func (d *disk) Write(text []byte) (int, error) {
	d.failures--
	if d.failures >= 0 {
		return 0, syscall.ENOSPC
	}
	return d.Builder.Write(text)
}

func TestLinesThatTheDestinationFailedAreReportedOnceItWorks(t *testing.T) {
	to := &disk{failures: 3} // two lines, and the report between them
	q := reportingTo(to)
	for i := range 3 {
		fmt.Fprintln(q, "line", i)
	}
	q.Close()
	<-q.done
	if got := to.String(); got != "dropped 2\nline 2\n" || q.Dropped() != 2 {
		t.Errorf("got %q, and %d dropped", got, q.Dropped())
	}
}
