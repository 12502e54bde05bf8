package main

import (
	"cmp"
	"fmt"
	"strings"

	"glimwick/server/internal/engine/room"
	"glimwick/shared/generate/output"
)

// addArguments writes the table in docs/protocol.md of what each command takes in a Command message.
func addArguments(files *output.Files) error {
	var out strings.Builder
	var bare []string
	for _, c := range room.Commands {
		target := ""
		if c.Target != room.NoTarget {
			target = "A member's id"
		}
		switch {
		case c.Text == "" && c.Target != room.NameOnly && c.Usage.Template != "":
			return fmt.Errorf("the command %s has arguments, and its Text does not say what they are", c.Name)
		case c.Text == "" && target == "":
			bare = append(bare, "`"+c.Name+"`")
		default:
			fmt.Fprintf(&out, "| `%s` | %s | %s |\n", c.Name, cmp.Or(target, "0"), cmp.Or(c.Text, "Empty"))
		}
	}
	fmt.Fprintf(&out, "| %s | 0 | Empty |\n", strings.Join(bare, ", "))
	return files.Replace("docs/protocol.md", "(^\\| `verb` \\| `target` \\| `text` \\|\n.*\n)(?:\\|.*\n)*", out.String())
}
