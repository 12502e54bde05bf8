package store

import (
	"errors"
	"slices"
	"testing"

	"glimwick/server/internal/testkit/must"
)

// outlastDeletion are the columns that docs/profiles.md says keep a deleted profile's id, so that its ban holds.
var outlastDeletion = []string{"bans.profile_id", "banned_keys.profile_id"}

// The columns are read from the schema, so that a new table about people cannot be forgotten.
func TestDeletingAProfileTakesItsIDOutOfEveryTable(t *testing.T) {
	r, ctx, id := newRig(t), t.Context(), KeyOf("Ada").ProfileID()
	must.Get(r.saveMap("Ada", "home", "hers"))
	r.store(playedOn(must.Get(r.saveMap("Ben", "away", "his")), "Ada", "home"), triedDaily("Ada", "2026-03-04", 5))
	r.put(roundOf("round", "home", "Ada"))
	must.Succeed(t, errors.Join(
		r.Tournaments.Create(ctx, "CODE", "home", "{}"),
		r.changeTournament(t, "CODE", func(row *Tournament) { row.Entrants = []Entrant{{Number: 1, Name: "Ada", Profile: id}} }),
		r.Moderation.AddReports(ctx, []Report{{Profile: id, Resolved: true}, {Reporter: Reporter{ID: id}}}),
		r.Moderation.AddBan(ctx, Ban{ID: "ban", Profile: id}),
	))
	const query = `SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE c.name LIKE '%profile%' OR c.name = 'reporter'`
	schema := open(t, Config{Dir: t.TempDir()})
	columns := must.Get(list(schema.read(ctx), func(c *[2]string) []any { return []any{&c[0], &c[1]} }, query))
	columns = append(columns, [2]string{"profiles", "id"})
	holds := func(c [2]string) bool { return count(t, r.reader, c[0]+" WHERE "+c[1]+" = '"+id+"'") > 0 }
	for _, c := range columns {
		if !holds(c) {
			t.Errorf("%v has no row of hers; if it is new, fill it here, and add it to the export in httpd/api", c)
		}
	}
	must.Succeed(t, r.Profiles.Delete(ctx, KeyOf("Ada")))
	for _, c := range columns {
		if want := slices.Contains(outlastDeletion, c[0]+"."+c[1]); holds(c) != want {
			t.Errorf("%v should hold her id: %v", c, want)
		}
	}
}
