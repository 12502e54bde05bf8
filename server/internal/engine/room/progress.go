package room

// This file turns what lanterns do into results for profiles, and tells players once they are saved.

import (
	"cmp"
	"crypto/rand"
	"maps"

	"glimwick/server/internal/game"
	"glimwick/server/internal/lease"
	"glimwick/shared/protocol"
)

// Profile is what a room knows of somebody's lasting progress.
type Profile struct {
	// ID is no secret. Key is what the store knows the person's browser by.
	ID, Key string
	// Level is 0 when the store did not answer in time.
	Level, Look int
}

// Result is what one profile has to show for one round so far: totals, so that it may be stored twice.
type Result struct {
	// Lease is the room's as it hands the result over.
	lease.Lease
	// Round is unique over all servers and restarts. Number is the round's in its room.
	Round  string
	Number int

	Profile Profile
	Name    string
	Mode    protocol.Mode
	game.Totals

	// Finished is true if the profile had a lantern at the end. The rest is 0 until then.
	Finished bool
	// Ranked is true where nobody could set the rules or choose the rivals, unless a stand-in played all of it.
	Ranked, Won         bool
	Place, Sides, Score int
}

// Progress is the results of the round that is on, or has just ended. It is saved with the room.
type Progress struct {
	// Round is empty between rounds.
	Round string
	// Results are by profile, and outlast a seat.
	Results map[string]Result
	// Stints are by lantern.
	Stints map[int]Stint
}

// A Stint is one lantern's time in a round. What it earns goes on top of what its profile had when
// it entered, and the profile keeps the highest such sum. So leaving and coming back adds up, and
// of two lanterns at once the better one counts.
type Stint struct {
	Profile string
	Before  game.Totals
}

func (p Progress) clone() Progress {
	return Progress{p.Round, maps.Clone(p.Results), maps.Clone(p.Stints)}
}

// wear takes the profile that a connection came with, unless it knows less than the one before.
func (m *member) wear(p Profile) {
	if m.profile.ID == "" || p.Level > 0 {
		m.profile = p
	}
}

func (r *Room) beginProgress() {
	r.progress = Progress{Round: rand.Text(), Results: map[string]Result{}, Stints: map[int]Stint{}}
	r.entering = r.all(isSeated)
	for _, m := range r.members {
		m.saved, m.played = nil, false
	}
}

// beginStints follows a step's events, among which are the last totals of those who left before it.
func (r *Room) beginStints() {
	p := &r.progress
	for _, m := range r.entering {
		delete(p.Stints, m.id)
		if p.Round == "" || m.profile.ID == "" {
			continue
		}
		result, known := p.Results[m.profile.ID]
		if !known {
			result = Result{Lease: r.Lease, Round: p.Round, Number: r.world.Round, Profile: m.profile, Name: m.chosenName}
			if r.world.Rules.Teams > 0 {
				result.Mode = protocol.ModeTeams
			}
			p.Results[m.profile.ID] = result
		}
		p.Stints[m.id] = Stint{m.profile.ID, result.Totals}
	}
	r.entering = nil
}

// credit handles the game's Changed event.
func (r *Room) credit(lantern int, earned game.Totals) {
	s := r.progress.Stints[lantern]
	if t, counts := r.progress.Results[s.Profile]; counts {
		t.Banked, t.Stolen = max(t.Banked, s.Before.Banked+earned.Banked), max(t.Stolen, s.Before.Stolen+earned.Stolen)
		t.Moths, t.XP = max(t.Moths, s.Before.Moths+earned.Moths), max(t.XP, s.Before.XP+earned.XP)
		r.keepResult(t)
	}
}

// finishProgress hands over each profile's result, with the place of its best lantern.
func (r *Room) finishProgress(results *protocol.Results) {
	r.beginStints() // for whoever sat down in the round's last step
	p := &r.progress
	for _, s := range results.Standings {
		result, counts := p.Results[p.Stints[s.ID].Profile]
		if counts && !result.Finished {
			m := r.member(s.ID)
			result.Finished, result.Ranked, result.Won = true, !r.hosting.hosted && m.played, won(s, results)
			result.Place, result.Sides = s.Place, cmp.Or(len(results.Teams), len(results.Standings))
			result.Score, result.Name = s.Score, m.chosenName
			r.keepResult(result)
		}
	}
	p.Round, p.Stints = "", nil
}

// restoreProgress hands every result over again, as the server may have died with it unwritten.
func (r *Room) restoreProgress(saved Progress) {
	r.progress = saved.clone()
	for _, result := range saved.Results {
		if result.Finished || result.Totals != (game.Totals{}) {
			r.keepResult(result)
		}
	}
}

// keepResult need not mind if totals are refused in mid-round, since the next ones hold them too.
func (r *Room) keepResult(result Result) {
	r.progress.Results[result.Profile.ID] = result
	result.Lease = r.Lease
	r.Options.Events.ResultChanged.publish(result)
	if result.Finished {
		r.TakeReceipt(Receipt{Result: result, State: protocol.SaveWaiting})
	}
}

// Receipt is what has become of a finished result.
type Receipt struct {
	Result
	State protocol.SaveState
	// ProfileXP is the profile's once the result is saved.
	ProfileXP int
}

// TakeReceipt passes a receipt on to whoever is here with its profile.
func (r *Room) TakeReceipt(receipt Receipt) {
	saved := &protocol.Saved{Round: receipt.Number, State: receipt.State, Gained: receipt.XP}
	if receipt.State == protocol.SaveDone {
		now := LevelOf(receipt.ProfileXP)
		saved.LevelBefore = LevelOf(receipt.ProfileXP - receipt.XP).Level
		saved.Level, saved.LevelXP, saved.LevelCost = now.Level, now.XP, now.Cost
		saved.Unlocked = looksUnlocked(saved.LevelBefore, saved.Level)
	}
	// By now the results screen, which would show it, may be gone.
	late := r.round.Stage != showingResults || r.world.Round != receipt.Number
	for _, m := range r.all(func(m *member) bool { return m.profile.ID == receipt.Profile.ID }) {
		encoded := protocol.Encode(saved)
		if m.mail = append(m.mail, encoded...); !late {
			m.saved = encoded
		}
		if saved.Level > m.profile.Level {
			m.profile.Level = saved.Level
			r.tellLevel(m)
			r.rosterChanged()
		}
		switch {
		case late && receipt.State == protocol.SaveDone:
			r.notify(only(m), "Your result from round %d is saved now.", receipt.Number)
		case late && receipt.State == protocol.SaveFailed:
			r.notify(only(m), "Your result from round %d could not be saved.", receipt.Number)
		}
	}
}
