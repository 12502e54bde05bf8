package options

// This file has the option game: choosing a mode.

import (
	"maps"
	"slices"
	"strings"

	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/game"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// Sparks is the id of the game that needs no script.
const Sparks = "sparks"

// Choose is Set for a server that offers a rulebook's modes. book may be nil.
func (s *Settings) Choose(book Rulebook, name, value string) error {
	next := *s
	err := next.choose(book, name, strings.TrimSpace(value))
	if err == nil {
		*s = next
	}
	return err
}

func (s *Settings) choose(book Rulebook, name, value string) error {
	for _, option := range offersOf(s.mode) {
		if strings.EqualFold(option.ID, name) {
			return s.setModeOption(option, value)
		}
	}
	before := *s
	if err := s.Set(name, value); err != nil {
		if id := strings.ToLower(value); strings.EqualFold(name, "mode") && (id == Sparks || modeNamed(book, id) != nil) {
			return text.Refuse("To play {id}, name it in game. The setting mode is solo or teams.", "id", quoted(id))
		}
		return err
	}
	switch strings.ToLower(name) {
	case "game":
		return s.followGame(book, before.Game)
	case "rules":
		return s.followRules(book, before)
	case "cupplaylist":
		return checkPlaylist(s.CupPlaylist, book)
	case "roundseconds":
		s.GivenSeconds = s.RoundSeconds
	}
	return s.checkNeeds(&before)
}

func (s *Settings) setGame(value string) error {
	id := strings.TrimSuffix(strings.ToLower(value), ".lua")
	if id == "" || len(id) > protocol.MaxGameIDBytes || strings.ToValidUTF8(id, "") != id {
		return text.Refuse("The value of game must be a mode’s id, such as sparks, not {value}.", "value", quoted(value))
	}
	s.Game = id
	return nil
}

// followGame takes up the mode that Game now names. The last one goes, also if it was named among the rules.
func (s *Settings) followGame(book Rulebook, was string) error {
	if err := s.checkGame(book); err != nil || s.Game == was {
		return err
	}
	if s.mode != nil {
		s.DropRule(was)
	}
	s.switchTo(modeNamed(book, s.Game))
	return s.checkRoomForMode()
}

func (s *Settings) checkGame(book Rulebook) error {
	ids := []string{Sparks}
	for _, rule := range offered(book) {
		if rule.Mode != nil {
			ids = append(ids, rule.ID)
		} else if rule.ID == s.Game && s.Game != Sparks {
			return text.Refuse("{id} is a house rule and no mode: name it in rules.", "id", quoted(s.Game))
		}
	}
	if !slices.Contains(ids, s.Game) {
		return text.Refuse("There is no mode {id}; the nearest is {nearest}, of {ids}.",
			"id", quoted(s.Game), "nearest", text.Nearest(s.Game, ids), "ids", text.Items(ids))
	}
	return nil
}

// followRules lets the option rules name a mode, as it did when two of them were house rules.
func (s *Settings) followRules(book Rulebook, before Settings) error {
	chosen := s.mode
	if slices.Contains(before.RuleIDs(), s.Game) {
		chosen = nil // it came by this way, and goes by it
	}
	for _, id := range s.RuleIDs() {
		mode := modeNamed(book, id)
		if mode != nil && chosen != nil && chosen.ID != id {
			return text.Refuse("{rule} is now a mode, and a round has only one: it cannot be played beside {game}.",
				"rule", nameOf(mode), "game", nameOf(chosen))
		}
		if mode != nil {
			chosen = mode
		}
	}
	if idOf(chosen) != s.Game {
		s.switchTo(chosen)
	}
	return s.checkRoomForMode()
}

func (s *Settings) checkRoomForMode() error {
	if len(s.ScriptIDs()) > protocol.MaxRules {
		return text.Refuse("Beside a mode there is room for {limit} house rules.", "limit", protocol.MaxRules-1)
	}
	return nil
}

// switchTo chooses a mode, or with nil Sparks. A length that was given earlier bounds the one that it suggests.
func (s *Settings) switchTo(mode *scriptapi.Mode) {
	usual := protocol.DefaultSettings().RoundSeconds
	if s.mode == nil && s.GivenSeconds == 0 && s.RoundSeconds != usual {
		s.GivenSeconds = s.RoundSeconds // a room of the first release did not note it
	}
	s.Game, s.GameOptions = idOf(mode), ""
	s.adopt(mode)
	switch suggests := mode != nil && mode.Seconds > 0; {
	case suggests && s.GivenSeconds > 0:
		s.RoundSeconds = min(mode.Seconds, s.GivenSeconds)
	case suggests:
		s.RoundSeconds = mode.Seconds
	case s.GivenSeconds > 0:
		s.RoundSeconds = s.GivenSeconds
	default:
		s.RoundSeconds = usual
	}
}

// adopt puts back the values that the last mode displaced, and sets those that this one needs.
func (s *Settings) adopt(mode *scriptapi.Mode) {
	// Neither can fail: the first values were this room's own, and a mode's needs are checked as it is loaded.
	for name, value := range parsePairs(s.Displaced) {
		_ = s.Set(name, value)
	}
	s.mode = mode
	displaced := pairs{}
	for _, need := range needsOf(s.mode) {
		displaced[need.Name] = valueOf(&s.Settings, need.Name)
		_ = s.Set(need.Name, need.Value)
	}
	s.Displaced = displaced.String()
}

// Refresh brings the settings in line with what is on offer now: after they were read from storage, and
// when the operator's folder has changed. It returns the id of a chosen mode that has gone, whose place Sparks has taken.
func (s *Settings) Refresh(book Rulebook) (lost string) {
	mode := modeNamed(book, s.Game)
	switch {
	case mode == nil && s.Game != Sparks:
		lost = s.Game
		s.DropMode()
	case mode != s.mode:
		s.adopt(mode)
	}
	// A house rule that is on may have become a mode. The first such is chosen, if no other is.
	for _, id := range s.RuleIDs() {
		switch named := modeNamed(book, id); {
		case named != nil && s.mode == nil:
			s.switchTo(named)
		case named != nil && id != s.Game:
			s.DropRule(id)
		}
	}
	return lost
}

// DropMode goes back to Sparks.
func (s *Settings) DropMode() {
	if s.mode == nil {
		s.mode = new(scriptapi.Mode) // so that its length is not taken for one that was given
	}
	s.DropRule(s.Game)
	s.switchTo(nil)
}

// ScriptIDs returns the scripts of the next round: the mode, and then the house rules.
func (s *Settings) ScriptIDs() []string {
	if s.mode == nil {
		return s.RuleIDs()
	}
	return append([]string{s.Game}, slices.DeleteFunc(s.RuleIDs(), func(id string) bool { return id == s.Game })...)
}

// gameMode returns the chosen mode as a round's rules have it, or nil for Sparks.
func (s *Settings) gameMode() *game.Mode {
	if s.mode == nil {
		return nil
	}
	mode := s.mode.Mode
	for _, option := range s.ModeOptions() {
		mode.Options = append(mode.Options, game.Extra{Name: option.ID, Value: option.Value})
	}
	return &mode
}

// IsOption reports whether a room option has that name, in any case.
func IsOption(name string) bool {
	return slices.ContainsFunc(names, func(known string) bool { return strings.EqualFold(known, name) })
}

// pairs are options' values by name. They are kept as a text such as "mode=solo&teams=3", so that Settings stays comparable.
type pairs map[string]string

func parsePairs(stored string) pairs {
	p := pairs{}
	for pair := range strings.SplitSeq(stored, "&") {
		if name, value, found := strings.Cut(pair, "="); found {
			p[name] = value
		}
	}
	return p
}

func (p pairs) String() string {
	var list []string
	for _, name := range slices.Sorted(maps.Keys(p)) {
		list = append(list, name+"="+p[name])
	}
	return strings.Join(list, "&")
}

func offered(book Rulebook) []scriptapi.Rule {
	if book == nil {
		return nil
	}
	return book.Rules()
}

func modeNamed(book Rulebook, id string) *scriptapi.Mode {
	for _, rule := range offered(book) {
		if rule.ID == id {
			return rule.Mode
		}
	}
	return nil
}

func idOf(mode *scriptapi.Mode) string {
	if mode == nil {
		return Sparks
	}
	return mode.ID
}

func nameOf(mode *scriptapi.Mode) any { return text.Scripted(mode.Script, mode.Name) }
