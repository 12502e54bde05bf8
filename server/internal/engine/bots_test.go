package engine_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/engine"
	"glimwick/server/internal/engine/admission"
	"glimwick/server/internal/engine/loop"
	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/lease"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/protocol"
)

// smallRig stays at the least capacity, a weight of 100, of which extra bots may fill 75.
func smallRig(t *testing.T, workers int) *rig {
	config := engine.Config{Loop: loop.Config{Workers: workers}, Limits: admission.Limits{MaxLoad: 0.0001}}
	config.Rooms.Options = room.DefaultOptions()
	return newRig(t, config)
}

var manyBots = map[string]string{"seats": "32", "bots": "32", "botSkill": "hard"}

// refusedAsBusy has the hosts type a line in the same tick, and returns how many were told that the server is too busy.
func (r *rig) refusedAsBusy(line string, hosts ...*roomtest.Conn) (refused int) {
	r.t.Helper()
	for _, host := range hosts {
		host.Got = slices.DeleteFunc(host.Got, func(m protocol.Message) bool { _, is := m.(*protocol.Chat); return is })
		host.Post(&protocol.Say{Text: line})
	}
	r.tick()
	for _, host := range hosts {
		switch chat := roomtest.Last[*protocol.Chat](host); {
		case chat == nil || chat.Kind != protocol.ChatError:
		case strings.Contains(chat.Text, "too busy") && strings.Contains(chat.Text, "fill to 6"):
			refused++
		default:
			r.t.Fatalf("%s: %s", line, chat.Text)
		}
	}
	return refused
}

func (r *rig) expectBusy(want int, line string, hosts ...*roomtest.Conn) {
	r.t.Helper()
	if got := r.refusedAsBusy(line, hosts...); got != want {
		r.t.Fatalf("%s was refused to %d of %d, not to %d", line, got, len(hosts), want)
	}
}

// fill adds people, who press Play to watch, until the server takes nobody.
func (r *rig) fill() {
	for {
		if _, err := r.tryJoin(protocol.Hello{Watch: true}); err != nil {
			return
		}
	}
}

func phaseOf(c *roomtest.Conn) protocol.Phase { return roomtest.Last[*protocol.Frame](c).Phase }

func TestRoundsOfManyBotsStartOnlyAsFarAsTheyFit(t *testing.T) {
	for _, workers := range []int{1, 2} {
		t.Run(fmt.Sprint(workers, " workers"), func(t *testing.T) {
			r := smallRig(t, workers)
			// Sixteen rooms are enough for two workers. They weigh 57.8, and each start would add 6.
			var hosts []*roomtest.Conn
			for range 4 {
				hosts = append(hosts, r.join(r.create(manyBots)))
				for range 3 {
					r.join(r.create(nil))
				}
			}
			r.expectBusy(2, "/start", hosts...)
			r.run(4 * time.Second)
			waiting := slices.DeleteFunc(hosts, func(c *roomtest.Conn) bool { return phaseOf(c) == protocol.PhasePlay })
			if a := r.Admission.State(); len(waiting) != 2 || a.Refused[admission.LimitBots] != 2 || a.Headroom < 0.25 {
				t.Errorf("%d rooms wait, and admission is %+v", len(waiting), a)
			}
		})
	}
}

func TestOnAFullServerPeopleGetTheirRoundsAndNobodyGetsMoreBots(t *testing.T) {
	r := smallRig(t, 1)
	friends, eager, early := r.join(r.create(map[string]string{"bots": "0"})), r.join(r.create(manyBots)), r.join(r.create(manyBots))
	r.expectBusy(0, "/set botSkill easy", early)
	r.expectBusy(0, "/start", early)
	r.expectBusy(0, "/pause", early)
	r.fill()

	r.expectBusy(1, "/set bots 7", friends)
	r.expectBusy(0, "/set bots 6", friends)
	r.expectBusy(0, "/set botSkill hard", friends)
	r.expectBusy(0, "/start", friends)
	r.expectBusy(1, "/set bots 20", friends)

	r.expectBusy(1, "/start", eager)
	r.expectBusy(0, "/set bots 6", eager)
	r.expectBusy(0, "/start", eager)

	// A round keeps its place through a pause and its results, so neither is a way to more than was admitted.
	r.expectBusy(1, "/set botSkill hard", early)
	r.expectBusy(0, "/resume", early)
	r.expectBusy(0, "/end", early)
	r.expectBusy(0, "/start", early)
	r.run(4 * time.Second)
	for i, host := range []*roomtest.Conn{friends, eager, early} {
		if phaseOf(host) != protocol.PhasePlay {
			t.Errorf("room %d is in %v", i, phaseOf(host))
		}
	}
	r.expectBusy(0, "/end", early)
	r.expectBusy(0, "/end", early)
	r.expectBusy(1, "/start", early)
}

