package game

// Score is what is banked plus half of what is carried.
func (l *Lantern) Score() int { return l.Banked + l.Carried/2 }

// TeamScore is the team's bank plus half of what its lanterns carry.
func (w *World) TeamScore(team int) int {
	carried := 0
	for _, l := range w.Lanterns {
		if l.Team == team {
			carried += l.Carried
		}
	}
	return w.TeamBanks[team] + carried/2
}

// Place returns a lantern's rank from 1, or in Teams its team's. Equal scores share a place.
func (w *World) Place(l *Lantern) int {
	ahead, _, _ := w.standing(l)
	return ahead + 1
}

// standing counts the sides that are ahead of a lantern's, those behind it, and all the others.
func (w *World) standing(l *Lantern) (ahead, behind, rivals int) {
	count := func(own, other int) {
		if other > own {
			ahead++
		} else if other < own {
			behind++
		}
	}
	switch {
	case w.Rules.Mode != nil:
		return w.standingInMode(l)
	case w.Rules.Teams > 0:
		for team := 1; team <= w.Rules.Teams; team++ {
			count(w.TeamScore(l.Team), w.TeamScore(team))
		}
		return ahead, behind, w.Rules.Teams - 1
	}
	for _, other := range w.Lanterns {
		count(l.Score(), other.Score())
	}
	return ahead, behind, len(w.Lanterns) - 1
}

// updateLeader changes the leader only when somebody has a higher score, so that a tie does not make it flicker.
func (w *World) updateLeader() {
	if w.Rules.Mode != nil {
		w.Leader = w.leaderInMode()
		return
	}
	best := 0
	if l := w.Lantern(w.Leader); l != nil {
		best = l.Score()
	}
	if best == 0 {
		w.Leader = 0
	}
	for _, l := range w.Lanterns {
		if l.Score() > best {
			w.Leader, best = l.ID, l.Score()
		}
	}
}

// Won reports whether a lantern has won a round that has ended. In Sparks nobody has if nobody scored.
func (w *World) Won(l *Lantern) bool {
	if w.Rules.Mode != nil {
		return w.wonMode(l)
	}
	// All of a team's points may have come from a player who has left.
	return w.Place(l) == 1 && (l.Score() > 0 || w.Rules.Teams > 0 && w.TeamScore(l.Team) > 0)
}
