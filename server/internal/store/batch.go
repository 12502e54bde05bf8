package store

import (
	"context"
	"database/sql"
)

// A transaction is a *sql.Tx or a batchTx.
type transaction interface {
	querier
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
}

// A batchTx parses each statement once. A batch of results runs the same few for every player, and
// parsing them costs more than running them. They are closed with the transaction.
type batchTx struct {
	*sql.Tx
	prepared map[string]*sql.Stmt
}

func (b batchTx) prepare(ctx context.Context, query string) (statement *sql.Stmt, err error) {
	if statement = b.prepared[query]; statement == nil {
		statement, err = b.PrepareContext(ctx, query)
		b.prepared[query] = statement
	}
	return statement, err
}

func (b batchTx) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	statement, err := b.prepare(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.ExecContext(ctx, args...)
}

func (b batchTx) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	statement, err := b.prepare(ctx, query)
	if err != nil {
		return b.Tx.QueryRowContext(ctx, query, args...) // the only way to a row that carries the error
	}
	return statement.QueryRowContext(ctx, args...)
}
