package script

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/language"

	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/game"
	"glimwick/server/internal/testkit/must"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

const inGerman = ` game.translate("de", { ["{who} won"] = "{who} gewinnt", ["Gnat"] = "Mücke", ["{n} left"] = "noch {m}" })`

func TestEachBuiltInRuleHasAllItsTextsInEveryLanguage(t *testing.T) {
	for _, id := range builtInIDs() {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			l := libraryOf(t)
			p := l.program(id)
			must.Succeed(t, p.checkTranslations())
			for tag := range strings.FieldsSeq("es pt fr de ru ja zh-Hans ar") {
				if served := l.Translations(p.Script, language.Make(tag)); len(served) != len(p.translated) || served[p.Description] == "" {
					t.Errorf("%s has %d of %d translations", tag, len(served), len(p.translated))
				}
			}

			tb, shown := newTestRoom(t, l, 1, 6), 0
			check := func(english string, parts []protocol.Part) {
				shown++
				if m, _ := text.FromParts(parts); m.String() != english || english != "" && !p.translated[m.Template] {
					t.Fatalf("%q comes as %+v", english, parts)
				}
			}
			tb.onLine = func(line scriptapi.Line) { check(line.Text, line.Parts) }
			tb.start(game.DefaultRules(), id)
			for range 40 {
				tb.seconds(1)
				panel := tb.board.Panels[0]
				check(panel.Status, panel.StatusParts)
				for member, own := range panel.Own {
					check(own, panel.OwnParts[member])
				}
				for _, sign := range panel.Signs {
					check(sign.Label, sign.LabelParts)
				}
			}
			if shown <= 40 {
				t.Errorf("it showed only its status")
			}
		})
	}
}

func TestOnlyAWholeTextOfAScriptWithTranslationsHasParts(t *testing.T) {
	const says = `
		game.say(game.text("{who} won", { who = { "Gnat", game.text("Gnat"), 3, 0.5 } }))
		game.say("Gnat")
		game.shout(game.text("{who} won", { who = string.rep("a", 100) }))`
	for source, want := range map[string][]int{atStart(says) + inGerman: {6, 0, 0}, atStart(says): {0, 0, 0}} {
		tb := newTestRoom(t, libraryOf(t, "s", source), 1, 2)
		var lines []scriptapi.Line
		tb.onLine = func(line scriptapi.Line) { lines = append(lines, line) }
		tb.again("s")
		if len(lines) != 3 || lines[0].Text != "Gnat, Gnat, 3, 0.5 won" {
			t.Fatalf("said %+v; failures: %v", lines, tb.failures)
		}
		if got := []int{len(lines[0].Parts), len(lines[1].Parts), len(lines[2].Parts)}; !slices.Equal(got, want) {
			t.Fatalf("the lines have %v parts, want %v", got, want)
		}
		if p := lines[0].Parts; p != nil && (p[2].Kind != protocol.PartText || p[3].Script != lines[0].Script || p[4].Kind != protocol.PartNumber) {
			t.Errorf("the arguments lost their types: %+v", p)
		}
	}
}

func TestWhatIsShownKeepsItsPartsThroughARestart(t *testing.T) {
	l := libraryOf(t, "s", atStart(`local gnat = game.text("Gnat")
		game.show("Gnat") game.show(gnat) game.show(gnat, 1) game.show(gnat, 3) game.show("Gnat", 3) game.sign("a", { player = 1, label = gnat })`)+inGerman)
	tb := playing(t, l, "s")
	tb.restart(l)
	tb.ticks(2)
	if p := tb.board.Panels[0]; len(p.StatusParts) != 1 || len(p.OwnParts[1]) != 1 || p.OwnParts[3] != nil || len(p.Signs[0].LabelParts) != 1 {
		t.Errorf("the panel is %+v", p)
	}
}

