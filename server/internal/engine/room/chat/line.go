package chat

import (
	"slices"
	"strconv"
	"strings"

	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// Parse turns a typed line into a command. One that has no slash is said to the room.
func Parse(line string) protocol.Command {
	rest, slash := strings.CutPrefix(strings.TrimSpace(line), "/")
	if !slash {
		return protocol.Command{Verb: "say", Text: line}
	}
	verb, arguments, _ := strings.Cut(rest, " ")
	return protocol.Command{Verb: verb, Text: arguments}
}

// A Name is somebody whom a typed line may mean.
type Name struct {
	ID    int
	Shown string
	Key   text.NameKey
	// Gone is true for somebody who has left. A line meant for them must not reach a namesake.
	Gone bool
}

// Addressee finds whom a command's arguments begin with, and returns that id and the rest. With no
// such name the id is 0. It never guesses: a line that fits two people, or somebody who has gone, is refused.
//
// A name may be typed as it is, in double quotes, or as #ID. names has those who are present first.
// With whole, the name must be all of the arguments.
func Addressee(arguments string, names []Name, whole bool) (id int, rest string, err error) {
	// Somebody may have an @ or quotes in their name. Finding nobody that way is no error.
	asShown, _, _ := byName(arguments, names, whole)
	arguments = strings.TrimPrefix(arguments, "@")
	found, rest := byNumber(arguments, names)
	numbered := found != nil
	if found == nil {
		found, rest = byQuotedName(arguments, names)
	}
	if found == nil {
		found, rest, err = byName(arguments, names, whole)
	}
	switch {
	case !numbered && asShown != nil && found != nil && asShown != found:
		return 0, "", text.Refuse("Several people are called {name}. Use a number, as in #{id}.", "name", asShown.Shown, "id", asShown.ID)
	case found == nil || whole && rest != "":
		return 0, "", err
	case found.Gone:
		return 0, "", text.Refuse("{name} has left.", "name", found.Shown)
	case !numbered && hasNamesake(found, names):
		return 0, "", text.Refuse("Several people are called {name}. Use a number, as in #{id}.", "name", found.Shown, "id", found.ID)
	}
	return found.ID, rest, nil
}

// hasNamesake can be true in a list of bans, and in a room that was saved before look-alike names were numbered.
func hasNamesake(of *Name, names []Name) bool {
	return slices.ContainsFunc(names, func(n Name) bool { return !n.Gone && n.ID != of.ID && n.Key.Like(of.Key) })
}

// byNumber comes first, so that nobody can stand in its way by taking "#2" as a name.
func byNumber(arguments string, names []Name) (*Name, string) {
	first, rest, _ := strings.Cut(arguments, " ")
	digits, numbered := strings.CutPrefix(first, "#")
	id, err := strconv.Atoi(digits)
	if !numbered || err != nil {
		return nil, ""
	}
	for i := range names {
		if names[i].ID == id {
			return &names[i], strings.TrimSpace(rest)
		}
	}
	return nil, ""
}

// straightQuotes undoes what a phone's keyboard makes of a double quote.
var straightQuotes = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`)

func byQuotedName(arguments string, names []Name) (*Name, string) {
	quoted, opened := strings.CutPrefix(straightQuotes.Replace(arguments), `"`)
	name, _, closed := strings.Cut(quoted, `"`)
	if !opened || !closed || len(name) > maxNameBytes {
		return nil, ""
	}
	// The rest is taken from what was typed, with its own quotes as they were.
	rest := string([]rune(arguments)[len([]rune(name))+2:])
	return named(text.KeyOf(name), names), strings.TrimSpace(rest)
}

// The most that a name can have, with the number that tells twins apart.
const (
	maxNameBytes = protocol.MaxNameBytes + len(" 99")
	maxNameWords = protocol.MaxNameLength/2 + 1
)

// byName tries each run of the first words. "Fern 2" is preferred to "Fern", as the room itself
// gave that number to tell them apart. Any other two that fit are ambiguous.
func byName(arguments string, names []Name, whole bool) (found *Name, rest string, err error) {
	words, key, bytes := strings.Fields(arguments), text.NameKey{}, 0
	length := 0 // of the name that was found, in words
	for i, word := range words[:min(len(words), maxNameWords)] {
		bytes += len(word)
		if bytes > maxNameBytes {
			break
		}
		key = key.WithWord(word)
		longer := named(key, names)
		if longer == nil || whole && i+1 < len(words) {
			continue
		}
		if found != nil && !found.Gone && !longer.Gone && (i != length || !isNumber(word)) {
			return nil, "", text.Refuse(`That could mean {one} or {other}. Put the name in quotes, as in "{other}".`, "one", found.Shown, "other", longer.Shown)
		}
		found, length = longer, i+1
	}
	return found, strings.Join(words[length:], " "), nil
}

func isNumber(word string) bool { return strings.Trim(word, "0123456789") == "" }

func named(key text.NameKey, names []Name) *Name {
	for i := range names {
		if names[i].Key.Like(key) {
			return &names[i]
		}
	}
	return nil
}
