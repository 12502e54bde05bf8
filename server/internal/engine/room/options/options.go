// Package options holds a room's settings: their defaults, how they are parsed and checked, and what they mean for the game.
package options

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"glimwick/server/internal/game"
	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/text"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

// hostlessSeats is about as many as an arena that was sized for six can hold.
const hostlessSeats = 12

// Settings are what a host chooses.
type Settings struct {
	protocol.Settings
	// Digest stands for the password, which is kept nowhere. It is the fingerprint of Salt and the password.
	Salt   string `json:"Salt"`
	Digest string `json:"Digest"`
	// Rules is the ids of the house rules that are ticked, with commas between.
	Rules string `json:"Rules"`
}

// Default returns those of a new lobby.
func Default() Settings {
	rules := game.DefaultRules()
	return Settings{Settings: protocol.Settings{
		Seats: 20, Teams: protocol.MinTeams, RoundSeconds: rules.RoundSteps / motion.StepsPerSecond,
		Bots: 6, BotSkill: protocol.SkillNormal,
		Speed: rules.Speed, Damage: rules.Damage, Knockback: rules.Knockback, Density: rules.Density,
		Moths: protocol.AmountNormal, Weather: protocol.AmountNormal, Chat: true,
	}}
}

// Hostless returns the settings of a room that Play opens.
func Hostless(bots, roundSeconds int) Settings {
	s := Default()
	s.Title, s.Public, s.BotSkill = "Open garden", true, protocol.SkillEasy
	s.Seats, s.Bots, s.RoundSeconds = hostlessSeats, bots, roundSeconds
	return s
}

// Parse returns the defaults, changed by values. An error names the setting and its range.
func Parse(values map[string]string) (Settings, error) {
	s := Default()
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if err := s.Set(name, values[name]); err != nil {
			return Settings{}, err
		}
	}
	return s, nil
}

// CheckTitle applies the operator's word list to the title.
func (s *Settings) CheckTitle(list *text.List) error {
	if !list.Allows(s.Title) {
		return errors.New("the title has a word that this server does not allow")
	}
	return nil
}

type parser func(name, value string) error

// parsers returns, by each setting's name, the function that changes it in s.
func (s *Settings) parsers() map[string]parser {
	number := func(low, high int, into *int) parser {
		return func(name, value string) error { return ParseNumber(name, value, low, high, into) }
	}
	toggle := func(into *bool) parser {
		return func(name, value string) error { return ParseSwitch(name, value, into) }
	}
	return map[string]parser{
		"title":        s.parseTitle,
		"password":     s.parsePassword,
		"rules":        s.parseRules,
		"public":       toggle(&s.Public),
		"chat":         toggle(&s.Chat),
		"mode":         choice(protocol.ModeNames, &s.Mode),
		"layout":       choice(protocol.LayoutNames, &s.Layout),
		"botSkill":     choice(protocol.SkillNames, &s.BotSkill),
		"moths":        choice(protocol.AmountNames, &s.Moths),
		"weather":      choice(protocol.AmountNames, &s.Weather),
		"seats":        number(protocol.MinSeats, protocol.MaxSeats, &s.Seats),
		"teams":        number(protocol.MinTeams, protocol.MaxTeams, &s.Teams),
		"roundSeconds": number(protocol.MinRoundSeconds, protocol.MaxRoundSeconds, &s.RoundSeconds),
		"bots":         number(0, protocol.MaxSeats, &s.Bots),
		"speed":        number(protocol.MinSpeed, protocol.MaxSpeed, &s.Speed),
		"damage":       number(0, protocol.MaxModifier, &s.Damage),
		"knockback":    number(0, protocol.MaxModifier, &s.Knockback),
		"density":      number(protocol.MinDensity, protocol.MaxModifier, &s.Density),
	}
}

// Set changes one option, by its name in any case. After an error, s is unchanged.
func (s *Settings) Set(typed, value string) error {
	parsers := s.parsers()
	names := slices.Sorted(maps.Keys(parsers))
	name := text.Nearest(typed, names)
	if !strings.EqualFold(name, typed) {
		return fmt.Errorf("there is no setting %.32q; the nearest is %s, of %s", typed, name, strings.Join(names, ", "))
	}
	return parsers[name](name, strings.TrimSpace(value))
}

// parseTitle takes a blank title, for which the room makes one up.
func (s *Settings) parseTitle(_, value string) error {
	title, err := text.Clean(value, protocol.MaxTitleLength)
	if err != nil && !errors.Is(err, text.ErrBlank) {
		return fmt.Errorf("the title %w", err)
	}
	if len(title) > protocol.MaxTextBytes {
		return fmt.Errorf("the title takes %d bytes, and may take %d at most", len(title), protocol.MaxTextBytes)
	}
	s.Title = title
	return nil
}

func (s *Settings) parsePassword(_, value string) error {
	if len(value) > protocol.MaxPasswordBytes {
		return fmt.Errorf("the password takes %d bytes, and may take %d at most", len(value), protocol.MaxPasswordBytes)
	}
	s.Password, s.Salt = value != "", rand.Text()
	s.Digest = s.digestOf(value)
	return nil
}

// digestOf forgives what differs between keyboards: a space that a phone added, or how an accent is composed.
func (s *Settings) digestOf(password string) string {
	sum := sha256.Sum256([]byte(s.Salt + norm.NFC.String(strings.TrimSpace(password))))
	return hex.EncodeToString(sum[:16])
}

// OpensWith reports whether a password is the right one, or none is needed.
func (s *Settings) OpensWith(password string) bool {
	return !s.Password || s.digestOf(password) == s.Digest
}

// ParseNumber reads a whole number in a range. name is what an error calls it.
func ParseNumber(name, value string, low, high int, into *int) error {
	n, err := strconv.Atoi(value)
	if err != nil || n < low || n > high {
		return fmt.Errorf("the value of %s must be a whole number from %d to %d, not %.32q", name, low, high, value)
	}
	*into = n
	return nil
}

// ParseSwitch reads true, false, on or off.
func ParseSwitch(name, value string, into *bool) error {
	var word int
	if err := ParseChoice(name, value, []string{"true", "false", "on", "off"}, &word); err != nil {
		return err
	}
	*into = word%2 == 0
	return nil
}

func choice[T ~int](names []string, into *T) parser {
	return func(name, value string) error { return ParseChoice(name, value, names, into) }
}

// ParseChoice reads one of names, in any case, as its index.
func ParseChoice[T ~int](name, value string, names []string, into *T) error {
	i := slices.Index(names, strings.ToLower(value))
	if i < 0 {
		return fmt.Errorf("the value of %s must be one of %s, not %.32q", name, strings.Join(names, ", "), value)
	}
	*into = T(i)
	return nil
}

var (
	layouts = [...]arena.Layout{protocol.LayoutGarden: arena.Garden, protocol.LayoutMaze: arena.Maze, protocol.LayoutClearing: arena.Clearing}
	amounts = [...]game.Amount{protocol.AmountOff: game.AmountOff, protocol.AmountNormal: game.AmountNormal, protocol.AmountWild: game.AmountWild}
)

// GameRules returns the rules of a round that is played with these settings.
func (s *Settings) GameRules() game.Rules {
	rules := game.Rules{
		Layout: layouts[s.Layout], RoundSteps: s.RoundSeconds * motion.StepsPerSecond,
		Speed: s.Speed, Damage: s.Damage, Knockback: s.Knockback, Density: s.Density,
		Moths: amounts[s.Moths], Weather: amounts[s.Weather],
	}
	if s.Mode == protocol.ModeTeams {
		rules.Teams = s.Teams
	}
	return rules
}