func TestABadTextStopsTheScriptAtItsLine(t *testing.T) {
	for code, want := range map[string]string{
		`game.say(game.text("{who} won"))`:                                                            "needs the argument who",
		`game.say(game.text("{who"))`:                                                                 "begins neither",
		`game.say(game.text("{a}", { a = true }))`:                                                    "the argument a must be a text",
		`game.say(game.text(string.rep("a", 1001)))`:                                                  "1000 bytes",
		`game.say(game.text(string.rep("{a}", 49), { a = 1 }))`:                                       "48 of",
		`local a = {} a[1] = a game.say(game.text("{a}", { a = a }))`:                                 "64 arguments",
		`local a = {} a.a = game.text("{a}", a) game.say(a.a)`:                                        "4 deep",
		`local t = 1 for _ = 1, 4 do t = game.text(string.rep("{a}", 48), { a = t }) end game.say(t)`: "too often",
		`game.translate("de", {})`:                                                                    "top level",
	} {
		playing(t, libraryOf(t, "s", atStart(code)), "s").hasFailed(2, want)
	}
}

func TestAPageGetsTheNearestLanguageWithoutItsFaultyEntries(t *testing.T) {
	l := libraryOf(t, "s", inGerman)
	key, german := l.program("s").Script, map[string]string{"{who} won": "{who} gewinnt", "Gnat": "Mücke"}
	for _, c := range []struct {
		key, tag string
		want     map[string]string
	}{{key, "de", german}, {key, "de-AT", german}, {"s@older", "de", german}, {key, "fr", nil}, {key, "en", nil}, {"gone@1", "de", nil}, {"", "de", nil}} {
		if got := l.Translations(c.key, language.Make(c.tag)); !maps.Equal(got, c.want) {
			t.Errorf("%s in %s: %v", c.key, c.tag, got)
		}
	}
	if edited := libraryOf(t, "s", inGerman+" -- edited"); edited.program("s").Script == key {
		t.Error("an edit keeps the key, so pages would not ask again")
	}
}

func TestCheckReportsFaultsInTranslations(t *testing.T) {
	for source, want := range map[string]string{
		inGerman: `in de, "{n} left" has the arguments [n], and its translation [m]`,
		"local t = game.text\nif false then t('Unsaid') end game.translate('de', {})": `rule.lua:2: in de, "Unsaid" has no translation`,
		`command("go", "Goes", print) game.translate("de", {})`:                       `in de, "Goes" has no translation`,
		`game.translate("de", { Gnat = "Mücke" }) game.translate("fr", {})`:           `in fr, "Gnat" has no translation`,
		"\nif false then game.text('{n, plural, one {#}}') end":                       "rule.lua:2: in the text",
		`game.translate("german", {})`:                                                "no language tag",
		`game.translate("de", { "Mücke" })`:                                           "a translation is written",
		`game.translate("fr", { ["{a}"] = "d'{a}" })`:                                 "write ’",
		`for i = 1, 257 do game.translate("de", { ["a" .. i] = "b" }) end`:            "256 translations",
	} {
		path := filepath.Join(t.TempDir(), "rule.lua")
		must.Succeed(t, os.WriteFile(path, []byte(source), 0o644))
		if err := Check(path, Plan{}, &bytes.Buffer{}, stillClock); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", source, err, want)
		}
	}
}

func TestTheDocsExampleOfTranslationsIsSound(t *testing.T) {
	_, example, _ := strings.Cut(manual(t, "script-api.md"), "## Translations")
	_, example, _ = strings.Cut(example, "```lua\n")
	example, _, _ = strings.Cut(example, "```")
	l := libraryOf(t, "s", example)
	tb := playing(t, l, "s")
	must.Succeed(t, l.program("s").checkTranslations())
	tb.runner.Tell(&game.Event{Kind: game.Snuffed, Whom: 1})
	tb.ticks(1)
	tb.hasSaid("Lantern 1 has 2 lives left.")
}
