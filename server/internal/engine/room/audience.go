package room

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/bidi"

	"glimwick/shared/protocol"
)

// maxAwayMail bounds what is kept for somebody whose link is down. Later lines are not kept.
const maxAwayMail = 16 << 10

// An audience is who hears a line. The widest, the whole server, is the loop calling Announce on every room.
type audience func(*member) bool

func everyone(*member) bool { return true }

func only(m *member) audience { return func(other *member) bool { return other == m } }

func allBut(m *member) audience { return func(other *member) bool { return other != m } }

func teamOf(m *member) audience { return func(other *member) bool { return other.team == m.team } }

// say encodes a line once, and posts it to its audience.
func (r *Room) say(to audience, line *protocol.Chat) {
	encoded := protocol.Encode(line)
	for _, m := range r.members {
		if !m.bot && to(m) && (m.link != nil || len(m.mail)+len(encoded) <= maxAwayMail) {
			m.mail = append(m.mail, encoded...)
		}
	}
}

// notify says something as the room.
func (r *Room) notify(to audience, format string, args ...any) {
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = isolate(text)
		}
	}
	r.say(to, &protocol.Chat{Kind: protocol.ChatNotice, Text: fmt.Sprintf(format, args...)})
}

// complain tells a member, in a sentence, why a command was refused.
func (r *Room) complain(m *member, err error) {
	text := []rune(err.Error() + ".")
	text[0] = unicode.ToUpper(text[0])
	r.say(only(m), &protocol.Chat{Kind: protocol.ChatError, Text: string(text)})
}

// Announce shows the operator's words to everybody in the room.
func (r *Room) Announce(text string) {
	r.say(everyone, &protocol.Chat{Kind: protocol.ChatAnnouncement, Text: text})
}

// isolate wraps a right-to-left name, so that the sentence round it keeps its order.
func isolate(name string) string {
	rightToLeft := strings.ContainsFunc(name, func(r rune) bool {
		properties, _ := bidi.LookupRune(r)
		return properties.Class() == bidi.R || properties.Class() == bidi.AL
	})
	if rightToLeft {
		return "\u2068" + name + "\u2069"
	}
	return name
}
