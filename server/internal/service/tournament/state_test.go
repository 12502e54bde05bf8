package tournament

import (
	"errors"
	"reflect"
	"testing"

	"glimwick/server/internal/store"
)

func TestVersionOneIsReadAndANewerOneIsLeftAlone(t *testing.T) {
	const data = `{"version":1,"key":"k","settings":{"title":"Club","heatSize":2,"advance":1,"game":"sparks","map":"","layout":"","roundSeconds":60,
		"waitSeconds":30,"breakSeconds":20},"room":{"RoundSeconds":60},"gameName":{"text":"Sparks"},"lastNumber":2,"node":"n","paused":true,
		"bracket":{"heatSize":2,"advance":1,"seeds":[2,1],"stages":[{"heats":[{"entrants":[2,1],"attempt":3}]}]},
		"runs":[[{"room":"CDFHJK","openedAt":5,"begun":true}]],"announcement":{"number":1,"text":"Tea"}}`
	row := store.Tournament{TournamentHead: store.TournamentHead{Phase: store.Running}, Data: data, Entrants: []store.Entrant{{Number: 1, Name: "Ada"}, {Number: 2, Name: "Ben"}}}
	read, err := decode(row)
	if err != nil {
		t.Fatal(err)
	}
	v := read.view()
	heat := HeatView{State: Playing, Attempt: 3, Places: 1, Room: "CDFHJK", Lines: []LineView{{Entrant: 2}, {Entrant: 1}}}
	settings := Settings{Title: "Club", HeatSize: 2, Advance: 1, Game: "sparks", RoundSeconds: 60, WaitSeconds: 30, BreakSeconds: 20}
	if !reflect.DeepEqual(v.Stages[0].Heats[0], heat) || v.Settings != settings || !v.Paused || v.Announcement.Text != "Tea" || read.Key != "k" || read.Room.Speed != 100 {
		t.Errorf("it is read as %+v", read)
	}
	if _, err := decode(store.Tournament{Data: `{"version":2,"bracket":"of another form"}`}); !errors.Is(err, ErrNewer) {
		t.Errorf("a newer one gives %v", err)
	}
}
