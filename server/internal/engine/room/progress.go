package room

// This file turns what lanterns do into results for profiles.

import (
	"cmp"
	"crypto/rand"
	"maps"

	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/game"
	"glimwick/server/internal/game/bot"
	"glimwick/server/internal/lease"
	"glimwick/server/internal/rating"
	"glimwick/shared/protocol"
)

// Profile is what a room knows of somebody's lasting progress.
type Profile struct {
	// ID is no secret. Key is what the store knows the person's browser by.
	ID  string `json:"ID"`
	Key string `json:"Key"`
	// Level is 0 when the store did not answer in time.
	Level int `json:"Level"`
	Look  int `json:"Look"`
	// Rating is as of the visitor's arrival, or the last receipt.
	Rating rating.Rating `json:"Rating,omitzero"`
}

// Result is what one profile has earned in one round so far. It has totals, not increments, so storing it twice does no harm.
type Result struct {
	// Lease is the room's as it hands the result over.
	lease.Lease
	// Round is unique over all servers and restarts. Number is the round's in its room.
	Round  string `json:"Round"`
	Number int    `json:"Number"`

	Profile Profile       `json:"Profile"`
	Name    string        `json:"Name"`
	Mode    protocol.Mode `json:"Mode"`
	// Game is the id of the mode, or empty for Sparks.
	Game string `json:"Game,omitempty"`
	game.Totals
	// Address is the player's network address. The store limits how much each address may save.
	Address string `json:"Address"`

	// Finished is true if the profile had a lantern at the end. The rest is 0 until then.
	Finished bool `json:"Finished"`
	// Ranked is true where nobody could set the rules or choose the rivals, unless a declared bot played it, or a stand-in most of it.
	Ranked bool `json:"Ranked"`
	Won    bool `json:"Won"`
	Place  int  `json:"Place"`
	Sides  int  `json:"Sides"`
	Score  int  `json:"Score"`
	// Evidence is for the profile's rating. Only a ranked result has any.
	Evidence rating.Evidence `json:"Evidence,omitzero"`
	// Map is the id of a saved map among whose players it counts, and Daily the day on whose board it does.
	Map   string `json:"Map,omitempty"`
	Daily string `json:"Daily,omitempty"`
}

// Progress is the results of the round that is on, or has just ended. It is saved with the room.
type Progress struct {
	// Round is empty between rounds.
	Round string `json:"Round"`
	// Results are by profile, and outlast a seat.
	Results map[string]Result `json:"Results"`
	// Stints are by lantern.
	Stints map[int]Stint `json:"Stints"`
}

// A Stint is one lantern's time in a round. What it earns goes on top of what its profile had when
// it entered, and the profile keeps the highest such sum. So leaving and coming back adds up, and
// of two lanterns at once only the better one earns.
type Stint struct {
	Profile string      `json:"Profile"`
	Before  game.Totals `json:"Before"`
}

func (p Progress) clone() Progress {
	return Progress{p.Round, maps.Clone(p.Results), maps.Clone(p.Stints)}
}

// updateProfile takes the profile that a connection came with, unless its look-up timed out and the player has one already.
func (p *player) updateProfile(profile Profile) {
	if !isOperator(p) && (p.profile.ID == "" || profile.Level > 0) {
		p.profile = profile
	}
}

// changesProfile reports whether a visitor has signed out, or in as somebody else, since this player
// was last connected. Either half alone can change for one profile: a slow look-up guesses the id, and
// recovering it gives a new key.
func (p *player) changesProfile(v Visitor) bool {
	was, is := p.profile, v.Profile
	return !v.Cookieless && was.ID != "" && is.ID != "" && was.ID != is.ID && was.Key != is.Key
}

// progress keeps each profile's result, and publishes it whenever it changes.
type progress struct {
	site     *Site
	settings *options.Settings
	world    *game.World
	roster   *roster

	Progress
	// entering are the players seated since the last step. Until the next, the world may still have an older lantern with the same id.
	entering []*player
}

func (pr *progress) begin() {
	pr.Progress = Progress{Round: rand.Text(), Results: map[string]Result{}, Stints: map[int]Stint{}}
	pr.entering = pr.roster.all(isSeated)
	for _, p := range pr.roster.players {
		p.receipt = nil
	}
}

// abandon stops the round from adding anything more to anybody's profile.
func (pr *progress) abandon() {
	clear(pr.Results)
	clear(pr.Stints)
}

func (pr *progress) enter(p *player) { pr.entering = append(pr.entering, p) }

// beginStints follows a step's events, among which are the last totals of those who left before it.
func (pr *progress) beginStints() {
	for _, p := range pr.entering {
		delete(pr.Stints, p.id)
		if pr.Round == "" || p.profile.ID == "" || !pr.settings.Profiles {
			continue
		}
		result, known := pr.Results[p.profile.ID]
		if !known {
			result = Result{Round: pr.Round, Number: pr.world.Round, Profile: p.profile, Name: p.chosenName, Address: p.address}
			if mode := pr.world.Rules.Mode; mode != nil {
				result.Game = mode.ID
			}
			if pr.world.Rules.Teams > 0 {
				result.Mode = protocol.ModeTeams
			}
			pr.Results[p.profile.ID] = result
		}
		pr.Stints[p.id] = Stint{p.profile.ID, result.Totals}
	}
	pr.entering = nil
}

// credit handles the game's Changed event.
func (pr *progress) credit(lantern int, earned game.Totals) {
	s := pr.Stints[lantern]
	if t, counts := pr.Results[s.Profile]; counts {
		t.Banked, t.Stolen = max(t.Banked, s.Before.Banked+earned.Banked), max(t.Stolen, s.Before.Stolen+earned.Stolen)
		t.Moths, t.XP = max(t.Moths, s.Before.Moths+earned.Moths), max(t.XP, s.Before.XP+earned.XP)
		pr.publish(t)
	}
}

// finish returns each profile's finished result, with the place of its best lantern, to be published once the room is saved.
func (pr *progress) finish(results *protocol.Results, ranked bool, bots bot.Level) (finished []Result) {
	pr.beginStints() // for whoever sat down in the round's last step
	ranked = ranked && (results.Game.ID == "" || results.Game.Ranks && results.Outcome == protocol.OutcomePlaced)
	var evidence map[int]rating.Evidence
	if ranked {
		evidence = weigh(results, pr.world, pr.roster, bots)
	}
	for _, s := range results.Standings {
		result, counts := pr.Results[pr.Stints[s.ID].Profile]
		if counts && !result.Finished && !results.CalledOff {
			p := pr.roster.byID(s.ID)
			result.Finished, result.Ranked, result.Won = true, ranked && p.mayRank(), s.Won
			result.Place, result.Sides = s.Place, max(cmp.Or(len(results.Teams), len(results.Standings)), s.Place)
			result.Score, result.Name, result.Evidence = s.Score, p.chosenName, evidence[s.ID]
			pr.Results[result.Profile.ID], finished = result, append(finished, result)
		}
	}
	pr.Round, pr.Stints = "", nil
	return finished
}

// restore publishes every result again, as the server may have died with it unwritten.
func (pr *progress) restore(saved Progress) {
	pr.Progress = saved.clone()
	for _, result := range saved.Results {
		if result.Finished || result.Totals != (game.Totals{}) {
			pr.publish(result)
		}
	}
}

func (pr *progress) publish(result Result) {
	result.Lease = pr.site.Lease
	pr.Results[result.Profile.ID] = result
	pr.site.Options.Events.ResultChanged.publish(result)
	if result.Finished {
		pr.showReceipt(Receipt{Result: result, State: protocol.SaveWaiting}, false)
	}
}
