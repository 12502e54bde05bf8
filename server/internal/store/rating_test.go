package store

import (
	"testing"

	"glimwick/server/internal/rating"
	"glimwick/server/internal/testkit/must"
)

func TestEachFinishedRoundChangesARatingOnceHoweverOftenItIsWritten(t *testing.T) {
	r := newRig(t)
	won, lost, unrated, running := played("Ada", 9), played("Ada", 0), played("Ada", 5), played("Ada", 5)
	won.Evidence, lost.Evidence = rating.Evidence{Surprise: 1e-3, Information: 1e-6}, rating.Evidence{Surprise: -2e-3, Information: 1e-6}
	running.Finished, running.Evidence = false, won.Evidence
	first := rating.Rating{}.After(won.Evidence)
	want := first.After(lost.Evidence)

	r.store(won, running)
	r.advance(1e9)
	r.store(lost, unrated, won)
	if again := r.store(won); again[0].Rating != want {
		t.Errorf("the receipt has %+v, want %+v", again[0].Rating, want)
	}
	ada := r.profile("Ada")
	if byID := must.Get(r.Profiles.Rating(t.Context(), ada.ID)); ada.Rating != want || byID != want {
		t.Errorf("got %+v and %+v, want %+v", ada.Rating, byID, want)
	}
	means := map[string]float64{won.Round: first.Mean, lost.Round: want.Mean}
	for _, result := range must.Get(r.Profiles.History(t.Context(), ada.ID, 9)) {
		if result.Rating != means[result.Round] {
			t.Errorf("the history has %+v", result)
		}
	}
	if got := must.Get(r.Profiles.Rating(t.Context(), "nobody")); got != (rating.Rating{}) {
		t.Errorf("nobody has %+v", got)
	}
}
