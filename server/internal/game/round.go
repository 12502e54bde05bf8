package game

import "glimwick/shared/motion"

// Phase is the part of a round that the world is in.
type Phase int

// The phases. In the results, lanterns may roam and push each other, but nothing counts.
const (
	Lobby     Phase = 0
	Countdown Phase = 1
	Play      Phase = 2
	Paused    Phase = 3
	Results   Phase = 4
)

// InRound reports whether a round has been started and has not ended.
func (w *World) InRound() bool { return w.Phase != Lobby && w.Phase != Results }

// Left returns the steps of play that remain.
func (w *World) Left() int { return w.Rules.RoundSteps - w.Elapsed }

// layOut makes the next round's arena for the lanterns that are here, and puts everything at its start.
func (w *World) layOut(rules Rules) {
	rules = w.WithNextMap(rules, len(w.Lanterns))
	w.Rules, w.Elapsed, w.Leader = rules, 0, 0
	w.TeamBanks, w.Throws, w.Sky = [MaxTeams + 1]int{}, nil, Sky{}
	w.Contest = Contest{}
	if rules.Seed != 0 {
		w.Random = Random(^rules.Seed)
	}
	w.Arena = w.NextArena(rules, len(w.Lanterns))
	w.placeLanterns()

	w.placeBeacons()
	w.placeNests()
	w.resetSparks()
	w.emit(Event{Kind: ArenaMade})
}

func (w *World) countDown(steps int) {
	w.Phase, w.Countdown = Countdown, steps
	if steps == 0 {
		w.Phase = Play
	}
	w.holdLanterns()
}

func (w *World) runRound() {
	switch w.Phase {
	case Countdown:
		w.Countdown--
		if w.Countdown == 0 {
			w.Phase = Play
		}
	case Play:
		if w.Left() <= 0 {
			w.endRound()
		}
	}
}

func (w *World) endRound() {
	w.Phase, w.Countdown, w.Sky = Results, 0, Sky{}
	w.landThrows(func(*Throw) bool { return true })
	for _, l := range w.Lanterns {
		w.endVisit(l)
		l.Statuses, l.Cover = Statuses{}, Cover{}
	}
	w.endEncounters()
	if w.Rules.Mode != nil {
		w.settleVerdict()
	}
	w.awardResults()
	w.reportChanges()
	w.holdLanterns()
	w.emit(Event{Kind: RoundEnded})
}

func (w *World) holdLanterns() {
	for _, l := range w.Lanterns {
		w.hold(l)
	}
}

// hold sets the step from which a body obeys input again. The client gets that step in advance, so its
// prediction starts to move exactly when a countdown ends, with no correction.
func (w *World) hold(l *Lantern) {
	wait := w.Countdown
	if !l.Role.Wisp {
		wait += l.Out
	}
	switch {
	case w.Phase == Lobby || w.Phase == Paused || l.Role.Gone && !l.Role.Wisp:
		l.Body.HeldUntil = motion.MaxStep
	case wait > 0:
		l.Body.HeldUntil = w.Step + wait + 1
	default:
		l.Body.HeldUntil = 0
	}
}
