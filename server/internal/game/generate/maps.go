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
export const BUILT_IN_MAPS: readonly { id: string; name: Message }[] = [
`)
	eachPageMap(func(id, name, _ string) {
		fmt.Fprintf(&out, "  // translators: The name of a map.\n  { id: '%s', name: msg(%q) },\n", id, name)
	})
	out.WriteString("];\n")
	return out.String()
}

// pageMapDescriptions is a file of its own, since only a map's page shows them, and that is not in the first download.
func pageMapDescriptions() string {
	var out strings.Builder
	out.WriteString(banner + `import { type Message, msg } from '../../i18n/index.ts';

/** A line about each built-in map, by its id. */
export const MAP_DESCRIPTIONS: Readonly<Record<string, Message>> = {
`)
	eachPageMap(func(id, name, about string) {
		fmt.Fprintf(&out, "  // translators: A line about the map %s.\n  '%s': msg(%q),\n", name, id, about)
	})
	out.WriteString("};\n")
	return out.String()
}

func eachPageMap(visit func(id, name, about string)) {
	for _, m := range arena.BuiltIns {
		visit(m.ID, m.Name(), m.About)
	}
	visit(arena.WildID, arena.WildName, arena.WildAbout)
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
