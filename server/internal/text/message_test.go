package text_test

import (
	"testing"

	"glimwick/server/internal/text"
)

func TestAMessageIsFilledInOnlyWhenItIsShown(t *testing.T) {
	const sparks = "{name} took {n, plural, one {# spark} other {# sparks from {foe}}}."
	for want, message := range map[string]text.Message{
		"Fern took 1 spark.":            text.Msg(sparks, "name", "Fern", "n", 1),
		"Fern took 0 sparks from Moss.": text.Msg(sparks, "name", "Fern", "n", 0, "foe", "Moss"),
		"{n} took 2 sparks from #1 %s.": text.Msg(sparks, "name", "{n}", "n", 2, "foe", "#1 %s"),
		"\u2068ليلى\u2069 joined.":      text.Msg("{name} joined.", "name", "ليلى"),
		"#4 Fern (host)":                text.Msg("#{id} {who}", "id", 4, "who", text.Msg("{name} (host)", "name", "Fern")),
	} {
		if got := message.String(); got != want {
			t.Errorf("got %+q, want %+q", got, want)
		}
	}
}
