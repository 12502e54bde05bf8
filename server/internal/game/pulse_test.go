package game_test

import (
	"slices"
	"testing"

	"glimwick/server/internal/game"
	"glimwick/shared/motion"
)

// moth puts an idle moth on the stage. Those of one look share a nest, in the far corner, which releases none itself.
func (s *stage) moth(look game.Look, p game.Point) *game.Moth {
	for len(s.Nests) < len(s.Templates) {
		s.Nests = append(s.Nests, game.Nest{At: at(22, 2), Template: len(s.Nests)})
	}
	s.LastMoth++
	m := &game.Moth{ID: s.LastMoth, Template: int(look), Nest: int(look), At: p, Goal: p, Health: s.Templates[look].Health}
	s.Moths = append(s.Moths, m)
	return m
}

// fight returns a lantern with a moth upon it, one step before a pulse.
func fight(t *testing.T, players int, look game.Look) (*stage, *game.Lantern, *game.Moth) {
	s := bare(t, players)
	l := s.Lantern(1)
	for _, other := range s.Lanterns[1:] {
		put(other, at(20, 8))
	}
	l.Carried = 20
	m := s.moth(look, l.At.Along(east, cell))
	s.run(s.UntilPulse() - 1)
	s.forget()
	return s, l, m
}

func TestThePulseComesEveryTwoSecondsOfPlay(t *testing.T) {
	s := bare(t, 1)
	for beat := 1; beat <= 3; beat++ {
		s.pulse()
		want(t, "elapsed", s.Elapsed, beat*2*second)
		s.step(game.Pause{})
		s.run(17)
		s.step(game.Resume{})
	}
}

func TestStage1ADisconnectedPlayerFleesBeforeAnyBlow(t *testing.T) {
	s, l, m := fight(t, 1, game.Flutter)
	want(t, "encounters", len(s.Encounters), 1)
	s.step(game.SetAway{ID: 1, Away: true})
	want(t, "who fled", s.all(game.Fled)[0].Who, 1)
	want(t, "flame, carried and the moth's health", [3]int{l.Flame, l.Carried, m.Health}, [3]int{100, 20, 30})
	s.run(15 * second)
	want(t, "encounters and bites while away", len(s.Encounters)+s.count(game.Bitten), 0)
}

func TestStage2StatusesTickAndWearOff(t *testing.T) {
	s := bare(t, 4)
	burning, mending, chilled, shielded := s.Lantern(1), s.Lantern(2), s.Lantern(3), s.Lantern(4)
	burning.Statuses[game.Burning] = 2
	mending.Statuses[game.Mending], mending.Flame = 2, 80
	chilled.Statuses[game.Chilled] = 1
	shielded.Statuses[game.Shielded], shielded.Statuses[game.Burning] = 1, 2
	flames := func() [3]int { return [3]int{burning.Flame, mending.Flame, shielded.Flame} }

	s.run(s.UntilPulse() - 1)
	want(t, "flames before the pulse", flames(), [3]int{100, 80, 100})
	want(t, "pace when chilled", chilled.Body.Pace.Speed, 70)
	s.pulse()
	want(t, "flames after one", flames(), [3]int{94, 95, 100})
	s.pulse()
	s.pulse()
	want(t, "flames after three", flames(), [3]int{88, 100, 94})
	want(t, "pace afterwards", chilled.Body.Pace.Speed, 100)
}

func TestStage3AFlareIsReadyAgainAfterFourPulses(t *testing.T) {
	s := bare(t, 1)
	s.inputs[1] = motion.Input{Buttons: motion.ButtonFlare}
	for wait := 3; wait >= 0; wait-- {
		s.pulse()
		want(t, "pulses to wait", s.Lantern(1).FlareWait, wait)
	}
	want(t, "flares", s.count(game.Flared), 1)
	s.step()
	want(t, "flares", s.count(game.Flared), 2)
}

