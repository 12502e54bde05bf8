//go:build infra

package store

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/pressly/goose/v3"

	"glimwick/server/internal/lease"
	"glimwick/server/internal/scoresheet"
	"glimwick/server/internal/testkit/must"
)

// usedFolder returns a data folder with something in every table that SQLite uses.
func usedFolder(t *testing.T) string {
	r, ctx := rigOn(t, Config{Dir: t.TempDir()}), t.Context()
	r.store(played("Ada", 7), played("Zoë 🏮", 1<<40), played("Ben", 0))
	must.Get(r.Profiles.NewRecoveryCode(ctx, KeyOf("Ada")))
	must.Get(r.Secret(ctx, "key"))
	must.Succeed(t, r.Certificates.Store(ctx, "a/key", []byte("\x00\xff")))
	must.Get(r.Certificates.TryLock(ctx, "order", "holder", 0))
	r.store(playedOn(must.Get(r.saveMap("Ada", "home", "a map")), "Ben", "away"), triedDaily("Ada", "2026-03-04", 5))
	must.Get(r.Daily.AddGarden(ctx, DailyGarden{Day: "2026-03-04", Map: "a garden"}))
	r.keep(lease.Lease{Code: "EMPTY"}, "")
	r.keep(lease.Lease{Code: "BAD"}, "\x00\xff")
	r.Outbox.Subscribe(map[string][]Topic{"receiver": {ReportTopic}})
	r.put(roundOf("round", "home", "Ada"))
	must.Succeed(t, r.Reservations.Add(ctx, "id", "home", Reservation{Title: "Zoë’s", EndsAt: 1 << 50}))
	must.Succeed(t, r.Tournaments.Create(ctx, "CODE", "home", "{}"))
	must.Succeed(t, r.Tournaments.Change(ctx, "CODE", func(t *Tournament) (*scoresheet.Sheet, error) {
		t.Entrants = []Entrant{{Number: 1, Name: "Zoë"}}
		return nil, nil
	}))
	must.Succeed(t, errors.Join(
		r.Profiles.SignOut(ctx, KeyOf("Ben")), r.Moderation.AddBan(ctx, Ban{ID: "ban", Profile: KeyOf("Ada").ProfileID()}),
		r.Moderation.AddAuditEntries(ctx, []AuditEntry{{Action: "ban"}}), r.Moderation.AddReports(ctx, []Report{{Resolved: true}}),
		r.Rooms.NewRoom(ctx, lease.Lease{Code: "ROOM", Revision: 1}), r.Rooms.SetRoomsAside(ctx, map[string]string{"BAD": "damaged"}), r.Close(),
	))
	return r.config.Dir
}

var longReplay = ReplayFile{ID: "LONG", WrittenAt: wednesday, Data: bytes.Repeat([]byte("a\x00\xff"), piecesAtOnce*copiedPieceBytes/2)}

// replayThen yields one replay, and then an error if there is one.
func replayThen(err error) iter.Seq2[ReplayFile, error] {
	return func(yield func(ReplayFile, error) bool) {
		if yield(longReplay, nil) && err != nil {
			yield(ReplayFile{}, err)
		}
	}
}

// contents returns a table's rows in a form that is the same for both engines.
func contents(db *sql.DB, table string) (all []string) {
	rows := must.Get(db.Query("SELECT * FROM " + table))
	defer rows.Close()
	for rows.Next() {
		var fields, values []any
		for range must.Get(rows.Columns()) {
			fields = append(fields, new(any))
		}
		must.Get(0, rows.Scan(fields...))
		for _, field := range fields {
			value := *field.(*any)
			if truth, is := value.(bool); is {
				value = one(truth)
			}
			values = append(values, value)
		}
		all = append(all, fmt.Sprintln(values...))
	}
	slices.Sort(all)
	return all
}

func TestACopyHasEveryRowOfEveryTableAndTheReplays(t *testing.T) {
	dir, url := usedFolder(t), newURL(t)
	copied := must.Get(Copy(t.Context(), dir, url, replayThen(nil)))
	from, to := open(t, Config{Dir: dir}), open(t, Config{URL: url})
	for _, table := range tablesOf(t, to.reader) {
		got, want := contents(to.reader, table), contents(from.reader, table)
		switch {
		case table == goose.DefaultTablename:
		case len(got) == 0 || !slices.Contains(copied, Copied{table, int64(len(got))}):
			t.Errorf("%s has %d rows, and the counts are %v; if it is new, fill it in usedFolder", table, len(got), copied)
		case !strings.HasPrefix(table, "replay") && !slices.Equal(got, want):
			t.Errorf("%s has %q, want %q", table, got, want)
		}
	}
	if file := must.Get(io.ReadAll(must.Get(to.Replays.OpenReplay(t.Context(), longReplay.ID)))); !bytes.Equal(file, longReplay.Data) {
		t.Errorf("the replay has %d bytes of %d, or others", len(file), len(longReplay.Data))
	}
}

func TestACopyThatIsRefusedOrFailsLeavesNothing(t *testing.T) {
	dir, url := usedFolder(t), newURL(t)
	expect := func(dir string, failure error, want string) {
		t.Helper()
		if _, err := Copy(t.Context(), dir, url, replayThen(failure)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	expect(t.TempDir(), nil, "no database to copy")
	release := must.Get(Claim(dir))
	expect(dir, nil, "a server is using the data folder")
	release()
	node := open(t, Config{URL: url, Shared: true})
	expect(dir, nil, "a server is using the PostgreSQL database")
	must.Succeed(t, node.Close())
	expect(dir, errors.New("unreadable"), "unreadable")

	must.Get(Copy(t.Context(), dir, url, replayThen(nil)))
	expect(dir, nil, "it is not empty")
}
