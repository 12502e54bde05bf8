package script

// This file has game.text, which makes a text that can be translated, and reads such a text wherever one is shown.

import (
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/service/script/sandbox"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

const (
	// maxValues bounds the arguments of one text, with those of the texts and lists inside it.
	maxValues = 64
	// maxPartsBytes bounds a text's templates and arguments together. Past it, the text is read in English.
	maxPartsBytes = 2 * scriptapi.MaxTextBytes
	// maxTextDepth bounds texts inside texts. Each can repeat the next, so maxFilledBytes bounds what they might come to.
	maxTextDepth   = 4
	maxFilledBytes = 1 << 20
	// maxParsed bounds the templates that a running script keeps parsed.
	maxParsed = 128
)

// makeText is game.text. Its result is a plain table, which counts towards the script's memory and can be stored.
func (s displayAPI) makeText() int {
	made := s.CreateTable(0, 2)
	made.RawSetString("template", lua.LString(s.CheckString(1)))
	if s.Get(2) != lua.LNil {
		made.RawSetString("arguments", s.CheckTable(2))
	}
	s.Push(made)
	return 1
}

// A messageReader turns results of game.text into messages, for one running script.
type messageReader struct {
	*instance
	// parsed and names have each template that the script has used, and its placeholders.
	parsed text.Translations
	names  map[string][]string
	// values and bytes count what the present text holds.
	values, bytes int
}

// shown returns what a script says or shows in English and, if that is to be translated, as parts.
// A plain string never is, since it may be what a player typed.
func (r *messageReader) shown(v lua.LValue, what string, length int) (string, []protocol.Part) {
	made, is := v.(*lua.LTable)
	if !is || !isText(made) {
		return r.text(v, what, length), nil
	}
	if r.parsed == nil || len(r.parsed) > maxParsed {
		r.parsed, r.names = text.Translations{}, map[string][]string{}
	}
	r.values, r.bytes = 0, 0
	message, size := r.message(made, 1)
	r.Charge(size / sandbox.BytesPerInstruction)
	english := message.In(r.parsed)
	r.Charge(min(len(english), scriptapi.MaxTextBytes))
	line := cleanLine(english, length)
	// A translation would put back what has been cut, which may be a player's own text.
	cut := strings.HasSuffix(line, "…") && line != english
	if r.Script == "" || r.bytes > maxPartsBytes || cut {
		return line, nil
	}
	return line, message.Parts()
}

func isText(table *lua.LTable) bool { return table.RawGetString("template").Type() == lua.LTString }

// message also returns the most bytes that its English can take.
func (r *messageReader) message(made *lua.LTable, depth int) (m text.Message, size int) {
	if depth > maxTextDepth {
		r.RaiseError("texts may be %d deep inside each other", maxTextDepth)
	}
	m = text.Message{Template: made.RawGetString("template").String(), Script: r.Script}
	r.bytes += len(m.Template)
	given, _ := made.RawGetString("arguments").(*lua.LTable)
	for _, name := range r.placeholders(m.Template) {
		if given == nil || given.RawGetString(name) == lua.LNil {
			r.RaiseError("the text %s needs the argument %s", describe(lua.LString(m.Template)), name)
		}
		value, bytes := r.value(given.RawGetString(name), name, depth)
		m.Args, size = append(m.Args, text.Arg{Name: name, Value: value}), max(size, bytes)
	}
	size = len(m.Template) + size*countMarks(m.Template)
	if size > maxFilledBytes {
		r.RaiseError("the text %s repeats its arguments too often", describe(lua.LString(m.Template)))
	}
	return m, size
}

func (r *messageReader) placeholders(template string) []string {
	if _, known := r.parsed[template]; !known {
		r.Charge(len(template))
		parsed, err := parseTemplate(template)
		if err != nil {
			r.RaiseError("in the text %s, %v", describe(lua.LString(template)), err)
		}
		r.parsed[template], r.names[template] = parsed, parsed.Placeholders()
	}
	return r.names[template]
}

func (r *messageReader) value(v lua.LValue, name string, depth int) (value any, size int) {
	r.values++
	if r.values > maxValues {
		r.RaiseError("a text may have %d arguments, counting those of the texts and lists inside it", maxValues)
	}
	switch v := v.(type) {
	case lua.LNumber:
		if n := float64(v); n == math.Trunc(n) && math.Abs(n) <= protocol.MaxCount {
			return int(n), len("-2147483647")
		}
	case *lua.LTable:
		if isText(v) {
			return r.message(v, depth+1)
		}
		items := []any{}
		for i := 1; v.RawGetInt(i) != lua.LNil; i++ {
			item, bytes := r.value(v.RawGetInt(i), name, depth)
			items, size = append(items, item), size+bytes+len(", ")
		}
		return items, size
	}
	words := r.text(v, "the argument "+name, maxMessageLength)
	r.bytes += len(words)
	return words, len(words)
}

// differs reports whether a text that is shown has changed, in any language.
func differs(was string, wasParts []protocol.Part, now string, nowParts []protocol.Part) bool {
	return was != now || !slices.Equal(wasParts, nowParts)
}
