package script

import (
	lua "github.com/yuin/gopher-lua"

	"glimwick/server/internal/engine/room/scriptapi"
)

// A program is one version of a script. It never changes, and any number of states run it.
type program struct {
	scriptapi.Rule
	file, source string
	code         *lua.FunctionProto
	// beside is the file of translations that goes with it, if there is one.
	beside companion
	// translations are what it has given to game.translate, and translated the English texts among them.
	translations translations
	translated   map[string]bool
	// declaredTexts are its name, its description and its commands' help.
	declaredTexts []string
}

func (p *program) failure(line int, message string) *scriptapi.Failure {
	return &scriptapi.Failure{ID: p.ID, Name: p.Name, Script: p.Script, Mode: p.Mode != nil, File: p.file, Line: line, Message: cleanLine(message, maxMessageLength)}
}
