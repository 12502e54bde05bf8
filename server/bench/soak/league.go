//go:build linux

package main

// This file is the players who are in tournaments, and their organiser.

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"sync/atomic"
	"time"

	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/httpd/api"
	"glimwick/server/internal/service/tournament"
	"glimwick/server/internal/sleep"
	"glimwick/server/internal/store"
	"glimwick/shared/protocol"
)

const (
	// One player in leagueShare is in the league, and leastLeague at least.
	leagueShare, leastLeague = 10, 8
	// checkInTime is how long the organiser waits for the last members.
	checkInTime = 10 * time.Second
	// longestStandstill is how long a tournament may go without a change: a heat's wait and round, each set back by restarts.
	longestStandstill = 3 * time.Minute
)

// sprintSeconds is the length of the operator's own mode, which gives even a short run a champion.
const sprintSeconds = 3

// A league holds one tournament after another. Its members meet the same troubles as everybody.
type league struct {
	soak *soak
	size int
	// bracket is the tournament as the organiser last saw it, or nil between two.
	bracket atomic.Pointer[tournament.View]
	// finished belongs to organise, until that returns.
	finished []tournament.View
}

// organise leaves no tournament open when the context ends, since one would keep opening rooms.
func (l *league) organise(ctx context.Context) {
	for ctx.Err() == nil {
		var made api.NewTournament
		if err := l.soak.server.askJSON("POST", "/api/tournaments", l.settings(), &made); err != nil {
			l.judge(err)
			sleep.For(ctx, time.Second)
			continue
		}
		if !l.follow(ctx, made.Code) {
			_, _ = l.soak.server.ask("DELETE", "/api/tournaments/"+made.Code) // refused only if it has just finished
		}
		l.bracket.Store(nil)
	}
}

func (l *league) settings() tournament.Settings {
	held := len(l.finished)
	return tournament.Settings{
		Title: "Soak", HeatSize: min(l.size/2, 12), Advance: 2, WaitSeconds: 5, RoundSeconds: 30,
		Game: l.soak.leagueGames[held%len(l.soak.leagueGames)], Map: arena.BuiltIns[held%len(arena.BuiltIns)].ID,
	}
}

// follow takes a tournament from its check-in to its champion, and reports whether it got there.
func (l *league) follow(ctx context.Context, code string) bool {
	path, opened, changed := "/api/tournaments/"+code, time.Now(), time.Now()
	for revision := int64(0); sleep.For(ctx, 250*time.Millisecond); {
		var v tournament.View
		err := l.soak.server.askJSON("GET", path, nil, &v)
		if err != nil {
			l.judge(err)
			continue
		}
		l.bracket.Store(&v)
		if v.Revision < revision {
			l.soak.ledger.fault("a tournament went back", "%s, from revision %d to %d", code, revision, v.Revision)
		} else if v.Revision > revision {
			revision, changed = v.Revision, time.Now()
		}
		checkedIn := len(v.Entrants) == l.size || len(v.Entrants) >= tournament.MinEntrants && time.Since(opened) > checkInTime
		switch {
		case v.Phase == store.Finished:
			l.finished = append(l.finished, v)
			l.soak.ledger.count(playGroup, tournamentsFinished)
			return true
		case v.Phase == store.CheckingIn && checkedIn:
			_, err = l.soak.server.ask("POST", path+"/start")
		case v.Paused: // nobody came to a whole stage
			err = l.soak.server.askJSON("PUT", path+"/pause", api.Pause{}, new(any))
		case time.Since(changed) > longestStandstill:
			l.soak.ledger.fault("a tournament stands still", "%s: %+v", code, v.Stages)
		}
		l.judge(err)
	}
	return false
}

func (l *league) judge(err error) {
	if err != nil && !isBrokenLink(err) && !isFull(err) {
		l.soak.ledger.fault("the organiser got a wrong answer", "at %v: %v", l.soak.elapsed(), err)
	}
}

// An entry is a player's place in one tournament.
type entry struct {
	api.CheckedIn
	code string
}

