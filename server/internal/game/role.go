package game

// This file has what a mode can make of one lantern. Like the other effects, each command clamps its numbers.

import "glimwick/shared/motion"

// What a mode's commands accept.
var (
	SpeedRange = Range{10, 200}
	// WaitRange bounds a freeze, the wait for a return, and a zone's glide.
	WaitRange = Range{0, 600 * second}
	TintRange = Range{0, 0xffffff}
)

// Role is a lantern's part in a mode. The zero value is a player of Sparks.
type Role struct {
	// Columns has its numbers on the scoreboard.
	Columns [MaxColumns]int `json:"Columns"`
	// Rank is the place that the verdict names it for, or 0.
	Rank int `json:"Rank"`

	Lacks Powers `json:"Lacks"`
	// Speed is a percentage of everybody else's, or 0 for the same.
	Speed int `json:"Speed"`
	// Frozen is the steps until its thaw is announced.
	Frozen int `json:"Frozen"`

	// Gone is true while it is put out, which happened when it had played for Lasted steps. A Wisp still moves.
	Gone   bool `json:"Gone"`
	Wisp   bool `json:"Wisp"`
	Lasted int  `json:"Lasted"`
	// Return is where it comes back the next time, or zero for the safest place.
	Return Point `json:"Return"`

	// Reteamed is true once the mode has changed its team, which was FormerTeam.
	Reteamed   bool `json:"Reteamed"`
	FormerTeam int  `json:"FormerTeam"`

	// Tint is a colour as 0xRRGGBB, or 0.
	Tint   int    `json:"Tint"`
	Emblem Emblem `json:"Emblem"`
	Goal   Goal   `json:"Goal"`
	// Touching has those that it touches, of the lanterns that joined before it.
	Touching IDSet `json:"Touching"`
}

// Emblem is a small picture. The numbers are those of the wire.
type Emblem int

// EmblemIDs names the emblems, by number. 0 is none.
var EmblemIDs = []string{"", "flame", "crown", "star", "key", "shield", "snuffer"}

func (e Emblem) clamped() Emblem { return max(0, min(e, Emblem(len(EmblemIDs)-1))) }

// newRole returns the role in which a lantern enters the round.
func (w *World) newRole() Role {
	if mode := w.Rules.Mode; mode != nil {
		return Role{Lacks: mode.Lacks}
	}
	return Role{}
}

// Can reports whether a lantern has a power.
func (w *World) Can(l *Lantern, power Powers) bool {
	return w.Rules.Mode == nil || l.Role.Lacks&power == 0
}

// pace changes the pace that the rules give. So whatever a role does to movement is announced, and predicted.
func (r *Role) pace(pace motion.Pace) motion.Pace {
	if r.Speed != 0 {
		pace.Speed = min(pace.Speed*r.Speed/100, SpeedRange.High)
	}
	if r.Lacks&Throwing != 0 {
		pace.Barred |= motion.ButtonThrow
	}
	if r.Lacks&Dashing != 0 {
		pace.Barred |= motion.ButtonDash
	}
	if r.Frozen > 0 {
		pace.Barred |= motion.ButtonMove | motion.ButtonThrow | motion.ButtonDash
	}
	return pace
}

// Stiff reports whether a freeze has taken hold of the lantern.
func (l *Lantern) Stiff() bool { return l.Body.Pace.Barred&motion.ButtonMove != 0 }

// thaw counts a freeze down from when it is announced. The thaw has the same notice, so it lasts as long as was asked.
func (w *World) thaw() {
	for _, l := range w.Lanterns {
		announced := l.Body.Pace
		if l.Body.NextAt != 0 {
			announced = l.Body.Next
		}
		if l.Role.Frozen > 0 && announced.Barred&motion.ButtonMove != 0 {
			l.Role.Frozen--
		}
	}
}

// Freeze stops a lantern from moving, throwing and flaring for some steps of play. With 0 it thaws.
type Freeze struct {
	ID    int `json:"ID"`
	Steps int `json:"Steps"`
}

func (c Freeze) apply(w *World) {
	l, steps := w.lanternInMode(c.ID), WaitRange.clamp(c.Steps)
	if l == nil {
		return
	}
	// A freeze that holds already, or will before play begins, has no notice to make up for that of its thaw.
	if steps > 0 && (w.Phase != Play || l.Stiff()) {
		steps = max(steps-motion.PaceNotice, 1)
	}
	l.Role.Frozen = steps
}