func TestAFlarePushesAndBurnsWhatIsNear(t *testing.T) {
	s := bare(t, 3)
	near, far := s.Lantern(2), s.Lantern(3)
	put(near, at(6, 6))
	put(far, at(4, 9))
	near.Flame, near.Carried = 6, 4
	m := s.moth(game.Frostwing, at(4, 4))
	s.press(1, motion.Input{Buttons: motion.ButtonFlare})
	want(t, "pushed away", near.Body.VX > 0 && m.VY < 0, true)
	want(t, "burning", [3]bool{near.Is(game.Burning), m.Burning > 0, far.Is(game.Burning)}, [3]bool{true, true, false})
	s.pulse()
	want(t, "snuffed by", s.all(game.Snuffed)[0].Who, 1)
	want(t, "the moth's health after the flare, a burn and a scorch", m.Health, 60-5-6-10)
}

func TestStage4ALanternScorchesTheNearestMothInItsLight(t *testing.T) {
	s, l, near := fight(t, 2, game.Frostwing)
	far := s.moth(game.Emperor, l.At.Along(south, cell*3/2))
	s.step()
	want(t, "healths", [2]int{near.Health, far.Health}, [2]int{50, 240})
	want(t, "scorches, with the other lantern out of reach", s.count(game.Scorched), 1)
}

func TestStage4AMothBitesWhoeverIsStillInsideItsRing(t *testing.T) {
	s, l, m := fight(t, 3, game.Frostwing)
	ring := s.Template(m).Ring
	inside, outside := s.Lantern(2), s.Lantern(3)
	put(inside, m.At.Along(south, ring-cell/8))
	put(outside, m.At.Along(south, ring+cell/8))
	s.step()
	want(t, "flames", [3]int{l.Flame, inside.Flame, outside.Flame}, [3]int{88, 88, 100})
	want(t, "carried and eaten", [2]int{l.Carried, m.Eaten}, [2]int{15, 5})
	want(t, "chilled", l.Is(game.Chilled), true)
}

func TestAMothBitesOnlyInARingThatItShowedInGoodTime(t *testing.T) {
	s := bare(t, 1)
	s.run(s.UntilPulse() - second/2)
	m := s.moth(game.Emperor, s.Lantern(1).At)
	s.pulse()
	want(t, "bites by a moth that came late", s.count(game.Bitten), 0)
	s.run(2*second - 3*second/4)
	want(t, "marked, 750 ms before the next pulse", m.Marked, true)
	s.pulse()
	want(t, "bites", s.count(game.Bitten), 1)
}

func TestALanternThatLeavesARingAtOnceIsNotBitten(t *testing.T) {
	for look := game.Flutter; look <= game.Emperor; look++ {
		s := bare(t, 1)
		l := s.Lantern(1)
		put(l, at(12, 8))
		l.Carried = game.FullLoad
		m := s.moth(look, l.At)
		for !m.Marked {
			s.step()
		}
		s.run(second / 4)
		s.inputs[1] = walking(m.At.Toward(l.At))
		s.pulse()
		want(t, s.Template(m).Name+"'s bites", s.count(game.Bitten), 0)
	}
}

func TestStage5WhoeverIsAtZeroIsDefeatedHavingStillAttacked(t *testing.T) {
	s, l, m := fight(t, 1, game.Flutter)
	l.Flame, m.Health = 1, 1
	s.step()
	want(t, "snuffed by the garden", s.all(game.Snuffed)[0].Who, 0)
	want(t, "the moth's killer", s.all(game.MothDied)[0].Who, 1)
	want(t, "moths alive and killed", [2]int{len(s.Moths), l.Moths}, [2]int{0, 1})
}

func TestMendingSavesALanternThatBurningHasBroughtToZero(t *testing.T) {
	s := bare(t, 1)
	l := s.Lantern(1)
	l.Flame, l.Statuses[game.Burning], l.Statuses[game.Mending] = 1, 1, 1
	s.pulse()
	want(t, "flame and lit", [2]any{l.Flame, l.Lit()}, [2]any{15, true})
}

