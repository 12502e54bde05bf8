package game

// Totals are a lantern's results in the round so far. They are totals and not changes,
// so storing the same ones twice does no harm.
type Totals struct {
	// Banked is the sparks brought to a beacon, and Stolen those knocked out of others.
	Banked int `json:"Banked"`
	Stolen int `json:"Stolen"`
	// Moths is the moths killed.
	Moths int `json:"Moths"`
	// XP is from encounters, and once the round has ended from its result too.
	XP int `json:"XP"`
}

// shareXP splits an encounter's XP evenly, rounding up so that everybody gets some.
func (w *World) shareXP(ids []int, xp int) {
	if xp == 0 {
		return
	}
	for _, id := range ids {
		l, share := w.Lantern(id), (xp+len(ids)-1)/len(ids)
		l.XP += share
		w.emit(Event{Kind: Earned, Who: id, Amount: share, At: l.At})
	}
}

// awardResults gives XP for the score, for taking part, and for each side beaten. The last two go by
// the time played, so that neither joining at the end nor ending rounds at once earns anything. In Sparks, taking
// part means scoring. A mode's points are in its own units, and earn nothing by themselves.
func (w *World) awardResults() {
	for _, l := range w.Lanterns {
		if w.Rules.Mode == nil && l.Score() <= 0 {
			continue
		}
		_, beaten, rivals := w.standing(l)
		if w.Contest.Verdict.Outcome == NoWinner {
			beaten = 0
		}
		l.XP += l.Score()/sparksPerXP + (playingXP+winningXP*beaten/max(rivals, 1))*(w.Elapsed-l.Entered)/roundSteps
	}
}

// reportChanges emits Changed for each lantern whose totals have changed since its last one.
func (w *World) reportChanges() {
	for _, l := range w.Lanterns {
		w.report(l)
	}
}

func (w *World) report(l *Lantern) {
	if l.Totals != l.Reported {
		l.Reported = l.Totals
		w.emit(Event{Kind: Changed, Who: l.ID, Totals: l.Totals})
	}
}
