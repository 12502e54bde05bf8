package options

// This file has the titles that nobody typed, which each person reads in their own language.

import (
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// Translators: the title of a public room that has no host.
var openGarden = text.Msg("Open garden")

func gardenOf(host string) text.Message {
	// Translators: the title of a room whose host has not given it one.
	return text.Msg("{name}’s garden", "name", host)
}

// NameAfter names a room after its host, if it has no title.
func (s *Settings) NameAfter(host string) {
	if s.Title == "" {
		s.Title, s.NamedAfter = gardenOf(host).String(), host
	}
}

// TypedTitle returns the title, unless it names the host. Lasting records take this one, since deleting a profile could not clear the other.
func (s *Settings) TypedTitle() string {
	if s.NamedAfter != "" {
		return ""
	}
	return s.Title
}

// TitleParts returns a default title as a message to translate, and nothing for one that was typed, as a tournament's heat may have.
func (s *Settings) TitleParts(hosted bool) []protocol.Part {
	switch {
	case s.Solo:
		return s.soloTitle().Parts()
	case !hosted && (s.Title == "" || s.Title == openGarden.Template):
		return openGarden.Parts()
	case s.NamedAfter != "":
		return gardenOf(s.NamedAfter).Parts()
	}
	return nil
}
