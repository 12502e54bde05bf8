package options

// This file has the options that a mode offers of its own.

import (
	"slices"
	"strconv"

	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/shared/protocol"
)

func offersOf(mode *scriptapi.Mode) []protocol.GameOption {
	if mode == nil {
		return nil
	}
	return mode.Offers
}

// ModeOptions returns the chosen mode's own options, with this room's values.
func (s *Settings) ModeOptions() []protocol.GameOption {
	options, chosen := slices.Clone(offersOf(s.mode)), parsePairs(s.GameOptions)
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
		if err := ParseSwitch(option.ID, value, &on); err != nil {
			return err
		}
		option.Value = 0
		if on {
			option.Value = 1
		}
		return nil
	case protocol.OptionChoice:
		var ids []string
		for _, choice := range option.Choices {
			ids = append(ids, choice.ID)
		}
		return ParseChoice(option.ID, value, ids, &option.Value)
	}
	return ParseNumber(option.ID, value, option.Min, option.Max, &option.Value)
}
