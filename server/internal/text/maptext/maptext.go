// Package maptext puts a map's faults into words. Package arena cannot, since the game imports no text.
package maptext

import (
	"strconv"

	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/text"
)

// Explain returns the sentence for a fault, without its place.
func Explain(f arena.Fault) text.Message {
	typed := strconv.Quote(f.Text)
	switch f.Cause {
	case arena.TooLong:
		return text.Msg("The text is too long for a map: it may have {limit} bytes at most.", "limit", f.Number)
	case arena.NoHeader:
		return text.Msg("This is not a map: a map begins with the line {header}.", "header", strconv.Quote("glimwick map "+strconv.Itoa(f.Number)))
	case arena.OneLine:
		// Translators: curl is a program, and {option} is one of its options.
		return text.Msg("This map has lost its line breaks: each row needs a line of its own. With curl, send it with {option}.", "option", "--data-binary")
	case arena.UnknownVersion:
		return text.Msg("This map is in version {version} of the format, and this server reads version {known}.", "version", f.Text, "known", f.Number)
	case arena.UnknownField:
		return text.Msg("{line} is neither a row of the map nor one of the fields {fields}.", "line", typed, "fields", text.Items([]string{"name:", "author:", "theme:"}))
	case arena.RepeatedField:
		return text.Msg("The field {field} is given twice.", "field", typed)
	case arena.LongField:
		return text.Msg("The field {field} may have {limit} characters at most.", "field", typed, "limit", f.Number)
	case arena.UnreadableField:
		return text.Msg("The field {field} has a character that cannot be shown.", "field", typed)
	case arena.UnknownTheme:
		return text.Msg("There is no theme {theme}. Choose one of {themes}.", "theme", typed, "themes", text.Items(arena.ThemeNames))
	case arena.BadWidth:
		return text.Msg("The width of the map is {width}, and must be from {least} to {most} cells.", "width", f.Number, "least", arena.MinSide, "most", arena.MaxSide)
	case arena.BadHeight:
		return text.Msg("The height of the map is {height}, and must be from {least} to {most} cells.", "height", f.Number, "least", arena.MinSide, "most", arena.MaxSide)
	case arena.ShortRow:
		return text.Msg("This row is too short: the width of the others is {width}.", "width", f.Number)
	case arena.LongRow:
		return text.Msg("This row is too long: the width of the others is {width}.", "width", f.Number)
	case arena.UnknownSign:
		return text.Msg("{sign} is not a sign. A map is drawn with these: {signs}", "sign", typed, "signs", signs())
	case arena.OpenEdge:
		return text.Msg("The edge of a map must be hedge (#) all the way round.")
	case arena.TooMany:
		return text.Msg("There are too many of {sign}: a map may have {limit}.", "sign", typed, "limit", f.Number)
	case arena.LoneGate:
		return text.Msg("The gate {sign} has no twin: gates come in pairs.", "sign", typed)
	case arena.ShutGate:
		return text.Msg("The gate {sign} needs ground beside it to step out on.", "sign", typed)
	case arena.NoBeacon:
		return text.Msg("A map needs at least one place for a beacon (B).")
	case arena.Unreachable:
		return text.Msg("This {sign} cannot be reached from the other starts and beacons.", "sign", typed)
	case arena.Cramped:
		return text.Msg("There is too little ground to play on: at least {least} cells must be reachable.", "least", f.Number)
	}
	return text.Msg("Something went wrong ({cause}).", "cause", string(f.Cause))
}

func signs() string {
	var list []byte
	for _, s := range arena.Signs {
		list = append(list, ' ', s.Sign)
	}
	return string(list[1:])
}
