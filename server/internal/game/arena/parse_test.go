package arena_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"glimwick/server/internal/game"
	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/testkit/maptest"
	"glimwick/server/internal/text/maptext"
	"glimwick/shared/protocol"
)

// pond is the example in docs/maps.md. Its first row is line 5.
const pond = `glimwick map 1
name: Lily Pond
author: Fern

#################
#S...%%...%%...S#
#..#....L....#..#
#..#..~~~~~..#..#
#X....~~.~~....N#
#..B....O....B..#
#N....~~.~~....X#
#..#..~~~~~..#..#
#..#....L....#..#
#S...===.===...S#
#1......B......2#
#################
`

func edited(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(pond) }

func TestTheExampleIsValid(t *testing.T) {
	m, err := arena.Parse(pond)
	if err != nil {
		t.Fatal(err)
	}
	a := m.Arena()
	fewest, most := m.Suits()
	got := fmt.Sprintln(m.Name(), m.Author(), m.Width(), m.Height(), len(a.Glades), len(a.Nests), len(a.Starts), fewest, most)
	if want := "Lily Pond Fern 17 12 3 2 8 2 5\n"; got != want || m.String() != pond {
		t.Errorf("got %q, want %q; it prints as\n%s", got, want, m)
	}
	for team, want := range map[int]int{1: 10*17 + 1, 2: 10*17 + 15} {
		if got := a.CellOf(a.Base(team)); got != want {
			t.Errorf("the base of team %d is in cell %d, not %d", team, got, want)
		}
	}
}

func TestAMapReadsTheSameAfterAnEditorAnEmailOrAChat(t *testing.T) {
	rows := strings.Index(pond, "#")
	for name, text := range map[string]string{
		"Notepad":          "\ufeff" + edited("\n", "\r\n"),
		"old Mac":          edited("\n", "\r"),
		"no last newline":  strings.TrimSpace(pond),
		"no blank line":    edited("\n\n", "\n"),
		"trailing space":   edited("\n", " \t\u00a0\u200b\n"),
		"no-break space":   edited(" ", "\u00a0"),
		"indented":         "\t" + edited("\n", "\n    "),
		"quoted twice":     "On Monday, Fern wrote:\n> > " + edited("\n", "\n> > ") + "\n> Nice!\n",
		"double spaced":    edited("\n", "\n\n") + "-- \nFern",
		"fenced":           "Try my glimwick map 2\n```text\n" + pond + "```\n#maps #glimwick",
		"fenced by tildes": "~~~\n" + pond + "~~~\n",
		"fenced in line":   "look: ```" + strings.TrimSpace(pond) + "```",
		"words after":      pond + "Have fun, and see #maps\n",
		"a rule after":     pond + "\n########################\n",
		"two maps":         pond + "\n" + edited("Lily", "Other"),
		"other case":       "Glimwick Map 1\nName : Lily Pond\nAUTHOR:Fern\nTheme: Garden\n" + strings.ToLower(pond[rows:]),
		"autocorrect":      edited("...", "…"),
	} {
		if m, err := arena.Parse(text); err != nil || m.String() != pond {
			t.Errorf("%s: %v\n%v", name, err, m)
		}
	}
}

