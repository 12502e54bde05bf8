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
	*Map
}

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
		all = append(all, BuiltIn{ID: strings.TrimSuffix(file.Name(), ".txt"), Map: m})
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
