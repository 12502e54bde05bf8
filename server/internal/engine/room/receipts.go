package room

// This file tells players what has become of their results.

import (
	"glimwick/server/internal/rating"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// Receipt is what has become of a finished result.
type Receipt struct {
	Result
	State protocol.SaveState
	// ProfileXP and Rating are the profile's once the result is saved.
	ProfileXP int
	Rating    rating.Rating
}

// TakeReceipt passes a receipt on to whoever is here with its profile.
func (r *Room) TakeReceipt(receipt Receipt) {
	late := r.rounds.Stage != showingResults || r.match.World.Round != receipt.Number
	for _, p := range r.progress.showReceipt(receipt, late) {
		r.scripts.tellLevel(p)
	}
}

// showReceipt returns the players whom it has brought a new level. late is true once the results
// screen, which would show it, is gone.
func (pr *progress) showReceipt(receipt Receipt, late bool) (promoted []*player) {
	saved := &protocol.Saved{Round: receipt.Number, State: receipt.State, Gained: receipt.XP}
	if receipt.State == protocol.SaveDone {
		now := LevelOf(receipt.ProfileXP)
		saved.LevelBefore = LevelOf(receipt.ProfileXP - receipt.XP).Level
		saved.Level, saved.LevelXP, saved.LevelCost = now.Level, now.XP, now.Cost
		saved.Unlocked = looksUnlocked(saved.LevelBefore, saved.Level)
	}
	encoded := protocol.Encode(saved)
	for _, p := range pr.roster.all(func(p *player) bool { return p.profile.ID == receipt.Profile.ID }) {
		p.mail.Post(encoded, true)
		if receipt.State == protocol.SaveDone {
			p.profile.Rating = receipt.Rating
		}
		if saved.Level > p.profile.Level {
			p.profile.Level = saved.Level
			pr.roster.changed()
			promoted = append(promoted, p)
		}
		switch {
		case !late:
			p.receipt = encoded
		case receipt.State == protocol.SaveDone:
			pr.roster.notify(only(p), text.Msg("Your result from round {round} is saved now.", "round", receipt.Number))
		case receipt.State == protocol.SaveFailed:
			pr.roster.notify(only(p), text.Msg("Your result from round {round} could not be saved.", "round", receipt.Number))
		}
	}
	return promoted
}
