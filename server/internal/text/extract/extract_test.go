package main

import (
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func file(body string) *fstest.MapFile {
	return &fstest.MapFile{Data: []byte("package p\nfunc f() {\n" + body + "\n}")}
}

func TestPlayersMessagesAreListedWithTheirComments(t *testing.T) {
	const path = "server/internal/p/p.go"
	got, err := extract(fstest.MapFS{
		path: file(`// Translators: a noun.
			text.Msg("Fog")
			refusal.For(1, "The host's {n, plural, one {# seat} other {# seats of {who}}}", "who", text.Refuse("Rain"), "n", 2)`),
		"server/internal/p/p_test.go":      file(`text.Msg("A test")`),
		"server/internal/httpd/admin/a.go": file(`text.Msg("For the operator")`),
	})
	want := []entry{{"Fog", path, "a noun."}, {"The host's {n, plural, one {# seat} other {# seats of {who}}}", path, ""}, {"Rain", path, ""}}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q: %v", got, err)
	}
}

func TestAMessageThatCannotBeTranslatedIsRefused(t *testing.T) {
	for call, want := range map[string]string{
		`_ = &protocol.Goodbye{Text: "Bye."}`:         "from a text.Msg",
		`_ = &protocol.Chat{Text: "Hello."}`:          "from a text.Msg",
		`_ = text.Message{Template: typed}`:           "from a text.Msg",
		`text.Msg(typed)`:                             "not a constant",
		`text.Msg("Hello " + name)`:                   "not a constant",
		`text.Msg("{name}")`:                          "the arguments are []",
		`text.Refuse("{name}", "name", 1, "more", 2)`: "the arguments are [more name]",
		`refusal.New(400, "{name}", pairs...)`:        "must be pairs",
		`text.Msg("'{name}'", "name", 1)`:             "quotation",
		`text.Msg("{name", "name", 1)`:                "brace",
		`text.Msg("a {} b")`:                          "brace",
		`text.Msg("{n, number}", "n", 1)`:             "neither",
		`text.Msg("{n, plural, one {#}}", "n", 1)`:    "the form other",
		`text.Msg("It is {how}.", "how", "too late")`: "would stay English",
	} {
		_, err := extract(fstest.MapFS{"server/internal/p.go": file(call)})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "server/internal/p.go:3:") {
			t.Errorf("%s: %v", call, err)
		}
	}
}

func TestEveryMessageOfTheServersCanBeExtracted(t *testing.T) {
	entries, err := extract(os.DirFS("../../../.."))
	if err != nil || !slices.ContainsFunc(entries, func(e entry) bool { return e.ID == "{name} joined." }) {
		t.Errorf("%d messages: %v", len(entries), err)
	}
}
