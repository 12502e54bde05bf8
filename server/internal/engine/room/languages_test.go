package room_test

import (
	"slices"
	"testing"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// idsIn returns the ids that a client would look up.
func idsIn(parts []protocol.Part) (ids []string) {
	for _, part := range parts {
		if part.Kind == protocol.PartMessage {
			ids = append(ids, part.Text)
		}
	}
	return ids
}

func TestEveryAnswerToACommandIsAMessageAndWhatPeopleSayIsNot(t *testing.T) {
	answers := 0
	for _, command := range room.Commands {
		r := lobby(t)
		host, other := r.join("Ada"), r.join("fog")
		for _, arguments := range []string{"", " fog", " fog {name} joined."} {
			for _, g := range []*guest{other, host} {
				g.Post(&protocol.Say{Text: "/" + command.Name + arguments})
				r.seconds(1)
			}
		}
		for _, line := range slices.Concat(roomtest.All[*protocol.Chat](host.Conn), roomtest.All[*protocol.Chat](other.Conn)) {
			message, is := text.FromParts(line.Parts)
			if fromServer := line.From == 0; is != fromServer || is && message.String() != line.Text || slices.Contains(idsIn(line.Parts), "fog") {
				t.Errorf("/%s: %+v", command.Name, line)
			}
			answers++
		}
	}
	if answers < 2*len(room.Commands) {
		t.Errorf("only %d lines were said", answers)
	}
}

func TestALineThatWasKeptForSomebodyAndAGoodbyeCanBeTranslated(t *testing.T) {
	r := lobby(t)
	host, away := r.join("Ada"), r.join("Bo")
	host.types("/start")
	away.drop()
	host.types("/weather fog")
	back := away.resume()
	kept := func(line *protocol.Chat) bool {
		return slices.Equal(idsIn(line.Parts), []string{"{name} changed the weather: {weather}.", "fog"})
	}
	if lines := roomtest.All[*protocol.Chat](back.Conn); !slices.ContainsFunc(lines, kept) {
		t.Errorf("Bo came back to %+v", lines)
	}
	host.types("/kick Bo")
	if ids := idsIn(back.Goodbye.Parts); !slices.Equal(ids, []string{"The host removed you from the room."}) {
		t.Errorf("the goodbye has the ids %q", ids)
	}
}

func TestOnlyATitleThatNobodyTypedIsTranslated(t *testing.T) {
	expect := func(g *guest, title string, ids ...string) {
		t.Helper()
		roster, listed := g.roster(), g.rig.Summary()
		if roster.Settings.Title != title || !slices.Equal(idsIn(roster.TitleParts), ids) || !slices.Equal(listed.TitleParts, roster.TitleParts) {
			t.Errorf("the title is %q, as %+v, and is listed as %+v", roster.Settings.Title, roster.TitleParts, listed.TitleParts)
		}
	}
	expect(hostless(t).join("Fern"), "Open garden", "Open garden")
	host := lobby(t).join("Fern")
	expect(host, "Fern’s garden", "{name}’s garden")
	host.types("/set title Fern’s garden")
	expect(host, "Fern’s garden")
	host.types("/set title")
	expect(host, "Fern’s garden", "{name}’s garden")
}
