package store

import (
	"context"
	"database/sql"
	"slices"
	"testing"
	"testing/synctest"
)

// A turnstile notes who reaches the database, and holds each there until told.
type turnstile struct {
	statements
	came []any
	pass chan struct{}
}

func (s *turnstile) QueryContext(_ context.Context, _ string, args ...any) (*sql.Rows, error) {
	s.came = append(s.came, args...)
	<-s.pass
	return nil, sql.ErrConnDone
}

func TestReadsThatMustWaitAreServedInOrderOfArrival(t *testing.T) {
	if places := cap(newRig(t).read(t.Context()).line); places == 0 {
		t.Fatal("reads have no line")
	}
	synctest.Test(t, func(t *testing.T) {
		gate := &turnstile{pass: make(chan struct{})}
		q, want := querier{ctx: t.Context(), on: gate, line: make(line, 1)}, []any{}
		for i := range 20 {
			go func() { _ = q.row("", i).scan() }()
			synctest.Wait()
			want = append(want, i)
		}
		if len(gate.came) != 1 {
			t.Errorf("%d are at a database with one connection", len(gate.came))
		}
		close(gate.pass)
		if synctest.Wait(); !slices.Equal(gate.came, want) {
			t.Errorf("they were served as %v", gate.came)
		}
	})
}
