package room_test

import (
	"bytes"
	"reflect"
	"slices"
	"testing"

	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/protocol"
)

func TestEverySettingChangesLiveAndIsSeenByAll(t *testing.T) {
	r := lobby(t)
	host, g := r.join("Fern"), r.watcher("Moss")
	preview := roomtest.Last[*protocol.Arena](g.Conn)
	host.types("/set title  Moth   night ", "/set public on", "/set password moon", "/set seats 9", "/set mode Teams", "/set teams 3",
		"/set layout maze", "/set roundseconds 45", "/set bots 7", "/set botSkill hard", "/set speed 120", "/set damage 0",
		"/set knockback 300", "/set density 50", "/set moths wild", "/set weather normal", "/set chat false", "/set light off",
		"/set standIn false", "/set seed 007")
	want := protocol.Settings{
		Title: "Moth night", Public: true, Password: true, Seats: 9, Mode: protocol.ModeTeams, Teams: 3,
		Layout: protocol.LayoutMaze, RoundSeconds: 45, Bots: 7, BotSkill: protocol.SkillHard, Speed: 120,
		Knockback: 300, Density: 50, Moths: protocol.AmountWild, Weather: protocol.AmountNormal, Seed: "7", Game: "sparks", Profiles: true,
	}
	if got := g.roster().Settings; got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if slices.Equal(preview.Grid.Cells, roomtest.Last[*protocol.Arena](g.Conn).Grid.Cells) {
		t.Error("the preview did not change")
	}
	if bytes.Contains(protocol.Encode(g.Got...), []byte("moon")) {
		t.Error("the password was sent")
	}
	host.types("/start")
	if left, speed, sparks := g.frame().Left, host.own().Body.Pace.Speed, len(g.Sparks); left != 45*60 || speed != 120 || sparks != 35 {
		t.Errorf("the round has %d steps, speed %d and %d sparks", left, speed, sparks)
	}
}

func TestAnInvalidSettingIsRefusedWithItsNameAndRange(t *testing.T) {
	r := lobby(t)
	host := r.join("Fern")
	r.join("Moss")
	r.join("Reed")
	before := host.roster()
	host.isRefused("/set seats 33", "seats must be a whole number from 2 to 32")
	host.isRefused("/set seats 2", "seats must be from 3 to 32")
	host.isRefused("/set roundSeconds 1e2", "roundSeconds must be a whole number from 30 to 600")
	host.isRefused("/set layout swamp", "layout must be one of garden, maze, clearing")
	host.isRefused("/set public perhaps", "public must be one of")
	host.isRefused("/set sets 4", "the nearest is seats")
	host.isRefused("/set title "+string(bytes.Repeat([]byte("a"), 41)), "title has 41 characters, and may have 40")
	if !reflect.DeepEqual(before, host.roster()) {
		t.Errorf("a refusal changed the room to %+v", host.roster())
	}
}

func teamSizes(g *guest) (people, all [3]int) {
	for _, m := range g.roster().Members {
		all[m.Team]++
		if !m.Bot {
			people[m.Team]++
		}
	}
	return people, all
}

func TestPeoplePickTeamsAndBotsEvenThemOut(t *testing.T) {
	r := lobby(t, "mode=teams", "bots=6")
	host, others := r.join("Fern"), []*guest{r.join("Moss"), r.join("Reed")}
	for _, g := range append(others, host) {
		g.types("/pick 1")
	}
	if people, all := teamSizes(host); people != [3]int{0, 3, 0} || all != [3]int{0, 3, 3} {
		t.Fatalf("people %v of %v", people, all)
	}
	host.isRefused("/pick 3", "from 1 to 2")
	host.types("/shuffle")
	if people, all := teamSizes(host); people != [3]int{0, 1, 2} || all != [3]int{0, 3, 3} {
		t.Fatalf("after a shuffle, people %v of %v", people, all)
	}

	host.types("/start", "/set mode solo")
	host.isRefused("/pick 2", "during a round")
	r.join("Late")
	if people, all := teamSizes(host); people != [3]int{0, 2, 2} || all != [3]int{0, 3, 3} {
		t.Fatalf("after a late join, people %v of %v", people, all)
	}
	r.seconds(20)
	host.types("/end")
	results, total := roomtest.Last[*protocol.Results](host.Conn), 0
	for _, s := range results.Standings {
		total += s.Score
	}
	if _, all := teamSizes(host); all != [3]int{6, 0, 0} || len(results.Teams) != 2 || total == 0 || results.Teams[0]+results.Teams[1] < total {
		t.Errorf("teams %v after %+v", all, results)
	}
}

func TestBalancingPairsTheBestWithTheWorst(t *testing.T) {
	r := lobby(t)
	host := r.join("Fern")
	for range 3 {
		r.join("Moss")
	}
	host.types("/start")
	r.seconds(40)
	host.types("/end", "/set mode teams", "/balance")
	members := host.roster().Members
	slices.SortStableFunc(members, func(a, b protocol.Member) int { return b.Total - a.Total })
	if members[0].Total == members[3].Total || members[0].Team != members[3].Team || members[1].Team != members[2].Team || members[0].Team == members[1].Team {
		t.Errorf("balanced as %+v", members)
	}
}

// Generating an arena advances the world's random generator, so the sparks' positions show how many were generated.
func TestABurstOfChangesLaysTheArenaOutOnce(t *testing.T) {
	sparksAfter := func(changes int) [][2]int {
		r := lobby(t)
		host := r.join("Fern")
		for range changes {
			host.Post(&protocol.Say{Text: "/set density 300"})
		}
		r.tick()
		return r.Details().Map.Sparks
	}
	if once := sparksAfter(1); slices.Equal(once, sparksAfter(0)) || !slices.Equal(once, sparksAfter(30)) {
		t.Error("thirty changes in a tick did not lay the arena out exactly once")
	}
}
