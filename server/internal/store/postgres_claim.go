package store

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"

	"glimwick/server/internal/sleep"
)

// reclaimEvery is how often a claim that was lost is tried for.
const reclaimEvery = 250 * time.Millisecond

var errInUse = errors.New("another Glimwick server is using it: stop that one, or give each the same --nats-url so that they form a cluster")

// A claim is an advisory lock on a PostgreSQL database, which a lone server has to itself and the
// nodes of a cluster share. A lone server restores every room and checks no owner, so it would
// overwrite another's checkpoints. The lock lasts as long as its connection.
type claim struct {
	session *pgx.ConnConfig
	config  Config
	// takenByOther is true while somebody else has the lock, having taken it when this connection was cut.
	takenByOther atomic.Bool
	release      func()
}

func takeClaim(ctx context.Context, session *pgx.ConnConfig, config Config) (*claim, error) {
	c := &claim{session: session, config: config}
	conn, err := c.lock(ctx)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var keeping sync.WaitGroup
	keeping.Go(func() { c.keep(ctx, conn) })
	c.release = func() { cancel(); keeping.Wait() }
	return c, nil
}

// lock waits as long as for any lock, which is time enough for PostgreSQL to notice that a server has just died.
func (c *claim) lock(ctx context.Context) (*pgx.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, postgresTimeout)
	defer cancel()
	conn, err := pgx.ConnectConfig(ctx, c.session)
	if err != nil {
		return nil, err
	}
	statement := `SELECT pg_advisory_lock($1)`
	if c.config.Shared {
		statement = `SELECT pg_advisory_lock_shared($1)`
	}
	err = checkEncoding(conn.PgConn().ParameterStatus("server_encoding"))
	if err == nil {
		_, err = conn.Exec(ctx, statement, lockKey("server"))
	}
	if hasCode(err, lockNotAvailable) {
		err = errInUse
	}
	if err != nil {
		closeConn(conn)
		return nil, err
	}
	return conn, nil
}

func checkEncoding(encoding string) error {
	if encoding != "UTF8" {
		return fmt.Errorf("its encoding is %s, which cannot hold every name: make one with createdb --encoding UTF8 --template template0", encoding)
	}
	return nil
}

// keep takes the lock again whenever its connection has been cut, until the context ends.
func (c *claim) keep(ctx context.Context, conn *pgx.Conn) {
	for {
		_, err := conn.WaitForNotification(ctx) // none ever comes: this is how to hear of the connection's end
		closeConn(conn)
		for err != nil {
			if !sleep.For(ctx, reclaimEvery) {
				return
			}
			conn, err = c.lock(ctx)
			if errors.Is(err, errInUse) && !c.takenByOther.Load() {
				c.takenByOther.Store(true)
				c.config.Log.Error("nothing is saved until this server has its database back", "error", err)
			}
		}
		if c.takenByOther.Load() {
			c.takenByOther.Store(false)
			c.config.Log.Info("this server has its database back")
		}
	}
}

func closeConn(conn *pgx.Conn) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = conn.Close(ctx) // the socket is closed whatever the error
}
