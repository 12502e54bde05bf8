package store

import (
	"context"
	"database/sql"
)

// A batchTx parses each statement once. A batch of results runs the same few for every player, and
// parsing them costs more than running them. They are closed with the transaction.
type batchTx struct {
	*sql.Tx
	prepared map[string]*sql.Stmt
}

func (b batchTx) prepare(ctx context.Context, query string) (statement *sql.Stmt, err error) {
	statement = b.prepared[query]
	if statement == nil {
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

func (b batchTx) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	statement, err := b.prepare(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.QueryContext(ctx, args...)
}
