// Package store is what outlasts a restart, in SQL: profiles, results, leaderboards, bans, saved
// rooms, score sheets and the outbox of webhooks. It knows nothing of the game.
//
// The same SQL runs on SQLite and on PostgreSQL. What differs between them is behind the engine
// interface, in the files named after each.
package store

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"io/fs"
	"log/slog"
	"time"

	"glimwick/server/internal/lease"
)

// Config says where the database is. The zero value of each field but Dir or URL is its default.
type Config struct {
	// Dir is the data folder, which holds a SQLite database. It is made if it is missing.
	Dir string
	// URL names a PostgreSQL database to use instead.
	URL string
	// Shared is true for a node of a cluster. Any number of those may use one PostgreSQL database, or else one lone server.
	Shared bool
	Log    *slog.Logger
	// Now is the clock of everything that is stored with a time.
	Now func() time.Time
	// BusyTimeout is how long one try waits for another program's lock: 2 s.
	BusyTimeout time.Duration
}

// An engine is an open database, and what differs from one kind to the other.
type engine interface {
	// String names the database for people, and holds no secret.
	fmt.Stringer
	migrate(ctx context.Context, files fs.FS) error
	// begin starts a transaction, and returns what runs its statements.
	begin(ctx context.Context) (*sql.Tx, statements, error)
	// conflicted reports whether a transaction failed only because of another, and may be run again.
	conflicted(err error) bool
	// lockName takes a lock with that name until the transaction ends, and waits for any other that holds it.
	lockName(tx querier, name string) error
	// hold returns those of the owners that are the recorded ones, whose rows it locks and marks as used.
	hold(tx querier, owners []lease.Lease, now int64) ([]lease.Lease, error)
	close() error
}

// traits are the plain values that differ from one engine to the other.
type traits struct {
	// forUpdate ends a query whose rows nobody else may change until the transaction is over.
	forUpdate string
	// timeout bounds a read or a write, with its wait for a connection and its further tries.
	timeout time.Duration
	// maxBatch is the most results in one transaction, and retryFor how long one is tried for.
	maxBatch int
	retryFor time.Duration
}

// Store is an open database, with its queries grouped by subject. It is safe from any goroutine.
type Store struct {
	*database
	Profiles     *Profiles
	Results      *Results
	Leaderboards *Leaderboards
	Moderation   *Moderation
	Rooms        *Rooms
	Replays      *Replays
	Maps         *Maps
	Reservations *Reservations
	Daily        *Daily
	Sheets       *Sheets
	Outbox       *Outbox
	Tournaments  *Tournaments
	Certificates *Certificates
}

// database is the connections that all of a Store's parts share.
type database struct {
	config Config
	engine engine
	traits
	// reader is the pool for queries outside a transaction. Use it through read.
	reader *sql.DB
	slots  semaphore
	// subscriptions are the topics of each receiver of webhooks.
	subscriptions map[string][]Topic
}

// Profiles reads and changes players' profiles, and the browsers' keys to them.
type Profiles struct{ *database }

// Results queues rounds' results, which Store.Run writes in batches.
type Results struct {
	*database
	// BeforeFinished may be set before Store.Run. A batch with a finished result is written only once it has returned nil.
	// It is where the checkpoints of ended rounds are written, so that no stored result's round can be played again.
	BeforeFinished func(context.Context) error
	queue          queue
}

// Leaderboards reads the standings that Results works out.
type Leaderboards struct{ *database }

// Moderation stores bans, players' reports and the audit log.
type Moderation struct{ *database }

// Rooms stores rooms' checkpoints, and which node may write for each room.
type Rooms struct{ *database }

// Replays stores replays in PostgreSQL. Use it only if Store.KeepsReplays is true.
type Replays struct{ *database }

// Open opens a database, whose tables it makes or brings up to date.
func Open(ctx context.Context, config Config) (*Store, error) {
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	config.BusyTimeout = cmp.Or(config.BusyTimeout, 2*time.Second)
	if config.Now == nil {
		config.Now = time.Now
	}
	s := &database{config: config}
	open := s.openSQLite
	if config.URL != "" {
		open = s.openPostgres
	}
	if err := open(ctx); err != nil {
		return nil, err
	}
	s.slots = make(semaphore, s.reader.Stats().MaxOpenConnections)
	if err := s.engine.migrate(ctx, migrations); err != nil {
		_ = s.Close() // the migration's error is the one to report
		return nil, fmt.Errorf("database %s: %w", s, explainDamage(err))
	}
	return &Store{
		database:     s,
		Profiles:     &Profiles{s},
		Results:      &Results{database: s, queue: queue{byRound: map[slot]*waiting{}, urgent: make(chan struct{}, 1), settling: make(chan struct{}, 1)}},
		Leaderboards: &Leaderboards{s},
		Moderation:   &Moderation{s},
		Rooms:        &Rooms{s},
		Replays:      &Replays{s},
		Maps:         &Maps{s},
		Reservations: &Reservations{s},
		Daily:        &Daily{s},
		Sheets:       &Sheets{s},
		Outbox:       &Outbox{s},
		Tournaments:  &Tournaments{s},
		Certificates: &Certificates{s},
	}, nil
}

// String names the database, with no password.
func (s *database) String() string { return s.engine.String() }

// Close closes the database.
func (s *database) Close() error { return s.engine.close() }

// Ping reports whether the database answers.
func (s *database) Ping(ctx context.Context) error { return s.read(ctx).row(`SELECT 1`).scan(new(int)) }

// now is the time as it is stored.
func (s *database) now() int64 { return s.config.Now().UnixMilli() }
