package text_test

import (
	"reflect"
	"testing"

	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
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

func TestPartsKeepEachArgumentsTypeWithinTheWiresBounds(t *testing.T) {
	message := text.Msg("{a} {b} {c}", "a", []any{"fog", text.Msg("fog"), -2}, "b", text.Msg("{x}", "x", []any{}), "c", "{a}")
	read, err := (&protocol.Reader{Strict: true}).ReadServer(protocol.Encode(message.Chat(protocol.ChatNotice)), nil)
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := text.FromParts(read[0].(*protocol.Chat).Parts); !reflect.DeepEqual(got, message) {
		t.Errorf("it came back as %#v", got)
	}
	german, _ := text.Parse("Nebel")
	if got := message.In(text.Translations{"fog": german}); got != "fog, Nebel, -2  {a}" {
		t.Errorf("in German it is %q", got)
	}
	if parts := text.Msg("{a}", "a", text.Items(make([]string, protocol.MaxParts))).Parts(); parts != nil {
		t.Errorf("%d parts would be refused by a client", len(parts))
	}
}
