package script

// This file has the Lua functions with which a script declares its name, its handlers and its chat commands.

import (
	"regexp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/service/script/sandbox"
	"glimwick/server/internal/text"
)

// maxHandlers bounds those of one topic, so that calling `on` in each event comes to an end.
const maxHandlers = 16

// A verb is a chat command that a script has added.
type verb struct {
	scriptapi.Verb
	handler lua.LValue
}

var verbName = regexp.MustCompile(`^[a-z][a-z0-9]{0,19}$`)

// declarationAPI is rule, on, off, command and print.
type declarationAPI struct{ *instance }

func (s declarationAPI) register() {
	s.Register("", sandbox.Functions{"rule": s.declareRule, "on": s.on, "off": s.off, "command": s.declareVerb, "print": s.log})
}

func (s declarationAPI) declareRule() int {
	for _, name := range []string{"goal", "win", "columns", "needs", "options"} {
		if s.CheckTable(1).RawGetString(name) != lua.LNil {
			s.RaiseError("only a mode has %s: declare one with game.mode{} in place of rule{}", name)
		}
	}
	fields := s.fields(1, "name", "description")
	s.declared.Name = s.text(fields.RawGetString("name"), "the name", maxTitleLength)
	s.declared.Description = s.text(fields.RawGetString("description"), "the description", maxMessageLength)
	return 0
}

// topic reads an event's name. There are too many for one message, so a wrong one is told those of its family, or the nearest.
func (s declarationAPI) topic() int {
	name := lua.LVAsString(s.Get(1))
	t := slices.Index(topicNames, name)
	if t < 0 {
		family, _, _ := strings.Cut(name, ".")
		like := slices.DeleteFunc(slices.Clone(topicNames), func(known string) bool { return !strings.HasPrefix(known, family+".") })
		if len(like) == 0 {
			s.RaiseError("the event cannot be %s; the nearest is %s", describe(s.Get(1)), text.Nearest(cleanLine(name, maxTitleLength), topicNames))
		}
		s.choice(s.Get(1), "the event", like)
	}
	return t
}

func (s declarationAPI) on() int {
	t := s.topic()
	if len(s.handlers[t]) >= maxHandlers {
		s.RaiseError("%s has %d handlers already; call on() once, at the top level", topicNames[t], maxHandlers)
	}
	s.handlers[t] = append(s.handlers[t], s.CheckFunction(2))
	return 0
}

func (s declarationAPI) off() int {
	s.handlers[s.topic()] = nil
	return 0
}

func (s declarationAPI) declareVerb() int {
	name := strings.TrimPrefix(s.CheckString(1), "/")
	switch {
	case s.batch != nil:
		s.RaiseError("command() belongs at the top level of the script")
	case !verbName.MatchString(name):
		s.RaiseError("a command's name is up to 20 small letters and digits, not %.40q", name)
	case len(s.verbs) >= maxVerbs:
		s.RaiseError("a script may add %d commands", maxVerbs)
	}
	s.verbs = append(s.verbs, verb{scriptapi.Verb{Name: name, Help: s.text(s.Get(2), "the help", maxStatusLength), Script: s.Script}, s.CheckFunction(3)})
	return 0
}

// runCommand runs a chat command. The room limits how often each person gives one, and each brings its
// own allowance, so that players cannot use up the script's by typing.
func (s *instance) runCommand(e *event) *scriptapi.Failure {
	i := slices.IndexFunc(s.verbs, func(v verb) bool { return v.Name == e.verb })
	if i < 0 {
		return nil
	}
	for _, a := range s.allowances() {
		a.Earn(0, second)
	}
	return s.call(s.verbs[i].handler, s.player(e.Who), lua.LString(e.text))
}

// log is print. It shares the allowance of chat lines, so that a script cannot fill the operator's disk.
func (s declarationAPI) log() int {
	allowed := s.lines.Take(1)
	if allowed {
		var parts []string
		for n := 1; n <= min(s.GetTop(), 16); n++ {
			parts = append(parts, cleanLine(s.Display(s.Get(n)), maxMessageLength))
		}
		s.print(strings.Join(parts, " "))
	}
	return 0
}
