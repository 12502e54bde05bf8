package game

// Goal is what a mode asks of whoever plays a lantern by code: a bot, or a person's stand-in. The rules
// do not read it. It is in the world so that a saved room keeps it. With the zero value a bot plays Sparks.
type Goal struct {
	Kind   GoalKind `json:"Kind"`
	Target Target   `json:"Target"`
	// Thing is what to carry to the target.
	Thing string `json:"Thing"`
	// Radius is how far from the target a guard goes, or 0 for the size of the zone or the usual.
	Radius int `json:"Radius"`
	// Within names a zone to keep inside, which comes before the goal itself.
	Within string  `json:"Within"`
	Dim    DimWish `json:"Dim"`
}

// GoalKind is what a bot does about its target.
type GoalKind int

// The kinds of goal.
const (
	NoGoal    GoalKind = 0
	GoToGoal  GoalKind = 1
	ChaseGoal GoalKind = 2
	FleeGoal  GoalKind = 3
	GuardGoal GoalKind = 4
	CarryGoal GoalKind = 5
)

// Target is what a goal is about.
type Target struct {
	Kind TargetKind `json:"Kind"`
	// Number is a lantern's id or a team's number, and Name a thing's or a zone's.
	Number int    `json:"Number"`
	Name   string `json:"Name"`
	At     Point  `json:"At"`
}

// TargetKind says which of a target's fields counts.
type TargetKind int

// The kinds of target. Of the last three, a bot takes the nearest that it sees.
const (
	PlaceTarget   TargetKind = 0
	LanternTarget TargetKind = 1
	PropTarget    TargetKind = 2
	TeamTarget    TargetKind = 3
	FoesTarget    TargetKind = 4
	MothsTarget   TargetKind = 5
)

// DimWish is when a bot closes its shutters.
type DimWish int

// The wishes.
const (
	DimAtWill   DimWish = 0
	DimAlways   DimWish = 1
	DimNever    DimWish = 2
	DimNearFoes DimWish = 3
)

// SetGoal gives a lantern a goal.
type SetGoal struct {
	ID   int  `json:"ID"`
	Goal Goal `json:"Goal"`
}

func (c SetGoal) apply(w *World) {
	g := c.Goal
	if l := w.lanternInMode(c.ID); l != nil && max(len(g.Target.Name), len(g.Thing), len(g.Within)) <= MaxNameBytes {
		l.Role.Goal = g
	}
}