// roomFor returns the room in which an entrant plays, or else one to watch. It is empty while no heat has one.
func (l *league) roomFor(e entry) (room string, plays bool) {
	v := l.bracket.Load()
	if v == nil || v.Code != e.code || len(v.Stages) == 0 {
		return "", false
	}
	for _, heat := range v.Stages[len(v.Stages)-1].Heats {
		if slices.ContainsFunc(heat.Lines, func(line tournament.LineView) bool { return line.Entrant == e.Number }) && heat.Room != "" {
			return heat.Room, true
		}
		room = max(room, heat.Room)
	}
	return room, false
}

// enterHeat checks in, or goes where the bracket says. It returns no visit while there is nowhere to go.
func (p *player) enterHeat(ctx context.Context) (*visit, error) {
	if v := p.league.bracket.Load(); v != nil && v.Code != p.entry.code {
		p.entry = entry{code: v.Code}
	} else if v != nil && v.Phase == store.CheckingIn && p.entry.Number == 0 {
		return nil, p.checkIn(ctx)
	}
	room, plays := p.league.roomFor(p.entry)
	if room == "" {
		return nil, nil
	}
	game, err := p.browser.Join(ctx, protocol.Hello{Code: room, Token: p.entry.Pass, Audience: !plays})
	if err != nil {
		return nil, err
	}
	p.seat = seat{Welcome: game.Welcome}
	p.soak.ledger.count(playGroup, map[bool]string{true: "entries into heats", false: "entries into audiences"}[plays])
	return newVisit(p, game), nil
}

func (p *player) checkIn(ctx context.Context) error {
	if err := p.openPage(ctx); err != nil {
		return err
	}
	body, _ := json.Marshal(api.CheckIn{Name: p.name(), Pass: fmt.Sprintf("the pass of player %d", p.number)}) // two strings cannot fail
	err := p.browser.Post(ctx, "/api/tournaments/"+p.entry.code+"/entrants", body, &p.entry.CheckedIn)
	if hasStatus(err, http.StatusConflict) { // it has begun without this player, who watches
		return nil
	}
	return err
}

// audit holds each finished tournament to what the organiser was shown, and each of its heats to the results of its round.
func (l *league) audit() error {
	heats := 0
	for _, shown := range l.finished {
		var stored tournament.View
		if err := l.soak.server.askJSON("GET", "/api/tournaments/"+shown.Code, nil, &stored); err != nil {
			return err
		}
		rounds := map[string]roundSheet{}
		for _, stage := range stored.Stages {
			for _, heat := range stage.Heats {
				if heat.Round == "" {
					continue
				}
				var sheet roundSheet
				if err := l.soak.server.askJSON("GET", "/api/rounds/"+heat.Round, nil, &sheet); err != nil {
					return err
				}
				rounds[heat.Round] = sheet
			}
		}
		heats += len(rounds)
		auditTournament(shown, stored, rounds, l.soak.ledger.fault)
	}
	l.soak.ledger.note("Tournaments", "%d with a champion, whose %d heats were compared with their rounds' results", len(l.finished), heats)
	return nil
}

// A roundSheet is as much of a round's results as a bracket repeats.
type roundSheet struct{ Standings []sheetLine }

type sheetLine struct {
	Name  string
	Score int
}

func auditTournament(shown, stored tournament.View, rounds map[string]roundSheet, fault func(kind, format string, args ...any)) {
	if !reflect.DeepEqual(shown, stored) {
		fault("a tournament is not the one that was shown", "%+v, and now %+v", shown, stored)
	}
	if stored.Champion == 0 || len(stored.Standings) != len(stored.Entrants) {
		fault("a tournament has no champion, or has lost somebody", "%s has %d standings for %d", stored.Code, len(stored.Standings), len(stored.Entrants))
	}
	names := map[int]string{}
	for _, e := range stored.Entrants {
		names[e.Number] = e.Name
	}
	for _, stage := range stored.Stages {
		for _, heat := range stage.Heats {
			for _, line := range heat.Lines {
				if heat.Round != "" && line.Place > 0 && !slices.Contains(rounds[heat.Round].Standings, sheetLine{names[line.Entrant], line.Score}) {
					fault("a heat differs from its round", "%s has %+v, and round %s has %+v", stored.Code, line, heat.Round, rounds[heat.Round])
				}
			}
		}
	}
}
