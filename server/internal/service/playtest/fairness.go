package playtest

// This file decides whether a start's wins are more than luck.

import "math"

const (
	// falseAlarms is the most that a fair map's chance of being called unfair may be, for its starts and again for its teams.
	falseAlarms = 0.005
	// tolerance is the advantage, or the handicap, that is not worth an author's time: a tenth of a fair share.
	tolerance = 0.1
)

// outliers returns the starts that win too often, and those that win too seldom. Each gets an exact binomial test in
// both directions, and falseAlarms is divided among all those tests (Bonferroni's correction). A start's chance
// varies with how many share it in a round, which only makes the binomial's tails an overestimate.
func outliers(starts []Start) (strong, weak []Start) {
	level := falseAlarms / float64(2*len(starts))
	for _, s := range starts {
		if s.Rounds == 0 {
			continue
		}
		fair := s.Expected / float64(s.Rounds)
		switch {
		case atLeast(s.Wins, s.Rounds, fair*(1+tolerance)) < level:
			strong = append(strong, s)
		case atLeast(s.Rounds-s.Wins, s.Rounds, 1-fair*(1-tolerance)) < level:
			weak = append(weak, s)
		}
	}
	return strong, weak
}

// atLeast returns the probability of k successes or more in n tries that each have the probability p.
func atLeast(k, n int, p float64) (sum float64) {
	if k <= 0 || p >= 1 {
		return 1
	}
	logFactorial := func(n int) float64 {
		log, _ := math.Lgamma(float64(n + 1))
		return log
	}
	for i := k; i <= n; i++ {
		ways := logFactorial(n) - logFactorial(i) - logFactorial(n-i)
		sum += math.Exp(ways + float64(i)*math.Log(p) + float64(n-i)*math.Log1p(-p))
	}
	return sum
}
