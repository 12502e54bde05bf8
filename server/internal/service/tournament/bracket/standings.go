package bracket

import (
	"cmp"
	"slices"
)

// Standing is how far one entrant has got.
type Standing struct {
	Entrant int
	// Place is over the whole tournament. Those who went out in the same stage, with the same place in their heats, share one.
	Place int
	// Stage is the last that the entrant was drawn in, from 1. Last is the result there, if they have one.
	Stage int
	Last  *Finisher
	// Total is the sum of their scores.
	Total int

	// rank orders those of one stage.
	rank int
}

// The ranks of those who have no place in a heat.
const (
	yetToPlay = 0
	noShow    = 1000
	removed   = 1001
)

// Standings returns every entrant, best first: by the stage reached, and then by their place in its heat.
func (b *Bracket) Standings() []Standing {
	all, index := make([]Standing, len(b.Seeds)), map[int]int{}
	for i, entrant := range b.Seeds {
		all[i].Entrant, index[entrant] = entrant, i
	}
	for number, stage := range b.Stages {
		for _, h := range stage.Heats {
			for _, entrant := range h.Entrants {
				s := &all[index[entrant]]
				s.Stage, s.Last, s.rank = number+1, nil, yetToPlay
				if h.Done {
					s.rank = noShow
				}
			}
			for i, f := range h.Finishers {
				s := &all[index[f.Entrant]]
				s.Last, s.Total, s.rank = &f, s.Total+f.Score, i+1
			}
		}
	}
	for _, entrant := range b.Removed {
		all[index[entrant]].rank = removed
	}
	compare := func(x, y Standing) int { return cmp.Or(y.Stage-x.Stage, x.rank-y.rank) }
	slices.SortStableFunc(all, compare)
	for i := range all {
		all[i].Place = i + 1
		if i > 0 && compare(all[i-1], all[i]) == 0 {
			all[i].Place = all[i-1].Place
		}
	}
	return all
}
