package options

import (
	"strconv"
	"strings"

	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// setSeed takes a whole number, or nothing or "none" for a new arena in each round.
func setSeed(s *Settings, value string) error {
	if value == "" || strings.EqualFold(value, "none") {
		s.Seed = ""
		return nil
	}
	n, err := strconv.ParseUint(value, 10, 64)
	if err != nil || len(value) > protocol.MaxSeedDigits {
		return text.Refuse("The value of seed must be a whole number of {digits} digits at most, or none, not {value}.",
			"digits", protocol.MaxSeedDigits, "value", quoted(value))
	}
	s.Seed = strconv.FormatUint(n, 10)
	return nil
}

// gameSeed is the seed as game.Rules has it, where 0 is none.
func gameSeed(setting string) uint64 {
	n, err := strconv.ParseUint(setting, 10, 64)
	if err != nil {
		return 0
	}
	return n + 1
}
