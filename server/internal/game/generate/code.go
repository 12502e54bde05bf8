package main

import (
	"fmt"
	"slices"
	"strings"

	"glimwick/server/internal/game"
)

func protocolConstants() string {
	var out strings.Builder
	out.WriteString(banner + "package protocol\n\n// The charms.\nconst (\n")
	for number, charm := range game.CharmTable[1:] {
		fmt.Fprintf(&out, "\t// Charm%s grants the flag `%s`.\n\tCharm%[1]s Charm = %[3]d\n", capitalised(charm.ID), game.StatusTable[charm.Grants].ID, number+1)
	}
	out.WriteString(")\n\n// The flags of the statuses.\nconst (\n")
	for s, status := range game.StatusTable {
		fmt.Fprintf(&out, "\t// Flag%s is a status. %s. From: %s.\n\tFlag%[1]s Flags = %[4]d\n",
			capitalised(status.ID), status.Effect, causes(game.Status(s)), status.Flag)
	}
	return out.String() + ")\n"
}

// pageTables keeps each text for people as one whole string.
func pageTables() string {
	var out strings.Builder
	out.WriteString(banner + `import { Charm, Flags } from '../../../shared/protocol/protocol.ts';
import { type Message, msg } from '../i18n/index.ts';

export interface CharmRow {
  /** The flag of the status that it grants. */
  flag: Flags;
  /** What floats over the lantern that picks it up. */
  label: Message;
  colour: string;
  /** Whether its sign circles a lantern while the status lasts. */
  worn: boolean;
  /** What the guide calls it, and says that it does. */
  name: Message;
  effect: Message;
}

export interface StatusRow {
  id: string;
  flag: Flags;
  name: Message;
  effect: Message;
  /** The first charm that grants it, if one does. */
  charm?: Charm;
}

export const CHARMS: ReadonlyMap<Charm, CharmRow> = new Map<Charm, CharmRow>([
`)
	for _, charm := range game.CharmTable[1:] {
		status := game.StatusTable[charm.Grants]
		fmt.Fprintf(&out, "  [Charm.%s, { flag: Flags.%s, label: msg(%q), colour: %q, worn: %t, name: msg(%q), effect: msg(%q) }],\n",
			capitalised(charm.ID), capitalised(status.ID), charm.Label, charm.Colour, charm.Worn, capitalised(charm.ID), status.Hint)
	}
	out.WriteString("]);\n\nexport const STATUSES: readonly StatusRow[] = [\n")
	for _, s := range listedStatuses() {
		status, charm := game.StatusTable[s], ""
		if charms := charmsGranting(s); len(charms) > 0 {
			charm = ", charm: Charm." + capitalised(charms[0].ID)
		}
		fmt.Fprintf(&out, "  { id: %q, flag: Flags.%s, name: msg(%q), effect: msg(%q)%s },\n", status.ID, capitalised(status.ID), status.Name, status.Hint, charm)
	}
	return out.String() + "];\n"
}

func charmsGranting(s game.Status) []game.CharmRow {
	return slices.DeleteFunc(slices.Clone(game.CharmTable[1:]), func(c game.CharmRow) bool { return c.Grants != s })
}

// listedStatuses is the order in which people read them: those that no charm grants come first.
func listedStatuses() []game.Status {
	var others, ofCharms []game.Status
	for s := range game.Status(len(game.StatusTable)) {
		if len(charmsGranting(s)) == 0 {
			others = append(others, s)
		} else {
			ofCharms = append(ofCharms, s)
		}
	}
	return append(others, ofCharms...)
}
