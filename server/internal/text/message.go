package text

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/bidi"
)

// A Message is a sentence for people, kept as a template and its arguments until it is shown.
// The template is English, and is also the message's id in the catalogues. Command extract lists them all.
type Message struct {
	Template string
	Args     []Arg
	// Script is the key of a house rule's translations, for a message that is not the server's own.
	Script string
}

// An Arg fills a template's placeholder. Its value is a string, an int, another Message, or a []any of those.
type Arg struct {
	Name  string
	Value any
}

// Msg makes a message from a template and pairs of name and value: Msg("{name} joined.", "name", name).
func Msg(template string, pairs ...any) Message {
	m := Message{Template: template}
	for i := 0; i < len(pairs); i += 2 {
		m.Args = append(m.Args, Arg{pairs[i].(string), pairs[i+1]})
	}
	return m
}

// Items makes a list an argument, so that each language separates it in its own way.
func Items[T string | Message](list []T) []any {
	items := make([]any, len(list))
	for i, item := range list {
		items[i] = item
	}
	return items
}

// Scripted makes an argument of a name or help that a house rule has declared. script is "" if it has no translations.
func Scripted(script, declared string) any {
	template, err := Parse(declared)
	if script == "" || err != nil || len(template.Placeholders()) > 0 {
		return declared
	}
	return Message{Template: declared, Script: script}
}

// String returns the message in English. What an argument holds is never read as a template.
func (m Message) String() string { return m.In(nil) }

// Translations are one language's templates, by id.
type Translations map[string]Template

// In returns the message in a language, or in English where that lacks it.
func (m Message) In(language Translations) string {
	template, translated := language[m.Template]
	if !translated {
		template, _ = Parse(m.Template) // command extract has checked it
	}
	return template.Fill(func(name string) string {
		for _, arg := range m.Args {
			if arg.Name == name {
				return show(arg.Value, language)
			}
		}
		return "{" + name + "}"
	})
}

func show(value any, language Translations) string {
	switch value := value.(type) {
	case string:
		return Isolate(value)
	case Message:
		return value.In(language)
	case []any:
		items := make([]string, len(value))
		for i, item := range value {
			items[i] = show(item, language)
		}
		return strings.Join(items, ", ")
	}
	return fmt.Sprint(value)
}

// Isolate wraps right-to-left text in Unicode's isolates, so that the sentence round it keeps its order.
func Isolate(s string) string {
	if strings.ContainsFunc(s, IsRightToLeft) {
		return "\u2068" + s + "\u2069"
	}
	return s
}

// IsRightToLeft reports whether a character is a letter of a script such as Arabic or Hebrew.
func IsRightToLeft(r rune) bool {
	if r <= unicode.MaxASCII {
		return false
	}
	properties, _ := bidi.LookupRune(r)
	return properties.Class() == bidi.R || properties.Class() == bidi.AL
}

// A Refusal is the error for what somebody typed or asked for, where no program needs to tell one
// from another. Its message goes back to that person.
type Refusal struct{ Message }

// Refuse returns a *Refusal. Its arguments are those of Msg.
func Refuse(template string, pairs ...any) error { return &Refusal{Msg(template, pairs...)} }

func (r *Refusal) Error() string { return r.String() }
