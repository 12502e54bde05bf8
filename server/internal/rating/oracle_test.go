//go:build infra

package rating

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"testing"
)

// oracle rates the rounds on its standard input with npm's openskill, an independent implementation of the model.
const oracle = `
import { readFileSync } from 'node:fs';
import { rate } from 'openskill';
const rated = JSON.parse(readFileSync(0, 'utf8')).map((sides) =>
  rate(
    sides.map((side) => side.Members.map((r) => ({ mu: r.mean, sigma: r.deviation }))),
    { rank: sides.map((side) => side.Place), beta: %v, tau: %v, kappa: %v },
  ).map((team) => team.map((r) => ({ mean: r.mu, deviation: r.sigma }))),
);
console.log(JSON.stringify(rated));
`

// randomRound has teams of any sizes, ties, and players of known strength.
func randomRound(random *rand.Rand) []Side {
	sides := make([]Side, 2+random.IntN(11))
	largest := 1 + random.IntN(4)
	for i := range sides {
		sides[i].Place = 1 + random.IntN(len(sides))
		for range 1 + random.IntN(largest) {
			member := Rating{floor + 2500*random.Float64(), initialDeviation * random.Float64()}
			if random.IntN(3) == 0 {
				member = Known(member.Mean)
			}
			sides[i].Members = append(sides[i].Members, member)
		}
	}
	return sides
}

func TestRatingsChangeAsInOpenSkill(t *testing.T) {
	random, rounds := rand.New(rand.NewPCG(1, 1)), make([][]Side, 2000)
	for i := range rounds {
		rounds[i] = randomRound(random)
	}
	input, _ := json.Marshal(rounds) // plain numbers
	var complaint bytes.Buffer
	node := exec.CommandContext(t.Context(), "node", "--input-type=module", "--eval", fmt.Sprintf(oracle, luck, drift, leastKept))
	node.Stdin, node.Stderr = bytes.NewReader(input), &complaint
	output, err := node.Output()
	if err != nil {
		t.Fatalf("node did not run openskill, which `npm ci` installs: %v\n%s", err, &complaint)
	}
	var rated [][][]Rating
	if err := json.Unmarshal(output, &rated); err != nil {
		t.Fatal(err)
	}
	for round, sides := range rounds {
		for i, evidence := range Weigh(sides) {
			for j, before := range sides[i].Members {
				got, want := before.After(evidence), rated[round][i][j]
				if !(math.Abs(got.Mean-max(want.Mean, floor)) < 1e-6 && math.Abs(got.Deviation-want.Deviation) < 1e-6) {
					t.Fatalf("member %d of side %d in %+v: got %+v, want %+v", j, i, sides, got, want)
				}
			}
		}
	}
}