func TestAPauseFreesNothingForOthersToTake(t *testing.T) {
	r := smallRig(t, 1)
	host := r.join(r.create(manyBots))
	r.expectBusy(0, "/start", host)
	r.run(4 * time.Second)
	playing := r.Admission.Headroom()
	r.expectBusy(0, "/pause", host)
	r.run(time.Second)
	if phaseOf(host) != protocol.PhasePaused || r.Admission.Headroom() != playing {
		t.Errorf("headroom was %v in play, and is %v in %v", playing, r.Admission.Headroom(), phaseOf(host))
	}
}

func TestHostlessRoomsGoOnRestartingOnAFullServer(t *testing.T) {
	config := engine.Config{Limits: admission.Limits{MaxLoad: 0.0001}}
	config.Rooms.Options = room.Options{Bots: 12, RoundSeconds: 30}
	r := newRig(t, config)
	player := r.join("")
	for {
		var err error
		r.ask(func() { _, err = r.Rooms.Create(t.Context(), options.Default(), matchmaker.Opener{}) })
		if err != nil {
			break
		}
	}
	r.skip(46 * time.Second)
	if roomtest.Last[*protocol.Results](player) == nil || phaseOf(player) != protocol.PhasePlay || r.Admission.Headroom() != 0 {
		t.Errorf("the room is in %v, with a headroom of %v", phaseOf(player), r.Admission.Headroom())
	}
}

func TestALobbyIsAdmittedWithItsOwnBotsHoweverItOpens(t *testing.T) {
	r := smallRig(t, 1)
	crowded, _ := options.Parse(manyBots)
	saved := &room.Saved{Dormant: room.Dormant{Settings: crowded}}
	if err := r.Rooms.Restore("CDFHJK", saved, 0); err != nil {
		t.Fatal(err)
	}
	// This leaves 3.5: space for a usual room, which weighs 3.35, but not for a crowded one of 4.39.
	for range 33 {
		r.create(nil)
	}
	for range 3 {
		r.join(r.create(nil))
	}

	var created, adopted error
	r.ask(func() { _, created = r.Rooms.Create(t.Context(), crowded, matchmaker.Opener{}) })
	r.ask(func() { adopted = r.Rooms.Adopt(t.Context(), lease.Lease{Code: "KJHFDC"}, saved, matchmaker.Opener{}) })
	_, woken := r.tryJoin(protocol.Hello{Code: "CDFHJK"})
	for way, err := range map[string]error{"created": created, "adopted": adopted, "woken": woken} {
		if !errors.Is(err, admission.ErrFull) {
			t.Errorf("%s: %v", way, err)
		}
	}
	r.create(nil)
}

func TestBotsThatStandStillDoNotMakeTheServerSeemFast(t *testing.T) {
	headroomWith := func(settings map[string]string) float64 {
		g := newThrong(t, engine.Config{Limits: admission.Limits{MaxLoad: 0.8}})
		for range 60 {
			g.join(g.create(settings))
		}
		g.people, g.inTick = 60, 0.002
		g.play(6 * time.Second)
		return g.Admission.Headroom()
	}
	// The same time is taken by both. Were waiting bots counted as at play, the second would be thought to hold three times as much.
	usual, crowded := headroomWith(nil), headroomWith(manyBots)
	if capacity, seeming := 60*3.35/(1-usual), 60*4.39/(1-crowded); seeming > 1.6*capacity {
		t.Errorf("the capacity is %.0f with usual lobbies, and %.0f with crowded ones", capacity, seeming)
	}
}
