package script

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"glimwick/server/internal/game/bot"
	"glimwick/server/internal/testkit/must"
	"glimwick/server/internal/testkit/race"
)

// manual returns a page of the docs.
func manual(t *testing.T, page string) string {
	text, err := os.ReadFile("../../../../docs/" + page)
	must.Succeed(t, err)
	return string(text)
}

func TestTheManualsModePlaysAfterEachStepAndIsWonAfterTheLast(t *testing.T) {
	race.SkipSimulation(t)
	t.Parallel()
	_, section, _ := strings.Cut(manual(t, "scripts.md"), "## A mode, step by step")
	section, _, _ = strings.Cut(section, "\n## ")
	steps := regexp.MustCompile("(?s)```lua\n(.*?)```").FindAllStringSubmatch(section, -1)
	if len(steps) != 5 {
		t.Fatalf("the manual has %d steps", len(steps))
	}
	var source string
	var played *Played
	for i, step := range steps {
		source += step[1]
		l := libraryOf(t, "ring-race", source)
		var err error
		played, err = l.Play(Round{Seed: 2, Settings: map[string]string{"game": "ring-race"}, Skills: []bot.Skill{bot.Hard, bot.Normal}})
		if err != nil {
			t.Fatalf("after step %d: %v; %v", i+1, err, l.status("ring-race").LoadError)
		}
	}
	if first := played.Results.Standings[0]; !first.Won || first.Score != 7 || played.Results.Reason != first.Name+" won the race." {
		t.Errorf("the results are %+v", played.Results)
	}
}
