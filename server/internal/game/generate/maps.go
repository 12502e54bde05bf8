package main

import (
	"fmt"
	"strings"

	"glimwick/server/internal/game/arena"
)

// pageMaps returns the names of the built-in maps in TypeScript, which is how they reach the catalogues.
func pageMaps() string {
	var out strings.Builder
	out.WriteString(banner + `import { type Message, msg } from '../i18n/index.ts';

/** The maps that every server has. The last is the generator's. */
export const BUILT_IN_MAPS: readonly { id: string; name: Message; about: Message }[] = [
`)
	row := func(id, name, about string) {
		out.WriteString("  // translators: The name of a map, and a line on what it is about.\n")
		fmt.Fprintf(&out, "  { id: '%s', name: msg(%q), about: msg(%q) },\n", id, name, about)
	}
	for _, m := range arena.BuiltIns {
		row(m.ID, m.Name(), m.About)
	}
	row(arena.WildID, arena.WildName, arena.WildAbout)
	out.WriteString("];\n")
	return out.String()
}

func pageChartColours() string {
	var out strings.Builder
	out.WriteString(banner + "/** The colours of an arena from above, for each theme by its number on the wire. */\nexport const CHART_COLOURS = [\n")
	for theme, name := range arena.ThemeNames {
		var colours []string
		for _, c := range arena.ChartColours {
			colours = append(colours, fmt.Sprintf("%s: '#%06x'", c.Look, c.RGB[theme]))
		}
		fmt.Fprintf(&out, "  { %s }, // %s\n", strings.Join(colours, ", "), name)
	}
	out.WriteString("] as const;\n")
	return out.String()
}

func mapPassage() passage {
	var rows strings.Builder
	for _, m := range arena.BuiltIns {
		fewest, most := m.Suits()
		fmt.Fprintf(&rows, "| `%s` | %s | %d×%d | %d to %d | %s |\n", m.ID, arena.ThemeNames[m.Theme()], m.Width(), m.Height(), fewest, most, m.About)
	}
	return passage{"docs/maps.md", `^(\| Id \| Theme \|.*\n\|---.*\n)(?:\|.*\n)*`, rows.String()}
}
