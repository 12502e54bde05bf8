package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"glimwick/server/internal/testkit/client"
	"glimwick/server/internal/testkit/must"
	"glimwick/server/internal/testkit/released"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

// A party is the people in one room, Ada first. They send no inputs, so the server's stand-ins play for them.
type party struct {
	*session
	room   released.Room
	visits []*released.Visit
}

func (s *session) open(password, settings string, names ...string) *party {
	body := fmt.Sprintf(`{"roundSeconds": 30, "password": %q, %s}`, password, settings)
	p := &party{session: s, room: released.Room{Code: field(s.request("Ada", "POST", "api/rooms", body), "code"), Password: password, Tokens: map[string]string{}}}
	for _, name := range names {
		p.join(name)
	}
	return p
}

func (p *party) join(name string) {
	v := must.Get(p.People[name].Join(context.Background(), p.url, protocol.Hello{Code: p.room.Code, Password: p.room.Password, Watch: name == "Dee"}))
	p.visits, p.room.Tokens[name] = append(p.visits, v), released.Last[*protocol.Welcome](v.Messages).Token
}

func (s *session) resume(room released.Room, name string) *released.Visit {
	return must.Get(s.People[name].Join(context.Background(), s.url, protocol.Hello{Code: room.Code, Token: room.Tokens[name]}))
}

func (p *party) frame() *protocol.Frame { return released.Last[*protocol.Frame](p.visits[0].Messages) }

func (p *party) until(holds func() bool) { check(released.ReadUntil(holds, p.visits...)) }

// types has one of the party type a line, and waits long enough to stay within the limit on commands.
func (p *party) types(who int, line string) {
	check(p.visits[who].Say(line))
	done := p.frame().Step + motion.StepsPerSecond
	p.until(func() bool { return p.frame().Step >= done })
}

func (p *party) playTo(seconds int) {
	p.until(func() bool {
		return p.frame().Phase == protocol.PhasePlay && p.frame().Elapsed >= seconds*motion.StepsPerSecond
	})
}

// sanction mutes Cy, who must be in the room, and bans Eve.
func (p *party) sanction() {
	p.join("Eve")
	eve := p.visits[len(p.visits)-1]
	defer eve.Close()
	p.visits = p.visits[:len(p.visits)-1]
	p.types(0, "/ban Eve")
	p.types(0, "/mute Cy")
}

// finish waits until the round's result is saved, and returns what Ada saw of the round.
func (p *party) finish() released.Round {
	ada := p.visits[0]
	p.until(func() bool {
		saved := released.Last[*protocol.Saved](ada.Messages)
		return saved != nil && saved.State == protocol.SaveDone
	})
	results := released.Last[*protocol.Results](ada.Messages)
	round, last := released.Round{Replay: results.Replay, Results: protocol.Encode(results)}, 0
	for _, f := range released.All[*protocol.Frame](ada.Messages) {
		// A replay stores every sixth step.
		if f.Phase == protocol.PhasePlay && f.Elapsed%6 == 0 && f.Elapsed >= last+motion.StepsPerSecond {
			round.Frames, last = append(round.Frames, protocol.Encode(f)...), f.Elapsed
		}
	}
	return round
}

func (p *party) finishAs(name string) {
	round := p.finish()
	p.mu.Lock()
	p.Rounds[name] = round
	p.mu.Unlock()
	p.leave()
}

func (p *party) leave() {
	for _, v := range slices.Backward(p.visits) {
		check(v.Say("/leave"))
		unlessGoodbye(released.ReadUntil(func() bool { return false }, v))
	}
}

// unlessGoodbye is check, for a read that the server may end with a goodbye.
func unlessGoodbye(err error) {
	if !errors.As(err, new(*client.GoodbyeError)) {
		check(err)
	}
}

func (s *session) playTeams() {
	p := s.open("open sesame", `"title": "Friday’s 🏮", "mode": "teams", "layout": "garden", "seats": 8, "bots": 4, "botSkill": "easy",
		"speed": 130, "damage": 150, "knockback": 80, "density": 200, "weather": "off"`, "Ada", "Bo", "Cy")
	p.types(2, "you are all slow")
	p.types(0, "/report Cy rude")
	p.types(2, "/report Bo too quick")
	p.sanction()
	p.types(0, "/start")
	p.finishAs("teams")
	p.room.Tokens = nil
	s.Dormant = p.room
}

func (s *session) playPauses() {
	p := s.open("", `"layout": "maze", "bots": 3, "moths": "wild", "weather": "wild"`, "Ada")
	p.types(0, "/start")
	for _, seconds := range []int{5, 15} {
		p.playTo(seconds)
		p.types(0, "/pause")
		p.types(0, "/resume")
	}
	p.types(0, "/weather storm")
	p.finishAs("pauses")
}

func (s *session) playScripts() {
	p := s.open("", `"layout": "clearing", "bots": 3, "rules": "clock,gold-rush,hot-potato,moth-siege"`, "Ada")
	p.types(0, "/start")
	p.finishAs("scripts")
}

// playRanked puts Ada on the leaderboard, which takes a hostless room and some inputs of her own.
func (s *session) playRanked() {
	p := &party{session: s, room: released.Room{Tokens: map[string]string{}}}
	p.join("Ada")
	for second := 1; second < 4; second++ {
		p.playTo(second)
		east := slices.Repeat([]motion.Input{{Buttons: motion.ButtonMove}}, 30)
		check(p.visits[0].Send(protocol.Encode(&protocol.Inputs{Seen: p.frame().Step, First: p.frame().Step + 10, Inputs: east})))
	}
	p.finish()
	p.leave()
}

// moderate makes what an operator leaves in a database, and gives Ada's profile a look and a recovery code.
func (s *session) moderate() {
	flo := field(s.request("Flo", "GET", "api/profile", ""), "id")
	s.request("Ada", "POST", "api/admin/bans", fmt.Sprintf(`{"profile": %q, "name": "Flo", "reason": "cheating"}`, flo))
	s.request("Ada", "POST", "api/admin/bans", `{"address": "198.51.100.0/24", "minutes": 600, "reason": "flooding"}`)
	var reports struct{ Items []struct{ ID json.Number } }
	check(json.Unmarshal(s.request("Ada", "GET", "api/admin/reports", ""), &reports))
	s.request("Ada", "POST", fmt.Sprintf("api/admin/reports/%s/resolve", reports.Items[0].ID), "")
	s.request("Ada", "PATCH", "api/profile", `{"look": 1}`)
	s.RecoveryCode = field(s.request("Ada", "POST", "api/profile/recovery-code", ""), "code")
}

func (s *session) stopInMidRound() {
	p := s.open("", `"title": "Second round", "bots": 4, "speed": 150, "density": 300, "rules": "clock,king-of-the-beacon"`, "Ada", "Bo", "Cy", "Dee")
	p.sanction()
	p.types(0, "/lock")
	p.types(0, "/start")
	p.playTo(8)
	p.types(0, "/end")
	p.finish()
	p.types(0, "/start")
	p.playTo(27)
	s.stop()
	s.MidRound = p.room
}
