package options

// This file has the option game: choosing a mode, the settings that it needs, and its own options.

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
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
	for _, option := range s.offers() {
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

// checkNeeds refuses a change to an option that the mode has set.
func (s *Settings) checkNeeds(before *Settings) error {
	for _, need := range s.needs() {
		if was := before.valueOf(need.Name); s.valueOf(need.Name) != was {
			return text.Refuse("{game} needs {name} to be {value}. Choose another mode to change that.",
				"game", nameOf(s.mode), "name", need.Name, "value", was)
		}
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
	for _, need := range s.needs() {
		displaced[need.Name] = s.valueOf(need.Name)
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

func (s *Settings) needs() []scriptapi.Need {
	if s.mode == nil {
		return nil
	}
	return s.mode.Needs
}

func (s *Settings) offers() []protocol.GameOption {
	if s.mode == nil {
		return nil
	}
	return s.mode.Offers
}

// ModeOptions returns the chosen mode's own options, with this room's values.
func (s *Settings) ModeOptions() []protocol.GameOption {
	options, chosen := slices.Clone(s.offers()), parsePairs(s.GameOptions)
	for i := range options {
		// The script may have been edited since, and the default then stays.
		_ = parseModeOption(&options[i], chosen[options[i].ID])
	}
	return options
}

func (s *Settings) setModeOption(option protocol.GameOption, value string) error {
	if err := parseModeOption(&option, value); err != nil {
		return err
	}
	if option.Kind == protocol.OptionNumber {
		value = strconv.Itoa(option.Value)
	}
	chosen := parsePairs(s.GameOptions)
	chosen[option.ID] = value
	s.GameOptions = chosen.String()
	return nil
}

func parseModeOption(option *protocol.GameOption, value string) error {
	switch option.Kind {
	case protocol.OptionSwitch:
		var on bool
		err := ParseSwitch(option.ID, value, &on)
		if err == nil {
			option.Value = map[bool]int{true: 1}[on]
		}
		return err
	case protocol.OptionChoice:
		var ids []string
		for _, choice := range option.Choices {
			ids = append(ids, choice.ID)
		}
		return ParseChoice(option.ID, value, ids, &option.Value)
	}
	return ParseNumber(option.ID, value, option.Min, option.Max, &option.Value)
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

// CheckNeed says why a mode cannot need that value of that option. The error is for the script's author.
func CheckNeed(need scriptapi.Need) error {
	// The rest are the host's business, whatever the mode.
	allowed := []string{"mode", "teams", "layout", "moths", "weather", "light"}
	for _, option := range game.Options {
		allowed = append(allowed, option.Name)
	}
	if !slices.Contains(allowed, need.Name) {
		return fmt.Errorf("a mode cannot need %s; choose from %s", quoted(need.Name), strings.Join(allowed, ", "))
	}
	s := Default()
	return s.Set(need.Name, need.Value)
}

// IsOption reports whether a room option has that name, in any case.
func IsOption(name string) bool {
	return slices.ContainsFunc(names, func(known string) bool { return strings.EqualFold(known, name) })
}

// valueOf returns an option's value as a host would type it.
func (s *Settings) valueOf(name string) string {
	option := protocol.Options[slices.IndexFunc(protocol.Options, func(o protocol.Option) bool { return o.Name == name })]
	switch field := option.Field(&s.Settings).(type) {
	case *bool:
		return strconv.FormatBool(*field)
	case *int:
		if option.Choices != nil {
			return option.Choices[*field]
		}
		return strconv.Itoa(*field)
	default:
		return *field.(*string)
	}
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
