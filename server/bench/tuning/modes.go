package main

// This file measures the built-in modes. Their rounds run the real scripts, through script.Library.Play.

import (
	"fmt"
	"os"
	"slices"
	"strconv"

	"glimwick/server/internal/game"
	"glimwick/server/internal/game/bot"
	"glimwick/server/internal/service/script"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

// modeStillLimit is longer than in Sparks, since a mode gives a bot reasons to wait: for a flame, or in the last of the light.
const modeStillLimit = 5 * second

// A contest is a mode that somebody wins.
type contest struct {
	id, name string
	// sides is what its fairness is measured between, and sideOf gives a lantern's as play begins.
	sides  string
	sideOf func(w *game.World, l *game.Lantern) int
}

var contests = []contest{
	{"capture-the-flame", "Capture the Flame", "team", teamOf},
	{"last-light", "Last Light", "half to start in", halfOf},
	{"snuffers", "Snuffers", "first role", teamOf},
	{"king-of-the-beacon", "King of the Beacon", "half to start in", halfOf},
}

func teamOf(_ *game.World, l *game.Lantern) int { return l.Team }

// halfOf tells the west of the arena from the east.
func halfOf(w *game.World, l *game.Lantern) int {
	return 2 * l.At.X / (w.Arena.Grid.Width * motion.Cell)
}

// A modeRecord is what happened in one round of a mode. A seat's team is its side, and only winners have the place 1.
type modeRecord struct {
	record
	// decided is true if the mode's own rule ended the round, or it has one winner or one winning team.
	decided bool
	steps   int
}

func (s *study) modes() []line {
	var lines []line
	for _, c := range contests {
		lines = append(lines, s.contest(c)...)
	}
	return append(lines, s.siege()...)
}

func (s *study) contest(c contest) []line {
	// Bots are dealt to the teams in turn, so in a team game this is three hard ones against three easy ones.
	mixed := s.playMode(c, slices.Repeat([]bot.Skill{bot.Hard, bot.Easy}, 3), s.rounds/3)
	duels := s.playMode(c, []bot.Skill{bot.Hard, bot.Easy}, s.rounds/3)
	even := s.playMode(c, slices.Repeat([]bot.Skill{bot.Normal}, 6), 2*s.rounds)
	var records []record
	var lengths []int
	for _, r := range even {
		records, lengths = append(records, r.record), append(lengths, r.steps)
	}
	fairness := fair(c.sides, records, func(r record, i int) int { return r.seats[i].team })
	fairness.measure = c.name + ": wins over its share, best " + c.sides
	decided := atLeast(c.name+": rounds that end by its rule or with one winner", even, 90, func(r modeRecord) bool { return r.decided })
	decided.measured += " (median " + seconds(median(lengths)) + ")"
	return []line{
		atLeast(c.name+": duels that hard wins against easy", duels, 75, hardWins),
		atLeast(c.name+": rounds that three hard win against three easy", mixed, 75, hardWins),
		fairness, decided, stillIn(c.name, slices.Concat(mixed, duels, even)),
	}
}

// hardWins reports whether a round has winners, and all of them are in the even seats.
func hardWins(r modeRecord) bool {
	var winners [2]int
	for i, seat := range r.seats {
		if seat.place == 1 {
			winners[i%2]++
		}
	}
	return winners[0] > 0 && winners[1] == 0
}

// siege has no sides and no winner among the players. Its nearest measure is that skill decides
// whether the garden stands: hard parties win three sieges in four, easy ones lose as many, and for neither of the lesser skills is it certain.
func (s *study) siege() []line {
	c := contest{id: "moth-siege", name: "Moth Siege", sideOf: teamOf}
	var lines []line
	var all []modeRecord
	for _, party := range []struct {
		skill       bot.Skill
		size        int
		least, most float64
	}{{bot.Hard, 6, 75, 100}, {bot.Normal, 6, 25, 95}, {bot.Easy, 6, 1, 25}, {bot.Hard, 1, 75, 100}} {
		records := s.playMode(c, slices.Repeat([]bot.Skill{party.skill}, party.size), s.rounds/3)
		won := share(records, func(r modeRecord) bool { return r.seats[0].place == 1 })
		measure := fmt.Sprintf("%s: sieges won by a party of %d, %s", c.name, party.size, skillNames[party.skill])
		lines = append(lines, line{measure, fmt.Sprintf("%.0f%% to %.0f%%", party.least, party.most), percent(won), won >= party.least && won <= party.most})
		all = append(all, records...)
	}
	return append(lines, stillIn(c.name, all))
}

func atLeast(measure string, records []modeRecord, least float64, is func(modeRecord) bool) line {
	found := share(records, is)
	return line{measure, fmt.Sprintf("%.0f%% or more", least), percent(found), found >= least}
}

func longestStill(records []modeRecord) (longest int) {
	for _, r := range records {
		for _, seat := range r.seats {
			longest = max(longest, seat.still)
		}
	}
	return longest
}

func stillIn(name string, records []modeRecord) line {
	longest := longestStill(records)
	return line{name + ": the longest that a bot stays within a cell of one spot", "under " + strconv.Itoa(modeStillLimit/second) + " s", seconds(longest), longest < modeStillLimit}
}

func (s *study) playMode(c contest, skills []bot.Skill, rounds int) []modeRecord {
	return s.playModeOn("none", c, skills, rounds)
}

func (s *study) playModeOn(mapID string, c contest, skills []bot.Skill, rounds int) []modeRecord {
	library, err := script.OpenInline("")
	exitOn(err)
	s.played += rounds
	return onEveryCore(rounds, func(i int) modeRecord {
		r, err := c.play(library, mapID, skills, s.firstSeed+uint64(i))
		exitOn(err)
		return r
	})
}

func exitOn(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "tuning:", err)
		os.Exit(2)
	}
}

// play takes the layouts in turn, if the map is "none".
func (c contest) play(library *script.Library, mapID string, skills []bot.Skill, seed uint64) (r modeRecord, err error) {
	played, err := library.Play(script.Round{
		Seed: seed, Skills: skills,
		Settings: map[string]string{"game": c.id, "layout": protocol.LayoutNames[seed%3], "map": mapID},
		Watch: func(w *game.World, events []game.Event) {
			if w.Phase != game.Play {
				return
			}
			if r.seats == nil {
				r.record = newRecord(w)
				for i, l := range w.Lanterns {
					r.seats[i].team = c.sideOf(w, l)
				}
			}
			r.watch(w, events)
		},
	})
	if err != nil {
		return r, fmt.Errorf("%s, seed %d: %w", c.id, seed, err)
	}
	w, winners := played.World, 0
	for i, l := range w.Lanterns {
		if w.Won(l) {
			r.seats[i].place = 1
			winners++
		}
	}
	r.steps, r.decided = w.Elapsed, winners == 1 || winners > 0 && (w.Contest.Verdict.Given || w.Rules.Teams > 0)
	return r, nil
}
