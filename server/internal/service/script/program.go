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
}

func (p *program) failure(line int, message string) *scriptapi.Failure {
	return &scriptapi.Failure{ID: p.ID, Name: p.Name, File: p.file, Line: line, Message: cleanLine(message, maxMessageLength)}
}
