// Package rating estimates how well people play, from the places that they finish in.
//
// It is the Plackett-Luce model of Weng and Lin, "A Bayesian Approximation Method for Online Ranking" (2011),
// which takes any number of sides, teams and ties. An update has two halves, so that they can run in different
// places: Weigh needs everybody who played, and After needs only the one rating that is to change.
package rating

import "math"

// The numbers are in points. The first three are the model's usual 25, 25/3 and 25/6, times 40.
const (
	initialMean      = 1000
	initialDeviation = initialMean / 3.0
	// luck is the deviation of one round's performance from a side's true strength: the model's β.
	luck = initialDeviation / 2
	// drift is the deviation that each round adds, since people improve. Without it a rating would freeze.
	drift = 15
	// leastKept is the least share of its variance that one round leaves a rating: the model's κ.
	leastKept = 0.0001
	// floor is the lowest mean.
	floor = 100
)

// A Rating is a belief about somebody's strength, as a normal distribution. The zero value is somebody who has never
// been rated, and every function here takes it for Initial.
type Rating struct {
	Mean      float64 `json:"mean"`
	Deviation float64 `json:"deviation"`
}

// Initial is the belief about a newcomer.
var Initial = Rating{initialMean, initialDeviation}

// Known returns the rating of a player whose strength is certain, as a bot's is.
func Known(mean float64) Rating { return Rating{Mean: mean} }

func (r Rating) orInitial() Rating {
	if r == (Rating{}) {
		return Initial
	}
	return r
}

// Cautious is a strength that the player very likely has: one deviation below the mean. Choose rivals and seeds by it.
func (r Rating) Cautious() float64 {
	r = r.orInitial()
	return r.Mean - r.Deviation
}

// variance is that of the belief as a round begins.
func (r Rating) variance() float64 { return r.Deviation*r.Deviation + drift*drift }

// A Side is a team, or one player.
type Side struct {
	Members []Rating
	// Place is lower for the better side, and equal for a tie.
	Place int
}

// Evidence is what one round says about each member of a side. It is the model's Ω and Δ, each divided by the
// side's variance. The zero value says nothing.
type Evidence struct {
	// Surprise is above 0 if the side did better than expected.
	Surprise float64 `json:"Surprise"`
	// Information is how much the round narrows the belief.
	Information float64 `json:"Information"`
}

// Weigh returns the evidence about each side of a round. With one side there is none.
func Weigh(sides []Side) []Evidence {
	means, variances, spread := make([]float64, len(sides)), make([]float64, len(sides)), 0.0
	for i, side := range sides {
		for _, member := range side.Members {
			means[i] += member.orInitial().Mean
			variances[i] += member.orInitial().variance()
		}
		spread += variances[i] + luck*luck
	}
	c := math.Sqrt(spread)

	// The model deals the places out from the first, each to one of the sides that are left, by their strengths.
	evidence := make([]Evidence, len(sides))
	for q, dealt := range sides {
		left, tied := 0.0, 0.0
		for i, side := range sides {
			if side.Place >= dealt.Place {
				left += math.Exp((means[i] - means[q]) / c)
			}
			if side.Place == dealt.Place {
				tied++
			}
		}
		for i, side := range sides {
			if side.Place < dealt.Place {
				continue
			}
			chance, got := math.Exp((means[i]-means[q])/c)/left, 0.0
			if i == q {
				got = 1
			}
			evidence[i].Surprise += (got - chance) / tied / c
			evidence[i].Information += chance * (1 - chance) / tied * math.Sqrt(variances[i]) / (c * c * c)
		}
	}
	return evidence
}

// After returns the rating with a round's evidence in it. The less certain a rating is, the further it moves.
func (r Rating) After(e Evidence) Rating {
	if e == (Evidence{}) {
		return r
	}
	r = r.orInitial()
	v := r.variance()
	return Rating{Mean: max(r.Mean+v*e.Surprise, floor), Deviation: math.Sqrt(v * max(1-v*e.Information, leastKept))}
}
