package rating

import (
	"cmp"
	"math"
	"slices"
)

// Balance returns a team, from 1, for each player. Sizes differ by one at most, and no swap of two players would bring
// their teams' strengths closer.
func Balance(players []Rating, teams int) []int {
	order := make([]int, len(players))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(players[b].Cautious(), players[a].Cautious()) })

	teamOf, strength := make([]int, len(players)), make([]float64, teams+1)
	for turn, i := range order {
		teamOf[i] = 1 + turn%teams
		strength[teamOf[i]] += players[i].Cautious()
	}
	// Each swap lowers the sum of the squares of the strengths, so this ends.
	for swapped := true; swapped; {
		swapped = false
		for i := range players {
			for j := range i {
				a, b, moved := teamOf[i], teamOf[j], players[i].Cautious()-players[j].Cautious()
				if gap := strength[a] - strength[b]; math.Abs(gap-2*moved) < math.Abs(gap)-1 {
					teamOf[i], teamOf[j], swapped = b, a, true
					strength[a], strength[b] = strength[a]-moved, strength[b]+moved
				}
			}
		}
	}
	return teamOf
}
