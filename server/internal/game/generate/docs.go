package main

import (
	"fmt"
	"strconv"
	"strings"

	"glimwick/server/internal/game"
)

func passages() []passage {
	const annotations = "server/internal/service/script/annotations.lua"
	charms, statuses := game.CharmIDs()[1:], game.StatusIDs()
	list := []passage{
		{annotations, `^(---@alias Charm ).*`, strings.Join(each(`"%s"`, charms), "|")},
		{annotations, `^(---@alias Status ).*`, strings.Join(each(`"%s"`, statuses), "|")},
		{annotations, `^()---@field burning boolean\n(?:---@field \w+ boolean\n)*`, strings.Join(each("---@field %s boolean\n", statuses), "")},
		{"docs/script-api.md", "^(\\| `game.spawn_charm\\(.*?\\| )[^.]*", alternatives(each("`%s`", charms))},
		{"docs/script-api.md", "^(\\| `game.set_status\\(.*?\\| ).*`", alternatives(each("`%s`", statuses))},
		{"docs/playing.md", `^(\| Status \|.*\n\|---.*\n)(?:\|.*\n)*`, statusRows()},
	}
	for _, t := range game.DefaultTemplates() {
		list = append(list, passage{"docs/playing.md", `^(\| ` + t.Name + ` \|.*\| )[^|\n]*\|$`, loot(t) + " |"})
	}
	return list
}

func statusRows() string {
	var out strings.Builder
	for _, s := range listedStatuses() {
		row := game.StatusTable[s]
		fmt.Fprintf(&out, "| %s | %s | %s | %d |\n", capitalised(row.ID), causes(s), row.Effect, row.Pulses)
	}
	return out.String()
}

// causes lists what gives a status.
func causes(s game.Status) string {
	var list []string
	if cause := game.StatusTable[s].Cause; cause != "" {
		list = append(list, cause)
	}
	for _, charm := range charmsGranting(s) {
		var ended []string
		for _, other := range charm.Ends {
			ended = append(ended, game.StatusTable[other].ID)
		}
		text := "the " + charm.ID + " charm"
		if len(ended) > 0 {
			text += ", which ends " + strings.Join(ended, " and ")
		}
		list = append(list, text)
	}
	if len(list) == 0 {
		return "Scripts only"
	}
	return capitalised(strings.Join(list, "; "))
}

func loot(t game.Template) string {
	var sparks, charms []string
	for _, line := range t.Loot {
		if line.Charm == game.NoCharm {
			sparks = append(sparks, strconv.Itoa(line.Sparks))
		} else {
			charms = append(charms, game.CharmTable[line.Charm].ID)
		}
	}
	draws := "1 draw"
	if t.Rolls != 1 {
		draws = fmt.Sprint(t.Rolls, " draws")
	}
	return draws + ": " + alternatives(append([]string{alternatives(sparks) + " sparks"}, charms...))
}

func each(format string, words []string) (list []string) {
	for _, word := range words {
		list = append(list, fmt.Sprintf(format, word))
	}
	return list
}

// alternatives returns "a, b or c".
func alternatives(words []string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}
