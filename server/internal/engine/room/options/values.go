package options

// This file parses typed values. Commands use it for their arguments too. name is what an error calls the value.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// parseInto parses an option's value into a field, which is an *int, a *bool or a *string.
func parseInto(field any, option protocol.Option, value string) error {
	switch field := field.(type) {
	case *bool:
		return ParseSwitch(option.Name, value, field)
	case *string:
		if len(value) > option.Max || !utf8.ValidString(value) {
			return text.Refuse("The value of {name} must be a text of {limit} bytes at most.", "name", option.Name, "limit", option.Max)
		}
		*field = value
		return nil
	}
	if option.Choices != nil {
		return ParseChoice(option.Name, value, option.Choices, field.(*int))
	}
	return ParseNumber(option.Name, value, option.Min, option.Max, field.(*int))
}

// ParseNumber reads a whole number from low to high.
func ParseNumber(name, value string, low, high int, into *int) error {
	n, err := strconv.Atoi(value)
	if err != nil || n < low || n > high {
		return text.Refuse("The value of {name} must be a whole number from {low} to {high}, not {value}.",
			"name", name, "low", low, "high", high, "value", quoted(value))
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

// ParseChoice reads one of choices, in any case, as its index.
func ParseChoice[T ~int](name, value string, choices []string, into *T) error {
	i := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, value) })
	if i < 0 {
		return text.Refuse("The value of {name} must be one of {choices}, not {value}.",
			"name", name, "choices", text.Items(choices), "value", quoted(value))
	}
	*into = T(i)
	return nil
}

// quoted returns the start of what somebody typed, in a form that is safe to show.
func quoted(typed string) string { return fmt.Sprintf("%.32q", typed) }
