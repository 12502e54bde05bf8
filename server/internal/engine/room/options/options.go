// Package options parses and checks a room's settings, and says what they mean for the game. The
// options themselves are declared in one table, protocol.Settings.
package options

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// hostlessSeats is about as many players as an arena that was sized for six can hold.
const hostlessSeats = 12

// Settings are a room's options, with the parts that are not in its roster. Saved rooms store them
// as JSON. Decode that into Default(), so that an option which an older room lacks has its default.
type Settings struct {
	protocol.Settings
	// Digest is a hash of Salt and the password. The password itself is not kept.
	Salt   string `json:"Salt"`
	Digest string `json:"Digest"`
	// Rules is the ids of the house rules that are on, with commas between.
	Rules string `json:"Rules"`
	// NamedAfter is the person in a default title, and empty if the title was typed.
	NamedAfter string `json:"NamedAfter,omitempty"`
	// SavedMap is the map that Map names, unless that is built in. The room keeps it, so it outlives its deletion.
	SavedMap *arena.Map `json:"SavedMap,omitempty"`
	// GameOptions has the mode's own options that were set, and Displaced the values that its needs took the place of.
	GameOptions string `json:"GameOptions,omitempty"`
	Displaced   string `json:"Displaced,omitempty"`
	// GivenSeconds is the length that the host or the operator gave, or 0.
	GivenSeconds int `json:"GivenSeconds,omitempty"`
	// BeforeClassroom is what the classroom preset took the place of, or nil while that is off.
	BeforeClassroom *Preset `json:"BeforeClassroom,omitempty"`
	// Solo makes the room one person's, with no host. Daily is the day whose garden it is a try of, or empty.
	Solo  bool   `json:"Solo,omitempty"`
	Daily string `json:"Daily,omitempty"`
	// Reservation is set as the room is made, and never changes.
	Reservation Reservation `json:"Reservation,omitzero"`

	// mode is what Game names, or nil for Sparks. Refresh finds it again in settings that were stored.
	mode *scriptapi.Mode
}

// Default returns the settings of a new lobby.
func Default() Settings { return Settings{Settings: protocol.DefaultSettings()} }

// Hostless returns the settings of a room that Play opens.
func Hostless(bots, roundSeconds int) Settings {
	s := Default()
	s.Title, s.Public, s.BotSkill = openGarden.String(), true, protocol.SkillEasy
	s.Seats, s.Bots, s.RoundSeconds = hostlessSeats, bots, roundSeconds
	s.GivenSeconds = roundSeconds
	return s
}

// Parse returns the defaults, changed by values. An error is a *text.Refusal that names the option and its range.
func Parse(values map[string]string) (Settings, error) { return ParseWith(nil, values) }

// ParseWith is Parse for a server that offers a rulebook's modes.
func ParseWith(book Rulebook, values map[string]string) (Settings, error) {
	s := Default()
	// The mode comes first, since it adds options and sets others. The preset comes before the options that it sets.
	turn := func(name string) int {
		return slices.Index([]string{"classroom", "rules", "game"}, strings.ToLower(name))
	}
	order := slices.Sorted(maps.Keys(values))
	slices.SortStableFunc(order, func(a, b string) int { return turn(b) - turn(a) })
	for _, name := range order {
		if err := s.Choose(book, name, values[name]); err != nil {
			return Settings{}, err
		}
	}
	return s, nil
}

// A setter parses an option's value into s.
type setter func(s *Settings, value string) error

// setters has each option's setter, by name, and names has the names in order.
var (
	setters = newSetters()
	names   = slices.Sorted(maps.Keys(setters))
)

func newSetters() map[string]setter {
	// These are not stored as they are typed.
	all := map[string]setter{
		"title": (*Settings).setTitle, "password": (*Settings).setPassword, "rules": (*Settings).setRules,
		"game": (*Settings).setGame, "map": (*Settings).setMap, "seed": setSeed, "classroom": setClassroom,
		"cupRounds": setCupRounds, "cupPlaylist": setCupPlaylist,
	}
	for _, option := range protocol.Options {
		if all[option.Name] == nil {
			all[option.Name] = func(s *Settings, value string) error { return parseInto(option.Field(&s.Settings), option, value) }
		}
	}
	return all
}

// Set changes one option, by its name in any case, and knows nothing of what follows from a mode: see Choose.
// An error is a *text.Refusal, and leaves s unchanged.
func (s *Settings) Set(typed, value string) error {
	names := slices.Clip(names)
	for _, option := range offersOf(s.mode) {
		if !strings.EqualFold(option.ID, typed) {
			names = append(names, option.ID)
		}
	}
	name := text.Nearest(typed, names)
	if !strings.EqualFold(name, typed) {
		return text.Refuse("There is no setting {typed}; the nearest is {nearest}, of {names}.",
			"typed", quoted(typed), "nearest", name, "names", text.Items(names))
	}
	return setters[name](s, strings.TrimSpace(value))
}

// setTitle accepts a blank title, which the room replaces with one of its own.
func (s *Settings) setTitle(value string) error {
	var noWords *text.List // CheckTitle applies the operator's list
	title, err := noWords.Vet(value, protocol.MaxTitleLength, protocol.MaxTextBytes)
	if err != nil && !errors.Is(err, text.ErrBlank) {
		return &text.Refusal{Message: text.Title.Explain(err)}
	}
	s.Title, s.NamedAfter = title, ""
	return nil
}

// CheckTitle applies the operator's word list to the title.
func (s *Settings) CheckTitle(list *text.List) error {
	if !list.Allows(s.Title) {
		return &text.Refusal{Message: text.Title.Explain(text.ErrListed)}
	}
	return nil
}
