package playtest

import (
	"cmp"
	"fmt"
	"strings"

	"glimwick/server/internal/game/arena"
)

// Text returns the report of a map for a terminal: the heat map, how each start fared, and the verdict.
func (r *Report) Text(m *arena.Map) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s: a valid map of %d by %d cells, for %d to %d players.\n", cmp.Or(r.Name, "Unnamed"), r.Width, r.Height, r.FewestPlayers, r.MostPlayers)
	fmt.Fprintf(&out, "Playtest: %d × %d s, with %d bots.\n\n", r.Rounds, r.RoundSeconds, r.Bots)
	out.WriteString("Time spent in each cell, from 1 to 9; 5 is the average, and _ is hardly any:\n\n")
	for row, signs := range m.Draft().Rows {
		line := []byte(signs)
		for col := range line {
			if level := r.Heat[row*r.Width+col]; level != NoGround {
				line[col] = "_123456789"[level]
			}
		}
		fmt.Fprintf(&out, "%3d  %s\n", row+1, line)
	}

	out.WriteString("\nStart   Column  Row  Wins  Fair\n")
	for _, s := range r.Starts {
		name := "S"
		if s.Team > 0 {
			name = fmt.Sprint("Team ", s.Team)
		}
		fmt.Fprintf(&out, "%-7s %6d %4d %5d %5d\n", name, s.Col+1, s.Row+1, s.Wins, s.fairWins())
	}

	out.WriteString("\n")
	for _, f := range r.Findings {
		label := "ok"
		if f.Warning {
			label = "warning"
		}
		fmt.Fprintf(&out, "%-8s %s\n", label, f.Text)
	}
	return out.String()
}
