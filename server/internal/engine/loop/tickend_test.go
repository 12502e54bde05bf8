package loop

import (
	"testing"
	"testing/synctest"
)

func TestAwaitTickEndWaitsForTheRunningTickAndNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, returned := New(Config{}), make(chan struct{}, 1)
		l.AwaitTickEnd()
		l.tickEnd.begin()
		go func() { l.AwaitTickEnd(); returned <- struct{}{} }()
		synctest.Wait()
		if len(returned) > 0 {
			t.Error("it returned during the tick")
		}
		l.tickEnd.end()
		l.tickEnd.begin()
		<-returned
	})
}
