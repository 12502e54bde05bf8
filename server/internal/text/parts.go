package text

// This file puts messages on the wire: in English, and as parts for the client to translate.

import (
	"fmt"

	"glimwick/shared/protocol"
)

// Parts returns the message's id and arguments. One with more than the wire takes has none, and so is read in English.
func (m Message) Parts() []protocol.Part {
	parts := appendParts(nil, "", m)
	if len(parts) > protocol.MaxParts {
		return nil
	}
	return parts
}

func appendParts(parts []protocol.Part, name string, value any) []protocol.Part {
	switch value := value.(type) {
	case Message:
		parts = append(parts, protocol.Part{Name: name, Kind: protocol.PartMessage, Text: value.Template, Number: len(value.Args), Script: value.Script})
		for _, arg := range value.Args {
			parts = appendParts(parts, arg.Name, arg.Value)
		}
		return parts
	case []any:
		parts = append(parts, protocol.Part{Name: name, Kind: protocol.PartList, Number: len(value)})
		for _, item := range value {
			parts = appendParts(parts, "", item)
		}
		return parts
	case int:
		if value >= -protocol.MaxCount && value <= protocol.MaxCount {
			return append(parts, protocol.Part{Name: name, Kind: protocol.PartNumber, Number: value})
		}
	}
	return append(parts, protocol.Part{Name: name, Kind: protocol.PartText, Text: fmt.Sprint(value)})
}

// FromParts undoes Parts. It reports false if they do not begin with a message.
func FromParts(parts []protocol.Part) (Message, bool) {
	value, _ := readParts(parts)
	m, is := value.(Message)
	return m, is
}

func readParts(parts []protocol.Part) (value any, rest []protocol.Part) {
	if len(parts) == 0 {
		return nil, nil
	}
	first, rest := parts[0], parts[1:]
	switch first.Kind {
	case protocol.PartNumber:
		return first.Number, rest
	case protocol.PartMessage, protocol.PartList:
	default:
		return first.Text, rest
	}
	m, items := Message{Template: first.Text, Script: first.Script}, []any{}
	for len(items) < first.Number && len(rest) > 0 {
		name := rest[0].Name
		value, rest = readParts(rest)
		m.Args, items = append(m.Args, Arg{name, value}), append(items, value)
	}
	if first.Kind == protocol.PartList {
		return items, rest
	}
	return m, rest
}

// Goodbye returns the end of a connection that gives the message as its cause.
func (m Message) Goodbye(reason protocol.Reason) *protocol.Goodbye {
	return &protocol.Goodbye{Reason: reason, Text: m.String(), Parts: m.Parts()}
}

// Chat returns the message as a line in the server's own words.
func (m Message) Chat(kind protocol.ChatKind) *protocol.Chat {
	return &protocol.Chat{Kind: kind, Text: m.String(), Parts: m.Parts()}
}
