package arena

import (
	"embed"
	"fmt"
	"strings"
)

//go:embed maps/*.txt
var builtInFiles embed.FS

// A BuiltIn is a map that every server has. Its id is the name of its file in the folder maps.
type BuiltIn struct {
	ID string
	// About is the first line of the file, in English. It and the name reach the catalogues through the page's table.
	About string
	*Map
}

// The generator's maps are chosen and shown as a built-in one is.
const (
	WildID    = "wild"
	WildName  = "Wild Garden"
	WildAbout = "A new map every round, sized for who is playing."
)

// BuiltIns are in order of id. They are read as the program starts, so that no tick pays for it.
var BuiltIns = readBuiltIns()

func readBuiltIns() (all []BuiltIn) {
	files, _ := builtInFiles.ReadDir("maps") // reading what is embedded cannot fail
	for _, file := range files {
		text, _ := builtInFiles.ReadFile("maps/" + file.Name())
		m, err := Parse(string(text))
		if err != nil {
			panic(fmt.Sprintf("the built-in map %s: %v", file.Name(), err))
		}
		about, _, _ := strings.Cut(string(text), "\n")
		all = append(all, BuiltIn{ID: strings.TrimSuffix(file.Name(), ".txt"), About: strings.TrimSpace(about), Map: m})
	}
	return all
}

// BuiltInMap returns the built-in map with that id, or nil.
func BuiltInMap(id string) *Map {
	for _, b := range BuiltIns {
		if b.ID == id {
			return b.Map
		}
	}
	return nil
}
