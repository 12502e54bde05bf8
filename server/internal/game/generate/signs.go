package main

import (
	"fmt"
	"strings"

	"glimwick/server/internal/game/arena"
)

// pageSigns returns the table of map signs, and the limits of a map, in TypeScript.
func pageSigns() string {
	var out strings.Builder
	out.WriteString(banner + `import type { Terrain } from '../../../shared/motion/motion.ts';
import { type Message, msg } from '../i18n/index.ts';

export interface Sign {
  /** The character in a map's text. */
  sign: string;
  id: string;
  /** What covers its cell. A hedge and a mark stand on ground. */
  terrain: Terrain;
  /** The most that one map may have, or 0 for any number. */
  most: number;
  name: Message;
  does: Message;
}

`)
	fmt.Fprintf(&out, "export const MAP_VERSION = %d;\nexport const MIN_MAP_SIDE = %d;\nexport const MAX_MAP_SIDE = %d;\n", arena.Version, arena.MinSide, arena.MaxSide)
	fmt.Fprintf(&out, "export const MAX_MAP_NAME = %d;\n", arena.MaxNameLength)
	fmt.Fprintf(&out, "/** The themes' names in a map's text, by their number on the wire. */\nexport const THEMES = [%s] as const;\n\n", strings.Join(each("'%s'", arena.ThemeNames), ", "))
	out.WriteString("export const SIGNS: readonly Sign[] = [\n")
	for _, s := range arena.Signs {
		out.WriteString("  // translators: Something that can be drawn on a map, and what it does.\n")
		fmt.Fprintf(&out, "  { sign: '%c', id: '%s', terrain: %d, most: %d, name: msg(%q), does: msg(%q) },\n", s.Sign, s.ID, s.Terrain, s.Most, s.Name, s.Does)
	}
	out.WriteString("];\n")
	return out.String()
}

func signPassage() passage {
	var rows strings.Builder
	for _, s := range arena.Signs {
		most := ""
		if s.Most > 0 {
			most = fmt.Sprint(s.Most)
		}
		fmt.Fprintf(&rows, "| `%c` | %s | %s | %s |\n", s.Sign, s.Name, s.Does, most)
	}
	return passage{"docs/maps.md", `^(\| Sign \|.*\n\|---.*\n)(?:\|.*\n)*`, rows.String()}
}