func TestStage6AnEncounterThatIsWonSharesXPAndDropsLoot(t *testing.T) {
	s, l, m := fight(t, 3, game.Emperor)
	put(s.Lantern(2), m.At)
	m.Health, m.Eaten = 20, 100
	s.Template(m).Loot = []game.Loot{{Weight: 1, Sparks: 2}}
	s.step()
	want(t, "XP", [3]int{l.XP, s.Lantern(2).XP, s.Lantern(3).XP}, [3]int{18, 18, 0})
	want(t, "loot: what it had eaten, its last bite and five draws", loose(s.World), 100+8+5*2)
	ended := s.all(game.EncounterEnded)[0]
	want(t, "killed, and by how many", [2]int{ended.Amount, len(ended.Fought)}, [2]int{1, 2})
	want(t, "encounters", len(s.Encounters), 0)
}

func TestStage6AnEncounterLastsUntilItsLastMothIsDeadOrItsLanternsHaveLeft(t *testing.T) {
	s, l, m := fight(t, 1, game.Flutter)
	kin := s.moth(game.Flutter, l.At.Along(south, cell*3/2))
	m.Health = 1
	s.step()
	want(t, "deaths, endings and XP", [3]int{s.count(game.MothDied), s.count(game.EncounterEnded), l.XP}, [3]int{1, 0, 0})
	s.run(s.UntilPulse() - 1)
	put(l, at(20, 6))
	s.step()
	want(t, "endings, XP and the other's encounter", [3]int{s.count(game.EncounterEnded), l.XP, kin.Encounter}, [3]int{1, 4, 0})
}

func TestStage7OnlyChangedCharactersAreHandedOverAsTotals(t *testing.T) {
	s := bare(t, 2)
	l := s.Lantern(1)
	put(l, s.Beacons[0].At)
	for _, carried := range []int{5, 0, 3} {
		l.Carried = carried
		s.pulse()
	}
	l.Carried = 2
	s.run(second)
	s.step(game.Leave{ID: 1})
	var reports [][2]int
	for _, e := range s.all(game.Changed) {
		reports = append(reports, [2]int{e.Who, e.Totals.Banked})
	}
	if !slices.Equal(reports, [][2]int{{1, 5}, {1, 8}, {1, 10}}) {
		t.Errorf("who and banked: %v", reports)
	}
}

func TestTheStagesOfThePulseRunInOrder(t *testing.T) {
	s, l, m := fight(t, 2, game.Flutter)
	put(s.Lantern(2), m.At)
	m.Health, l.Flame, l.Statuses[game.Burning] = 1, 10, 1
	s.Encounters[0].Lanterns = append(s.Encounters[0].Lanterns, 2)
	s.step(game.SetAway{ID: 2, Away: true})

	order := []game.EventKind{
		game.Pulsed, game.Fled, game.Burned, game.Scorched, game.Bitten, game.Snuffed, game.MothDied,
		game.Looted, game.Earned, game.EncounterEnded, game.Changed,
	}
	var got []game.EventKind
	for _, e := range s.events {
		if e.Kind != game.SparkFell {
			got = append(got, e.Kind)
		}
	}
	if !slices.Equal(got, order) {
		t.Errorf("got events %v, want %v", got, order)
	}
	want(t, "what the store is handed", s.all(game.Changed)[0].Totals, game.Totals{Moths: 1, XP: 4})
}

func TestTheRoundsEndSettlesEveryEncounter(t *testing.T) {
	s, l, m := fight(t, 1, game.Flutter)
	m.Health = 5
	s.throwAt(1)
	l.Carried = 0
	s.step(game.End{})
	want(t, "encounters, moths killed and XP", [3]int{len(s.Encounters), l.Moths, l.XP}, [3]int{0, 1, 4})
}
