package options

// This file has the room's options that a mode needs to have a certain value.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/game"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// checkNeeds refuses a change to an option that the mode has set.
func (s *Settings) checkNeeds(before *Settings) error {
	for _, need := range needsOf(s.mode) {
		if was := valueOf(&before.Settings, need.Name); valueOf(&s.Settings, need.Name) != was {
			return text.Refuse("{game} needs {name} to be {value}. Choose another mode to change that.",
				"game", nameOf(s.mode), "name", need.Name, "value", was)
		}
	}
	return nil
}

func needsOf(mode *scriptapi.Mode) []scriptapi.Need {
	if mode == nil {
		return nil
	}
	return mode.Needs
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

// valueOf returns an option's value as a host would type it.
func valueOf(s *protocol.Settings, name string) string {
	option := protocol.Options[slices.IndexFunc(protocol.Options, func(o protocol.Option) bool { return o.Name == name })]
	switch field := option.Field(s).(type) {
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
