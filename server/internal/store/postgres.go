package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"hash/fnv"
	"io/fs"
	"maps"
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"glimwick/server/internal/lease"
)

const (
	// postgresReaders and postgresWriters are the sizes of a node's two pools. With one, writes that
	// wait for a lock would hold up the lookups of those who are joining.
	postgresReaders = 4
	postgresWriters = 5
	// postgresTimeout bounds a call on this side, for when PostgreSQL itself hangs.
	postgresTimeout = 6 * time.Second
	// frozenAfter is how long a transaction may be silent. Then PostgreSQL ends it, and frees its locks.
	frozenAfter = 2 * time.Second
	// postgresTables is the query for the tables' names.
	postgresTables = `SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`
)

// PostgreSQL's codes for the errors that another transaction causes.
const (
	deadlockDetected = "40P01"
	lockNotAvailable = "55P03"
)

// longWork is the settings of a connection for a migration or a copy. If it falls silent, it still loses its locks.
var longWork = map[string]string{
	"statement_timeout": "0", "lock_timeout": "10min", "idle_in_transaction_session_timeout": "30s", "idle_session_timeout": "30s",
}

// postgres runs transactions side by side, at READ COMMITTED. So one that reads a row in order to
// change it locks that row first.
type postgres struct {
	config Config
	// target holds the password, so it is never shown.
	target         *pgx.ConnConfig
	reader, writer *sql.DB
	claim          *claim
}

func (s *database) openPostgres(ctx context.Context) error {
	target, err := parseURL(s.config.URL)
	if err != nil {
		return err
	}
	e := &postgres{config: s.config, target: target}
	e.claim, err = takeClaim(ctx, e.session(nil), s.config)
	if err != nil {
		return fmt.Errorf("database %s: %w", e, err)
	}
	e.reader, e.writer = e.pool(postgresReaders, nil), e.pool(postgresWriters, nil)
	s.engine, s.reader = e, e.reader
	// Each statement is a round trip, so batches are smaller than SQLite's. Outages are longer, so results are retried for longer.
	s.traits = traits{forUpdate: " FOR UPDATE", timeout: postgresTimeout, maxBatch: 100, retryFor: time.Hour}
	return nil
}

// parseURL's errors quote nothing of a URL that is malformed, in which a password could be anywhere.
func parseURL(text string) (*pgx.ConnConfig, error) {
	u, err := url.Parse(text)
	// An @ past the host ends a password that has a bare / ? or # in it.
	if err != nil || !slices.Contains([]string{"postgres", "postgresql"}, u.Scheme) || !strings.HasPrefix(text, u.Scheme+"://") ||
		strings.Contains(u.EscapedPath()+u.RawQuery+u.Fragment, "@") {
		return nil, errors.New("the database's URL must have the form postgres://USER:PASSWORD@HOST:5432/NAME, " +
			"with signs in the password escaped, such as %2F for /")
	}
	target, err := pgx.ParseConfig(text)
	if refused, is := errors.AsType[*pgconn.ParseConfigError](err); is {
		refused.ConnString = "the database's URL"
	}
	return target, err
}

// String is the URL with no more than says which database it is.
func (e *postgres) String() string {
	return "postgres://" + net.JoinHostPort(e.target.Host, strconv.Itoa(int(e.target.Port))) + "/" + e.target.Database
}

// session returns the settings of a connection. Those in the URL override the defaults, and special ones override both.
func (e *postgres) session(special map[string]string) *pgx.ConnConfig {
	session := e.target.Copy()
	session.RuntimeParams = map[string]string{
		"application_name":                    "glimwick",
		"client_encoding":                     "UTF8",
		"default_transaction_isolation":       "read committed",
		"lock_timeout":                        milliseconds(e.config.BusyTimeout),
		"statement_timeout":                   milliseconds(postgresTimeout - time.Second),
		"idle_in_transaction_session_timeout": milliseconds(frozenAfter),
		// With these, a machine that has vanished loses its claim in a quarter of a minute, and not in two hours.
		"tcp_keepalives_idle": "5", "tcp_keepalives_interval": "2", "tcp_keepalives_count": "5", "tcp_user_timeout": "15000",
	}
	maps.Copy(session.RuntimeParams, e.target.RuntimeParams)
	maps.Copy(session.RuntimeParams, special)
	if session.ConnectTimeout == 0 {
		session.ConnectTimeout = postgresTimeout / 2
	}
	return session
}

func milliseconds(d time.Duration) string { return strconv.FormatInt(d.Milliseconds(), 10) }

func (e *postgres) pool(size int, special map[string]string) *sql.DB {
	db := stdlib.OpenDB(*e.session(special))
	db.SetMaxOpenConns(size)
	db.SetMaxIdleConns(size)
	db.SetConnMaxIdleTime(time.Minute)
	return db
}

func (e *postgres) close() error {
	defer e.claim.release()
	return errors.Join(e.reader.Close(), e.writer.Close())
}

// migrate lets nodes that start together take turns. The first does the work, and the others find it done.
func (e *postgres) migrate(ctx context.Context, files fs.FS) error {
	db := e.pool(1, longWork)
	defer db.Close() // which frees the lock
	plan := func() (migration, error) {
		return planMigration(querier{ctx: ctx, on: db, timeout: postgresTimeout}, postgresTables, goose.DialectPostgres, db, files)
	}
	m, err := plan()
	if isMissingTable(err) {
		return damagedPostgres(err)
	}
	if err != nil || m.from == m.to {
		return err
	}
	if _, err := db.ExecContext(ctx, `SELECT pg_advisory_lock($1)`, lockKey("migrations")); err != nil {
		return fmt.Errorf("waiting for another node to migrate it: %w", err)
	}
	m, err = plan()
	if err != nil {
		return err
	}
	if m.from > 0 && m.from < m.to {
		e.config.Log.Info("migrating the database", "from", m.from, "to", m.to)
	}
	_, err = m.Up(ctx)
	return err
}

// lockKey is the number of the advisory lock with a name.
func lockKey(name string) int64 {
	h := fnv.New64a()
	h.Write([]byte("glimwick " + name))
	return int64(h.Sum64())
}

func (e *postgres) begin(ctx context.Context) (*sql.Tx, statements, error) {
	if e.claim.takenByOther.Load() {
		return nil, nil, errInUse
	}
	tx, err := e.writer.BeginTx(ctx, nil)
	return tx, tx, err // pgx keeps each connection's statements parsed
}

func (*postgres) conflicted(err error) bool { return hasCode(err, deadlockDetected, lockNotAvailable) }

func hasCode(err error, codes ...string) bool {
	failure, is := errors.AsType[*pgconn.PgError](err)
	return is && slices.Contains(codes, failure.Code)
}

func (*postgres) lockName(tx querier, name string) error {
	return tx.exec(`SELECT pg_advisory_xact_lock($1)`, lockKey(name))
}

// hold locks in the order of the codes, so that two transactions cannot each wait for the other.
func (*postgres) hold(tx querier, owners []lease.Lease, now int64) ([]lease.Lease, error) {
	codes, revisions := make([]string, len(owners)), make([]int64, len(owners))
	for i, o := range owners {
		codes[i], revisions[i] = o.Code, o.Revision
	}
	const update = `UPDATE room_owners SET used_at = $3 WHERE code = ANY (ARRAY (
			SELECT code FROM room_owners WHERE code = ANY ($1) AND (code, revision) IN (SELECT * FROM unnest($1::text[], $2::bigint[]))
			ORDER BY code FOR UPDATE))
		RETURNING code, revision`
	return list(tx, leaseFields, update, codes, revisions, now)
}
