package game

// This file has the effects: the commands that scripts give. A script may be wrong, so each effect
// clamps its numbers, moves its positions onto open ground, and does nothing outside a round or past
// a cap. No arguments can break the invariants that properties_test.go checks.

import (
	"slices"

	"glimwick/shared/motion"
)

// Range is the whole numbers from Low to High.
type Range struct{ Low, High int }

func (r Range) clamp(n int) int { return max(r.Low, min(n, r.High)) }

// What effects accept. Distances are in motion's units, and times in steps.
var (
	SparkRange   = Range{1, 100}
	AmountRange  = Range{-1000, 1000}
	PulsesRange  = Range{0, 300}
	PercentRange = Range{0, 100}
	HealthRange  = Range{1, 5000}
	FlightRange  = Range{0, 2 * motion.WalkSpeed}
	RingRange    = Range{motion.Cell / 2, 6 * motion.Cell}
	FullRange    = Range{1, 10_000}
	RollsRange   = Range{0, 10}
	WeightRange  = Range{1, 1000}
	BroodRange   = Range{1, 8}
	RespawnRange = Range{nestsEvery, 600 * second}
)

// The caps. Past one, an effect does nothing.
const (
	// MaxTemplates counts the three that every world has.
	MaxTemplates = 16
	// MaxLootLines bounds a template's table.
	MaxLootLines = 16
	// MaxNameBytes bounds its name.
	MaxNameBytes = 64
	// MaxNests counts those that the round began with.
	MaxNests = 32
	// MaxMoths counts the living, and the dead whose loot has not dropped yet. It keeps a frame within the wire's limits.
	MaxMoths = 128
)

// SpawnSpark lays one spark. Past the cap on loose sparks it adds its value to the nearest instead.
type SpawnSpark struct {
	At    Point `json:"At"`
	Value int   `json:"Value"`
}

func (c SpawnSpark) apply(w *World) {
	if w.InRound() {
		at, value := w.Arena.Ground(c.At), SparkRange.clamp(c.Value)
		w.emit(Event{Kind: Granted, Amount: value})
		w.drop(at, at, value)
	}
}

// SpawnCharm throws a charm from a place.
type SpawnCharm struct {
	At    Point `json:"At"`
	Charm Charm `json:"Charm"`
}

func (c SpawnCharm) apply(w *World) {
	if w.InRound() && c.Charm > NoCharm && c.Charm <= lastCharm {
		w.dropCharm(w.Arena.Ground(c.At), c.Charm)
	}
}

// DefineMoth adds a template for the rest of the round, or replaces the one of that name.
type DefineMoth struct {
	Template Template `json:"Template"`
}

func (c DefineMoth) apply(w *World) {
	i := w.TemplateNamed(c.Template.Name)
	if !w.InRound() || len(c.Template.Name) > MaxNameBytes || i < 0 && len(w.Templates) >= MaxTemplates {
		return
	}
	w.Redefined = true
	if i < 0 {
		i, w.Templates = len(w.Templates), append(w.Templates, Template{})
	}
	w.Templates[i] = c.Template.clamped()
	for _, m := range w.Moths {
		m.Health = min(m.Health, w.Template(m).Health)
	}
}

// TemplateNamed returns the index of a template, or -1.
func (w *World) TemplateNamed(name string) int {
	return slices.IndexFunc(w.Templates, func(t Template) bool { return t.Name == name })
}

func (t Template) clamped() Template {
	t.Look = max(Flutter, min(t.Look, Emperor))
	t.Health, t.Speed, t.Yield = HealthRange.clamp(t.Health), FlightRange.clamp(t.Speed), PercentRange.clamp(t.Yield)
	t.Ring, t.Bite, t.Appetite = RingRange.clamp(t.Ring), PercentRange.clamp(t.Bite), PercentRange.clamp(t.Appetite)
	t.Full, t.Brood, t.Respawn = FullRange.clamp(t.Full), BroodRange.clamp(t.Brood), RespawnRange.clamp(t.Respawn)
	t.XP, t.Rolls = PercentRange.clamp(t.XP), RollsRange.clamp(t.Rolls)
	t.Loot = slices.Clone(t.Loot[:min(len(t.Loot), MaxLootLines)])
	for i, line := range t.Loot {
		t.Loot[i] = Loot{WeightRange.clamp(line.Weight), max(NoCharm, min(line.Charm, lastCharm)), max(0, min(line.Sparks, SparkRange.High))}
	}
	return t
}

// AddNest makes a nest that is awake at once.
type AddNest struct {
	At       Point  `json:"At"`
	Template string `json:"Template"`
	Max      int    `json:"Max"`
	Respawn  int    `json:"Respawn"`
}

func (c AddNest) apply(w *World) {
	if template := w.TemplateNamed(c.Template); w.InRound() && template >= 0 && len(w.Nests) < MaxNests {
		w.Nests = append(w.Nests, Nest{
			At: w.Arena.Ground(c.At), Template: template, Early: true,
			Max: BroodRange.clamp(c.Max), Respawn: RespawnRange.clamp(c.Respawn),
		})
	}
}

// SpawnMoth releases a moth anywhere. It goes after the lantern Target, if there is one.
type SpawnMoth struct {
	At       Point  `json:"At"`
	Template string `json:"Template"`
	Target   int    `json:"Target"`
}

