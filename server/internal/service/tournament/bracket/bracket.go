// Package bracket is who plays whom in a tournament, and who goes on. It is plain data with no clock, room or name:
// an entrant is a number. Its JSON is stored.
package bracket

import (
	"cmp"
	"slices"
)

// Bracket is a tournament's stages so far. The last is the one that is being played, or has just been.
type Bracket struct {
	// HeatSize is the most entrants in a heat. Advance, at most half of that, is how many of them go on.
	HeatSize int `json:"heatSize"`
	Advance  int `json:"advance"`
	// Seeds are all the entrants, best first.
	Seeds  []int   `json:"seeds"`
	Stages []Stage `json:"stages"`
	// Removed play no more, and do not go on from a heat that they have played.
	Removed []int `json:"removed,omitempty"`
}

// Stage is heats that are played side by side. One with a single heat is the final.
type Stage struct {
	Heats []Heat `json:"heats"`
}

// Heat is one round between some entrants.
type Heat struct {
	// Entrants are in order of their seeding in this stage.
	Entrants []int `json:"entrants"`
	// Attempt is 1, and goes up each time that the heat is run again.
	Attempt int  `json:"attempt"`
	Done    bool `json:"done,omitempty"`
	// Finishers are those who came, best first and with ties broken.
	Finishers []Finisher `json:"finishers,omitempty"`
}

// Finisher is one entrant's result in a heat. Place is the round's own, which several may share.
type Finisher struct {
	Entrant int `json:"entrant"`
	Place   int `json:"place"`
	Score   int `json:"score"`
}

// New draws the first stage.
func New(seeds []int, heatSize, advance int) *Bracket {
	b := &Bracket{HeatSize: heatSize, Advance: advance, Seeds: seeds}
	b.draw(seeds)
	return b
}

// HeatsFor is the number of heats in a stage of so many entrants.
func HeatsFor(entrants, heatSize int) int { return (entrants + heatSize - 1) / heatSize }

// draw deals entrants, best first, into as few heats as will hold them. It goes to and fro, so that the heats are
// equally strong and differ by one entrant at most. Somebody who is alone in a heat has a bye.
func (b *Bracket) draw(entrants []int) {
	heats := make([]Heat, HeatsFor(len(entrants), b.HeatSize))
	for i, entrant := range entrants {
		turn := i % (2 * len(heats))
		h := &heats[min(turn, 2*len(heats)-1-turn)]
		h.Entrants, h.Attempt = append(h.Entrants, entrant), 1
	}
	b.Stages = append(b.Stages, Stage{heats})
	b.giveByes()
}

// giveByes settles each heat that has fewer than two entrants left to play.
func (b *Bracket) giveByes() {
	for i, h := range b.Current() {
		left := slices.DeleteFunc(slices.Clone(h.Entrants), b.IsRemoved)
		if h.Done || len(left) > 1 {
			continue
		}
		var finishers []Finisher
		for _, entrant := range left {
			finishers = append(finishers, Finisher{Entrant: entrant, Place: 1})
		}
		b.Record(i, finishers)
	}
}

// Current returns the heats of the last stage.
func (b *Bracket) Current() []Heat { return b.Stages[len(b.Stages)-1].Heats }

// IsRemoved reports whether an entrant has been taken out.
func (b *Bracket) IsRemoved(entrant int) bool { return slices.Contains(b.Removed, entrant) }

// Record takes the result of a heat of the last stage, unless it has one. Whoever is not among the finishers did not come.
// A tie goes to the higher score, and then to the better seeding.
func (b *Bracket) Record(heat int, finishers []Finisher) {
	h := &b.Current()[heat]
	if h.Done {
		return
	}
	seeding := func(f Finisher) int { return slices.Index(h.Entrants, f.Entrant) }
	finishers = slices.SortedFunc(slices.Values(finishers), func(x, y Finisher) int {
		return cmp.Or(x.Place-y.Place, y.Score-x.Score, seeding(x)-seeding(y))
	})
	h.Done, h.Finishers = true, finishers
}

// Rerun forgets the result of a heat of the last stage.
func (b *Bracket) Rerun(heat int) {
	h := &b.Current()[heat]
	*h = Heat{Entrants: h.Entrants, Attempt: h.Attempt + 1}
	b.giveByes()
}

// Remove takes an entrant out. If they have earned a place in the next stage, it goes to the next best of their heat.
func (b *Bracket) Remove(entrant int) {
	if !b.IsRemoved(entrant) {
		b.Removed = append(b.Removed, entrant)
		b.giveByes()
	}
}

// Places is how many go on from a heat: one from the final, and never all from a heat that is played.
func (b *Bracket) Places(stage, heat int) int {
	heats := b.Stages[stage].Heats
	if len(heats) == 1 {
		return 1
	}
	return max(min(b.Advance, len(heats[heat].Entrants)-1), 1)
}

// Qualified returns those who go on, or went on, from a heat, best first.
func (b *Bracket) Qualified(stage, heat int) (entrants []int) {
	for _, f := range b.Stages[stage].Heats[heat].Finishers {
		goesOn := !b.IsRemoved(f.Entrant) && len(entrants) < b.Places(stage, heat)
		if stage+1 < len(b.Stages) {
			goesOn = slices.ContainsFunc(b.Stages[stage+1].Heats, func(h Heat) bool { return slices.Contains(h.Entrants, f.Entrant) })
		}
		if goesOn {
			entrants = append(entrants, f.Entrant)
		}
	}
	return entrants
}

// StageDone reports whether every heat of the last stage has a result.
func (b *Bracket) StageDone() bool {
	return !slices.ContainsFunc(b.Current(), func(h Heat) bool { return !h.Done })
}

// Survivors returns all who go on from the last stage so far: the heats' winners in order of seed, then the seconds, and so on.
func (b *Bracket) Survivors() (entrants []int) {
	rank := map[int]int{}
	for heat := range b.Current() {
		for i, entrant := range b.Qualified(len(b.Stages)-1, heat) {
			entrants, rank[entrant] = append(entrants, entrant), i
		}
	}
	slices.SortFunc(entrants, func(x, y int) int {
		return cmp.Or(rank[x]-rank[y], slices.Index(b.Seeds, x)-slices.Index(b.Seeds, y))
	})
	return entrants
}

// Champion returns the one entrant who is left when a stage is done, or 0.
func (b *Bracket) Champion() int {
	if survivors := b.Survivors(); b.StageDone() && len(survivors) == 1 {
		return survivors[0]
	}
	return 0
}

// Next follows a stage that is done and has no champion, and draws the next. If nobody goes on, it is run again instead.
func (b *Bracket) Next() {
	if survivors := b.Survivors(); len(survivors) > 0 {
		b.draw(survivors)
		return
	}
	for heat := range b.Current() {
		b.Rerun(heat)
	}
}

// Contenders returns those who could still win: the entrants of the last stage who have not been removed.
func (b *Bracket) Contenders() (entrants []int) {
	for _, h := range b.Current() {
		entrants = append(entrants, h.Entrants...)
	}
	return slices.DeleteFunc(entrants, b.IsRemoved)
}