// SetSpeed gives one lantern a percentage of everybody else's speed.
type SetSpeed struct {
	ID      int `json:"ID"`
	Percent int `json:"Percent"`
}

func (c SetSpeed) apply(w *World) {
	if l := w.lanternInMode(c.ID); l != nil {
		l.Role.Speed = SpeedRange.clamp(c.Percent)
	}
}

// SetPowers says which powers a lantern lacks.
type SetPowers struct {
	ID    int    `json:"ID"`
	Lacks Powers `json:"Lacks"`
}

func (c SetPowers) apply(w *World) {
	l := w.lanternInMode(c.ID)
	if l == nil {
		return
	}
	if c.Lacks&^l.Role.Lacks&Dimming != 0 {
		w.giveAway(l)
	}
	l.Role.Lacks = c.Lacks & AllPowers
}

// PutOut snuffs a lantern until it is revived. A wisp goes on moving, and throws puffs.
type PutOut struct {
	ID   int  `json:"ID"`
	Wisp bool `json:"Wisp"`
}

func (c PutOut) apply(w *World) {
	l := w.lanternInMode(c.ID)
	if l == nil || l.Role.Gone && l.Role.Wisp == c.Wisp {
		return
	}
	if l.Lit() {
		l.Flame, l.HurtBy = 0, 0
		w.snuffIfSpent(l)
	}
	if !l.Role.Gone {
		l.Role.Lasted = w.Elapsed - l.Entered
	}
	l.Role.Gone, l.Role.Wisp, l.Out = true, c.Wisp, outSteps
	w.hold(l)
	// A wisp's client learns in good time when it may move.
	l.Body.HeldUntil = max(l.Body.HeldUntil, w.Step+motion.PaceNotice+1)
}

// Revive brings back a lantern that is put out or snuffed, after some steps: at a place, or with none at the safest.
type Revive struct {
	ID    int    `json:"ID"`
	At    *Point `json:"At"`
	After int    `json:"After"`
}

func (c Revive) apply(w *World) {
	l := w.lanternInMode(c.ID)
	if l == nil || l.Lit() {
		return
	}
	l.Role.Gone, l.Role.Wisp, l.Role.Lasted, l.Role.Return = false, false, 0, Point{}
	if c.At != nil {
		l.Role.Return = w.Arena.Ground(*c.At)
	}
	l.Out = max(WaitRange.clamp(c.After), motion.PaceNotice+1)
	w.hold(l)
}

// returnSpot returns where a snuffed lantern comes back.
func (w *World) returnSpot(l *Lantern) Point {
	at := l.Role.Return
	if at == (Point{}) {
		return w.safeSpot(l)
	}
	l.Role.Return = Point{}
	return at
}

// Teleport moves a lantern at once. As with a knock, its client is corrected.
type Teleport struct {
	ID int   `json:"ID"`
	At Point `json:"At"`
}

func (c Teleport) apply(w *World) {
	if l := w.lanternInMode(c.ID); l != nil {
		l.Body.Knock(0, 0)
		l.place(w.Arena.Ground(c.At))
	}
}

// Reteam moves a lantern to a team for this round. In free for all that makes sides, whose lanterns
// cannot hit each other, and places stay individual.
type Reteam struct {
	ID   int `json:"ID"`
	Team int `json:"Team"`
}

// TeamRange returns the teams that a mode may put a lantern on.
func (w *World) TeamRange() Range {
	if w.Rules.Teams > 0 {
		return Range{1, w.Rules.Teams}
	}
	return Range{0, MaxTeams}
}

func (c Reteam) apply(w *World) {
	l, team := w.lanternInMode(c.ID), w.TeamRange().clamp(c.Team)
	if l == nil || l.Team == team {
		return
	}
	if !l.Role.Reteamed {
		l.Role.Reteamed, l.Role.FormerTeam = true, l.Team
	}
	l.Team = team
	w.emit(Event{Kind: Reteamed, Who: l.ID, Amount: team})
}

// SetTint gives a lantern a colour and an emblem. Either may be 0.
type SetTint struct {
	ID     int    `json:"ID"`
	Tint   int    `json:"Tint"`
	Emblem Emblem `json:"Emblem"`
}

func (c SetTint) apply(w *World) {
	if l := w.lanternInMode(c.ID); l != nil {
		l.Role.Tint, l.Role.Emblem = TintRange.clamp(c.Tint), c.Emblem.clamped()
	}
}
