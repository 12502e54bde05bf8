// Command extract prints every message of the server's that a player can read, as JSON, for the
// catalogues. Run it from the project's root.
//
// A comment that begins with "Translators:" on the line above a message goes with it.
package main

import (
	"encoding/json"
	"fmt"
	"os"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run() error {
	entries, err := extract(os.DirFS("."))
	if err != nil {
		return err
	}
	out := json.NewEncoder(os.Stdout)
	out.SetEscapeHTML(false)
	out.SetIndent("", "  ")
	return out.Encode(entries)
}
