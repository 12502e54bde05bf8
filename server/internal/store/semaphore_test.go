package store

import (
	"context"
	"database/sql"
	"slices"
	"testing"
	"testing/synctest"
)

// A gatedDatabase notes who reaches the database, and holds each there until told.
type gatedDatabase struct {
	statements
	came []any
	pass chan struct{}
}

func (s *gatedDatabase) QueryContext(_ context.Context, _ string, args ...any) (*sql.Rows, error) {
	s.came = append(s.came, args...)
	<-s.pass
	return nil, sql.ErrConnDone
}

func TestReadsThatMustWaitAreServedInOrderOfArrival(t *testing.T) {
	if places := cap(newRig(t).read(t.Context()).slots); places == 0 {
		t.Fatal("reads have no semaphore")
	}
	synctest.Test(t, func(t *testing.T) {
		gate := &gatedDatabase{pass: make(chan struct{})}
		q, want := querier{ctx: t.Context(), on: gate, slots: make(semaphore, 1)}, []any{}
		for i := range 20 {
			go func() { _ = q.row("", i).scan() }()
			synctest.Wait()
			want = append(want, i)
		}
		if len(gate.came) != 1 {
			t.Errorf("%d are at a database with one connection", len(gate.came))
		}
		close(gate.pass)
		synctest.Wait()
		if !slices.Equal(gate.came, want) {
			t.Errorf("they were served as %v", gate.came)
		}
	})
}
