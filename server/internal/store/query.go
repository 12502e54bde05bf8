package store

// This file runs every statement. It gives each call a deadline, makes its text valid for both
// engines, and wraps the database's errors in ErrUnavailable or ErrDamaged.

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"
)

// maxTries is how often a transaction is run while it conflicts with others.
const maxTries = 3

// ErrUnavailable is in every error that comes from the database itself, unless it is damaged: it is down, slow, locked or full.
var ErrUnavailable = errors.New("the database is unavailable")

// statements is a pool of connections, or a transaction.
type statements interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
}

// A querier runs the statements of one call of the store.
type querier struct {
	ctx context.Context
	on  statements
	// timeout is that of each query. It is 0 in a transaction, whose context has one for them all.
	timeout time.Duration
	// slots is nil where there is no connection to wait for.
	slots semaphore
	// checkingTables keeps a failure of checkTables from starting another check.
	checkingTables bool
}

// A semaphore has a slot for each connection of a pool, and serves in order of arrival. database/sql gives
// a free connection to any of those who wait, so in a rush some would wait many times the mean.
type semaphore chan struct{}

func (s semaphore) acquire(ctx context.Context) error {
	select {
	case s <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s semaphore) release() { <-s }

// read returns a querier outside any transaction.
func (s *database) read(ctx context.Context) querier {
	return querier{ctx: ctx, on: cmp.Or(s.readOnlyReader(), s.reader), timeout: s.timeout, slots: s.slots}
}

// write runs one transaction, which is committed unless change fails. change may be called again.
func (s *database) write(ctx context.Context, change func(tx querier) error) error {
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	for try := 1; ; try++ {
		err := s.transact(ctx, change)
		if try == maxTries || !s.engine.conflicted(err) {
			return err
		}
	}
}

func (s *database) transact(ctx context.Context, change func(tx querier) error) error {
	tx, on, err := s.engine.begin(ctx)
	if err != nil {
		return unavailable(err)
	}
	defer tx.Rollback() //nolint:errcheck // it does nothing after a commit, and else there is a better error
	if err := change(querier{ctx: ctx, on: on}); err != nil {
		return err
	}
	return unavailable(tx.Commit())
}

func unavailable(err error) error {
	err = explainDamage(err)
	if err == nil || errors.Is(err, ErrDamaged) {
		return err
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}

// exec runs a statement of a transaction.
func (q querier) exec(statement string, args ...any) error {
	_, err := q.count(statement, args...)
	return err
}

// count is exec that says how many rows were changed.
func (q querier) count(statement string, args ...any) (int64, error) {
	result, err := q.on.ExecContext(q.ctx, statement, storable(args)...)
	if err != nil {
		return 0, q.refused(err)
	}
	return result.RowsAffected()
}

// each scans each of a query's rows into what next returns for it.
func (q querier) each(next func() []any, query string, args []any) error {
	ctx := q.ctx
	if q.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, q.timeout)
		defer cancel()
	}
	if q.slots != nil {
		if err := q.slots.acquire(ctx); err != nil {
			return unavailable(err)
		}
		defer q.slots.release()
	}
	rows, err := q.on.QueryContext(ctx, query, storable(args)...)
	if err != nil {
		return q.refused(err)
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(next()...); err != nil {
			return unavailable(err)
		}
	}
	return unavailable(rows.Err())
}

// A row is a query for at most one, which scan runs.
type row struct {
	from  querier
	query string
	args  []any
}

func (q querier) row(query string, args ...any) row { return row{q, query, args} }

// scan fails with sql.ErrNoRows if there is none.
func (r row) scan(fields ...any) error { return r.scanOr(sql.ErrNoRows, fields...) }

// scanOr returns missing if there is none. That may be nil, for a row that need not exist.
func (r row) scanOr(missing error, fields ...any) error {
	found := false
	err := r.from.each(func() []any { found = true; return fields }, r.query, r.args)
	if err == nil && !found {
		return missing
	}
	return err
}

// list returns a query's rows, and never nil but with an error. fields says where in a T the columns go.
func list[T any](from querier, fields func(*T) []any, query string, args ...any) ([]T, error) {
	all := []T{}
	next := func() []any {
		all = append(all, *new(T))
		return fields(&all[len(all)-1])
	}
	if err := from.each(next, query, args); err != nil {
		return nil, err
	}
	return all, nil
}

// only is list's fields argument for a query with one column.
func only[T any](value *T) []any { return []any{value} }

// storable replaces, in the texts among args, NUL and what is not UTF-8. SQLite would keep them, and
// PostgreSQL would fail the whole transaction.
func storable(args []any) []any {
	for i, arg := range args {
		if pointer, is := arg.(*string); is {
			arg = *pointer
		}
		if text, is := arg.(string); is {
			args[i] = strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", "\uFFFD"), "\uFFFD")
		}
	}
	return args
}