func TestABadMapIsRefusedWithEachFaultsPlaceAndCause(t *testing.T) {
	// Each fault is line:column, cell and cause.
	for _, c := range []struct{ text, want string }{
		{"", "1:1 -1,-1 no-header"},
		{edited("\n", ""), "1:1 -1,-1 one-line"},
		{"Look:\n" + edited("\n", " "), "2:1 -1,-1 one-line"},
		{pond + strings.Repeat(" ", arena.MaxTextBytes), "1:1 -1,-1 too-long"},
		{"\n> " + edited("map 1", "map 2"), "2:3 -1,-1 unknown-version"},
		{"glimwick map 1", "1:1 -1,-1 bad-height"},
		{edited("author", "writer"), "3:1 -1,-1 unknown-field"},
		{edited("author", "name"), "3:1 -1,-1 repeated-field"},
		{edited("Fern", strings.Repeat("é", 61)), "3:1 -1,-1 long-field"},
		{edited("Fern", "\x1b[2J", "Pond", "\xff"), "2:1 -1,-1 unreadable-field; 3:1 -1,-1 unreadable-field"},
		{edited("author: Fern", "theme: moon"), "3:1 -1,-1 unknown-theme"},
		{edited("#S...===.===...S#\n", ""), "15:1 -1,-1 bad-height"},
		{edited("#\n", strings.Repeat("#", 49)+"\n"), "5:1 -1,-1 bad-width"},
		{edited("#1.", "#1", "\n\n#", "\n\n##"), "5:18 17,0 long-row; 15:17 16,10 short-row"},
		{edited("#1......B", "  #1…?..B", "O", "0"), "10:9 8,5 unknown-sign; 15:6 5,10 unknown-sign"},
		{edited("#1", ".1"), "15:1 0,10 open-edge"},
		{edited("O", "X"), "11:16 15,6 too-many"},
		{edited("O", "y"), "10:9 8,5 lone-gate"},
		{edited("#S...%%...%%...S#\n#..", "#Z#..%%...%%...Z#\n##."), "6:2 1,1 shut-gate"},
		{edited("B", "."), "5:1 -1,-1 no-beacon"},
		{edited("#S...%%...%%...S#\n#..", "#B#..%%...%%...S#\n##."), "6:2 1,1 unreachable"},
		{"glimwick map 1\n" + strings.Repeat("############\n", 6) + "#B......####\n" + strings.Repeat("############\n", 5), "8:2 1,6 cramped"},
	} {
		_, err := arena.Parse(c.text)
		faults, _ := errors.AsType[arena.Faults](err)
		var got []string
		for _, f := range faults {
			got = append(got, fmt.Sprintf("%d:%d %d,%d %s", f.Line, f.Column, f.Col, f.Row, f.Cause))
			if sentence := maptext.Explain(f).String(); strings.Contains(sentence, string(f.Cause)) || strings.Contains(sentence, "{") {
				t.Errorf("%s is explained as %q", f.Cause, sentence)
			}
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestGroundIsSceneryUnlessAWalkADashOrAGateLeadsThere(t *testing.T) {
	for row, reached := range map[string]bool{
		"#B.......~.#": true, "#B......X#X.#": true,
		"#B.......~~.#": false, "#B.......#.#": false, "#B.......O.#": false,
	} {
		a := maptest.Must(strings.Repeat("#", len(row)), row, "#..#").Arena()
		if last := a.Grid.Width + len(row) - 2; slices.Contains(a.OpenCells(), last) != reached {
			t.Errorf("%s: the last cell's being reached is not %t", row, reached)
		}
	}
}

// checkPlayable checks what the game relies on in any map.
func checkPlayable(t rapid.TB, m *arena.Map) {
	if again, err := arena.Parse(m.String()); err != nil || !reflect.DeepEqual(m, again) {
		t.Fatalf("%v\n%s\ncame back as\n%v", err, m, again)
	}
	a := m.Arena()
	var starts [arena.Teams + 1]int
	for _, s := range a.Starts {
		starts[s.Team]++
		if path, _ := m.Path(s.At, a.Glades[0], make([]uint16, 0, 1)); !a.Open(s.At) || len(path) == 0 && s.At != a.Glades[0] {
			t.Fatalf("%+v is cut off in\n%s", s, m)
		}
	}
	if slices.Contains(starts[:], 0) {
		t.Fatalf("the teams have %v starts in\n%s", starts, m)
	}
}

func TestAnyMapPrintsAsATextThatReadsBackTheSame(t *testing.T) {
	names := rapid.StringMatching(`([\pL#:>…]{1,9}( [\pL\pN.]{1,9}){0,3})?`)
	rapid.Check(t, func(t *rapid.T) {
		d := maptest.Random(rapid.Uint64().Draw(t, "seed")).Draft()
		d.Name, d.Author = names.Draw(t, "name"), names.Draw(t, "author")
		m, err := arena.Parse(d.String())
		if err != nil || !reflect.DeepEqual(m.Draft(), d) {
			t.Fatalf("%v\n%s", err, d)
		}
		checkPlayable(t, m)
	})
}

func FuzzMap(f *testing.F) {
	f.Add(pond)
	f.Add("> ```\r\n> " + edited("\n", "\r\n> ", "...", "…", "author: Fern", "theme: winter"))
	f.Fuzz(func(t *testing.T, text string) {
		m, err := arena.Parse(text)
		if err == nil {
			checkPlayable(t, m)
			return
		}
		faults, _ := errors.AsType[arena.Faults](err)
		if len(faults) == 0 || slices.ContainsFunc(faults, func(f arena.Fault) bool { return f.Line < 1 || f.Column < 1 }) {
			t.Fatalf("refused with %#v", err)
		}
	})
}

func TestEveryLayoutHasFourBasesThatMirrorEachOther(t *testing.T) {
	for layout := arena.Garden; layout <= arena.Clearing; layout++ {
		random := game.Random(1)
		a := arena.Generate(layout, 8, random.Below)
		far := a.Base(1).Distance2(a.Centre())
		for team := 1; team <= arena.Teams; team++ {
			if base := a.Base(team); !a.Open(base) || base.Distance2(a.Centre()) != far || base == a.Base(team%arena.Teams+1) {
				t.Errorf("layout %d: the base of team %d is at %v", layout, team, base)
			}
		}
	}
}

func TestThemesAreNumberedAsOnTheWire(t *testing.T) {
	if !slices.Equal(arena.ThemeNames, protocol.ThemeNames) {
		t.Errorf("maps have %v, and the wire %v", arena.ThemeNames, protocol.ThemeNames)
	}
}

// BenchmarkParse is what loading a map costs off the loop.
func BenchmarkParse(b *testing.B) {
	for name, m := range maptest.Hard() {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := arena.Parse(m.String()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
