package game

import "glimwick/shared/motion"

// greedBonus is the percentage that each step of greed banks on top.
var greedBonus = [...]int{0, motion.BigLoadBonus, motion.HugeLoadBonus}

// GreedOf returns the step of greed that a load has reached: 0, 1 or 2.
func (w *World) GreedOf(load int) int {
	switch {
	case !w.Rules.Light || load < motion.BigLoad:
		return 0
	case load < motion.HugeLoad:
		return 1
	}
	return 2
}

// Greed returns a lantern's step of greed. A load keeps its step while it streams into a beacon.
func (w *World) Greed(l *Lantern) int { return max(l.Visit.Greed, w.GreedOf(l.Carried)) }

// earnBonus notes the bonus on sparks that a lantern is about to bank.
func (w *World) earnBonus(l *Lantern, amount int) {
	v := &l.Visit
	v.Greed = w.Greed(l)
	v.Bonus += amount * greedBonus[v.Greed]
}

// payBonus banks what a visit has earned, rounded down, as the visit ends.
func (w *World) payBonus(l *Lantern) {
	if bonus := l.Visit.Bonus / 100; bonus > 0 {
		l.Banked += bonus
		w.TeamBanks[l.Team] += bonus
		w.emit(Event{Kind: BonusPaid, Who: l.ID, Amount: bonus, At: l.At})
	}
}
