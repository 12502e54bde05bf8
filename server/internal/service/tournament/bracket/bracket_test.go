package bracket

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

func numbers(n int) (all []int) {
	for i := range n {
		all = append(all, i+1)
	}
	return all
}

// Every size is played six times, with heats from 2 to 32, many ties, no-shows, removals and heats that are run again.
func TestEverySizeEndsWithOneChampionAndNobodyInTwoHeats(t *testing.T) {
	for size := 4; size <= 256; size++ {
		random := rand.New(rand.NewPCG(uint64(size), 0))
		for trial, heatSize := range []int{2, 3, 32, 2 + random.IntN(31), 2 + random.IntN(31), 2 + random.IntN(31)} {
			seeds := numbers(size)
			random.Shuffle(size, func(i, j int) { seeds[i], seeds[j] = seeds[j], seeds[i] })
			b := New(seeds, heatSize, 1+random.IntN(heatSize/2))
			absent := []float64{0, 0.1, 0.8}[(trial+size)%3]
			for stages := 0; ; stages++ {
				checkDraw(t, b)
				playStage(b, random, absent)
				if b.Champion() != 0 {
					break
				}
				if stages > 200 {
					t.Fatalf("%d entrants in heats of %d have no champion: %+v", size, heatSize, b)
				}
				b.Next()
			}
			checkEnd(t, b)
		}
	}
}

func playStage(b *Bracket, random *rand.Rand, absent float64) {
	for !b.StageDone() {
		heat := random.IntN(len(b.Current()))
		var finishers []Finisher
		for _, entrant := range b.Current()[heat].Entrants {
			if random.Float64() >= absent {
				finishers = append(finishers, Finisher{entrant, 1 + random.IntN(3), random.IntN(2)})
			}
		}
		b.Record(heat, finishers)
		switch luck := random.IntN(20 * len(b.Current())); {
		case luck == 0:
			b.Rerun(heat)
		case luck == 1 && len(b.Contenders()) > 1:
			b.Remove(b.Contenders()[random.IntN(len(b.Contenders()))])
		}
	}
}

func checkDraw(t *testing.T, b *Bracket) {
	t.Helper()
	drawn, smallest, largest := map[int]bool{}, b.HeatSize, 0
	for _, h := range b.Current() {
		smallest, largest = min(smallest, len(h.Entrants)), max(largest, len(h.Entrants))
		for _, entrant := range h.Entrants {
			if drawn[entrant] {
				t.Fatalf("%d is in two heats: %+v", entrant, b)
			}
			drawn[entrant] = true
		}
	}
	if smallest < 1 || largest > b.HeatSize || largest-smallest > 1 {
		t.Fatalf("heats have from %d to %d entrants: %+v", smallest, largest, b)
	}
	if len(b.Stages) == 1 {
		if len(drawn) != len(b.Seeds) {
			t.Fatalf("%d of %d are drawn", len(drawn), len(b.Seeds))
		}
		return
	}
	// Whoever is here came to their last heat, and nobody who finished ahead of them there was left behind.
	came := 0
	for _, h := range b.Stages[len(b.Stages)-2].Heats {
		wentOn, passedOver := 0, false
		for _, f := range h.Finishers {
			if drawn[f.Entrant] {
				wentOn++
			}
			if drawn[f.Entrant] && passedOver || wentOn > b.Advance || wentOn > max(len(h.Entrants)-1, 1) {
				t.Fatalf("%d should not have gone on from %+v", f.Entrant, h)
			}
			passedOver = passedOver || !drawn[f.Entrant] && !b.IsRemoved(f.Entrant)
		}
		came += wentOn
	}
	if came != len(drawn) {
		t.Fatalf("%d are drawn, of whom %d came to the stage before", len(drawn), came)
	}
}

func checkEnd(t *testing.T, b *Bracket) {
	t.Helper()
	standings, listed := b.Standings(), []int{}
	for _, s := range standings {
		listed = append(listed, s.Entrant)
	}
	slices.Sort(listed)
	if standings[0].Entrant != b.Champion() || standings[1].Place != 2 || b.IsRemoved(b.Champion()) || !slices.Equal(listed, numbers(len(b.Seeds))) {
		t.Fatalf("the champion is %d, and the standings are %+v", b.Champion(), standings)
	}
}

func TestHeatsAreDealtToAndFroAndTheBestSeedHasTheBye(t *testing.T) {
	var dealt [][]int
	for _, h := range New(numbers(10), 4, 2).Current() {
		dealt = append(dealt, h.Entrants)
	}
	if want := [][]int{{1, 6, 7}, {2, 5, 8}, {3, 4, 9, 10}}; !reflect.DeepEqual(dealt, want) {
		t.Errorf("the heats are %v, and should be %v", dealt, want)
	}
	if b := New(numbers(5), 2, 1); !slices.Equal(b.Survivors(), []int{1}) {
		t.Errorf("byes went to %v", b.Survivors())
	}
}

func TestATieGoesToTheScoreAndThenToTheSeedingAndASecondResultIsIgnored(t *testing.T) {
	b := New(numbers(8), 4, 2) // 1, 4, 5, 8 and 2, 3, 6, 7
	b.Record(0, []Finisher{{8, 1, 5}, {5, 1, 5}, {4, 1, 5}, {1, 4, 9}})
	b.Record(1, []Finisher{{3, 1, 2}, {7, 1, 3}, {6, 1, 2}})
	b.Record(1, []Finisher{{2, 1, 99}})
	if got := b.Survivors(); !slices.Equal(got, []int{4, 7, 3, 5}) {
		t.Errorf("%v go on", got)
	}
	b.Remove(4)
	if got := b.Survivors(); !slices.Equal(got, []int{5, 7, 3, 8}) {
		t.Errorf("without 4, %v go on", got)
	}
}

func TestTheStoredFormIsKept(t *testing.T) {
	const stored = `{"heatSize":2,"advance":1,"seeds":[2,1],"stages":[{"heats":[{"entrants":[2,1],"attempt":1,"done":true,"finishers":[{"entrant":1,"place":1,"score":0}]}]}],"removed":[2]}`
	b := New([]int{2, 1}, 2, 1)
	b.Remove(2)
	if data, _ := json.Marshal(b); string(data) != stored {
		t.Errorf("it is stored as %s", data)
	}
}
