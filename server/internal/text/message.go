package text

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/bidi"
)

// A Message is a sentence for people, kept as a template and its arguments until it is shown.
//
// A template is English in ICU's message format, of which two forms are used: {name}, and
// {count, plural, one {# spark} other {# sparks}}.
type Message struct {
	Template string
	Args     []Arg
}

// An Arg fills a template's placeholder. Its value is a string, an int or another Message.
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

// String returns the message in English. What an argument holds is never read as a template.
func (m Message) String() string { return m.fill(m.Template) }

func (m Message) fill(template string) string {
	var out strings.Builder
	for {
		before, placeholder, after := cutBraces(template)
		out.WriteString(before)
		if placeholder == "" {
			return out.String()
		}
		out.WriteString(m.expand(placeholder))
		template = after
	}
}

// expand returns the text for what stands between a pair of braces.
func (m Message) expand(placeholder string) string {
	name, forms, plural := strings.Cut(placeholder, ", plural,")
	value := m.arg(name)
	if !plural {
		if s, ok := value.(string); ok {
			return Isolate(s)
		}
		return fmt.Sprint(value)
	}
	_, form, rest := cutBraces(forms)
	if value != 1 {
		_, form, _ = cutBraces(rest)
	}
	return m.fill(strings.ReplaceAll(form, "#", fmt.Sprint(value)))
}

func (m Message) arg(name string) any {
	for _, arg := range m.Args {
		if arg.Name == name {
			return arg.Value
		}
	}
	return "{" + name + "}"
}

// cutBraces cuts a template round its first pair of braces, which may have others inside it.
func cutBraces(template string) (before, inside, after string) {
	open, depth := strings.IndexByte(template, '{'), 0
	for i := open; open >= 0 && i < len(template); i++ {
		switch template[i] {
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth == 0 {
			return template[:open], template[open+1 : i], template[i+1:]
		}
	}
	return template, "", ""
}

// Isolate wraps right-to-left text in Unicode's isolates, so that the sentence round it keeps its order.
func Isolate(s string) string {
	rightToLeft := strings.ContainsFunc(s, func(r rune) bool {
		if r <= unicode.MaxASCII {
			return false
		}
		properties, _ := bidi.LookupRune(r)
		return properties.Class() == bidi.R || properties.Class() == bidi.AL
	})
	if rightToLeft {
		return "\u2068" + s + "\u2069"
	}
	return s
}

// A Refusal is the error for what somebody typed or asked for, where no program needs to tell one
// from another. Its message goes back to that person.
type Refusal struct{ Message }

// Refuse returns a *Refusal. Its arguments are those of Msg.
func Refuse(template string, pairs ...any) error { return &Refusal{Msg(template, pairs...)} }

func (r *Refusal) Error() string { return r.String() }
