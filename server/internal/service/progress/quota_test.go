package progress

import (
	"fmt"
	"strconv"
	"testing"
	"time"

	"glimwick/server/internal/engine/room"
)

// play has people at one address play a round every so often, in rooms of four. It returns how many results and replays are let in.
func play(q *Quota, now *time.Time, people, rounds int, every time.Duration, profile func(round, person int) string) (results, replays int) {
	for round := range rounds {
		*now = now.Add(every)
		var together []room.Identity
		for person := range people {
			who := room.Identity{Address: "school", Profile: profile(round, person)}
			result := room.Result{Round: strconv.Itoa(round), Profile: room.Profile{ID: who.Profile}, Address: who.Address}
			q.allowResult(result) // its totals so far
			if q.allowResult(result) {
				results++
			}
			together = append(together, who)
			if len(together) == 4 {
				if q.AllowReplay(strconv.Itoa(person), together) {
					replays++
				}
				together = nil
			}
		}
	}
	return results, replays
}

func TestASchoolIsWithinTheQuotaAndAFloodIsNot(t *testing.T) {
	t.Parallel()
	same := func(_, person int) string { return strconv.Itoa(person) }
	fresh := func(round, person int) string { return strconv.Itoa(round*1000 + person) }
	for name, c := range map[string]struct {
		people, rounds   int
		every            time.Duration
		profile          func(round, person int) string
		results, replays int
	}{
		"a school plays the shortest rounds for two hours": {200, 240, 30 * time.Second, same, 200 * 240, 50 * 240},
		"32 profiles start and end for a minute":           {32, 600, 101 * time.Millisecond, same, 32 * 33, 8 * 33},
		"each round has new profiles":                      {32, 600, 100 * time.Millisecond, fresh, 1419, 719},
	} {
		now := time.Unix(1e9, 0)
		q := NewQuota(func() time.Time { return now })
		results, replays := play(q, &now, c.people, c.rounds, c.every, c.profile)
		if results != c.results || replays != c.replays || (q.takeRefused() == "") != (results == c.people*c.rounds) {
			t.Errorf("%s: %d results and %d replays, want %d and %d", name, results, replays, c.results, c.replays)
		}
		flooder, stranger := room.Identity{Address: "school", Profile: "0"}, room.Identity{Address: "home", Profile: "Fern"}
		if !q.allowResult(room.Result{Profile: room.Profile{ID: "Fern"}, Address: "home"}) || !q.AllowReplay("ROOM", []room.Identity{flooder, stranger}) {
			t.Errorf("%s: somebody else is refused", name)
		}
	}
}

func TestALoadTestIsExemptForADay(t *testing.T) {
	t.Parallel()
	now := time.Unix(1e9, 0)
	q := NewQuota(func() time.Time { return now })
	q.Exempt("school")
	for _, want := range [][2]int{{4000, 1000}, {1000, 600}} {
		results, replays := play(q, &now, 4000, 1, time.Second, func(_, person int) string { return fmt.Sprint(want, person) })
		if [2]int{results, replays} != want {
			t.Errorf("%d results and %d replays, want %v", results, replays, want)
		}
		now = now.Add(day)
	}
}