func (c SpawnMoth) apply(w *World) {
	template := w.TemplateNamed(c.Template)
	if !w.InRound() || template < 0 || w.atMothCap() {
		return
	}
	// Every moth needs a nest: it flees there, and shares encounters with the nest's other moths.
	// Those that scripts spawn share one invisible nest for each kind.
	nest := slices.IndexFunc(w.Nests, func(n Nest) bool { return n.Unseen() && n.Template == template })
	if nest < 0 {
		nest, w.Nests = len(w.Nests), append(w.Nests, Nest{Template: template})
	}
	w.Nests[nest].At = w.Arena.Ground(c.At)
	w.release(nest)
	SendMoth{Moth: w.LastMoth, Target: c.Target}.apply(w)
}

// SendMoth makes a moth chase a lantern, until reconsiderMoths next runs.
type SendMoth struct {
	Moth   int `json:"Moth"`
	Target int `json:"Target"`
}

func (c SendMoth) apply(w *World) {
	for _, m := range w.Moths {
		if m.ID == c.Moth && w.litInRound(c.Target) != nil {
			m.State, m.Target = Chase, c.Target
		}
	}
}

// litInRound returns the lantern with that id if it is lit and a round is on, and otherwise nil.
func (w *World) litInRound(id int) *Lantern {
	if l := w.Lantern(id); w.InRound() && l != nil && l.Lit() {
		return l
	}
	return nil
}

// SetStatus puts a status on a lantern for some pulses. With 0 it ends it.
type SetStatus struct {
	ID     int    `json:"ID"`
	Status Status `json:"Status"`
	Pulses int    `json:"Pulses"`
}

func (c SetStatus) apply(w *World) {
	if l := w.litInRound(c.ID); l != nil && c.Status >= 0 && int(c.Status) < len(StatusTable) && (c.Status != Burning || w.Sky.Now != Rain) {
		l.Statuses[c.Status] = PulsesRange.clamp(c.Pulses)
	}
}

// AddScore adds to what a lantern and its team have banked, or takes from it, down to 0.
type AddScore struct {
	ID     int `json:"ID"`
	Amount int `json:"Amount"`
}

func (c AddScore) apply(w *World) {
	if l := w.Lantern(c.ID); l != nil && w.InRound() {
		amount := max(AmountRange.clamp(c.Amount), -l.Banked, -w.TeamBanks[l.Team])
		l.Banked += amount
		w.TeamBanks[l.Team] += amount
		w.emitSparkChange(amount)
	}
}

// AddSparks adds to what a lantern carries, or takes from it, down to 0.
type AddSparks struct {
	ID     int `json:"ID"`
	Amount int `json:"Amount"`
}

func (c AddSparks) apply(w *World) {
	if l := w.litInRound(c.ID); l != nil {
		amount := max(AmountRange.clamp(c.Amount), -l.Carried)
		l.Carried += amount
		w.emitSparkChange(amount)
	}
}

// emitSparkChange emits an event for the sparks that an effect has made or destroyed, so that the total can be audited.
func (w *World) emitSparkChange(amount int) {
	if amount > 0 {
		w.emit(Event{Kind: Granted, Amount: amount})
	} else if amount < 0 {
		w.emit(Event{Kind: Forfeited, Amount: -amount})
	}
}

// Spill scatters some of what a lantern carries round it.
type Spill struct {
	ID     int `json:"ID"`
	Amount int `json:"Amount"`
}

func (c Spill) apply(w *World) {
	if l := w.litInRound(c.ID); l != nil {
		w.spill(l, max(0, min(c.Amount, l.Carried)))
	}
}

// AddFlame mends a lantern or, with a negative amount, wounds it with no credit to any player.
type AddFlame struct {
	ID     int `json:"ID"`
	Amount int `json:"Amount"`
}

func (c AddFlame) apply(w *World) {
	l, amount := w.litInRound(c.ID), AmountRange.clamp(c.Amount)
	switch {
	case l == nil:
	case amount > 0 && l.Flame < FullFlame:
		amount = min(amount, FullFlame-l.Flame)
		l.Flame += amount
		w.emit(Event{Kind: Mended, Whom: l.ID, Amount: amount, At: l.At})
	case amount < 0 && !l.Protected():
		w.emit(Event{Kind: Burned, Whom: l.ID, Amount: w.wound(l, -amount, 0), At: l.At})
		w.snuffIfSpent(l)
	}
}

// Modifier is one of the percentages in a round's rules.
type Modifier int

// The modifiers, numbered as Options lists them.
const (
	Speed     Modifier = 0
	Damage    Modifier = 1
	Knockback Modifier = 2
	Density   Modifier = 3
)

// SetModifier changes a percentage for the rest of the round.
type SetModifier struct {
	Modifier Modifier `json:"Modifier"`
	Percent  int      `json:"Percent"`
}

func (c SetModifier) apply(w *World) {
	if w.InRound() && c.Modifier >= Speed && c.Modifier <= Density {
		option := &Options[c.Modifier]
		option.Set(&w.Rules, option.Range.clamp(c.Percent))
		w.topUpSparks()
	}
}
