//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"glimwick/server/internal/game"
	"glimwick/server/internal/scoresheet"
	"glimwick/server/internal/service/tournament"
	"glimwick/server/internal/store"
)

// A soak that passes says something only if each of its checks can fail.

func expect(t *testing.T, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); !strings.Contains(text, want) {
		t.Errorf("got %q, want %q", text, want)
	}
}

func TestTheAuditFindsWhatIsLostDoubledOrChanged(t *testing.T) {
	told := map[roundKey]receipt{{"CDF347", 1}: {"first", 5}, {"CDF347", 2}: {}}
	for want, spoil := range map[string]func(*export){
		"<nil>":                      func(*export) {},
		"not the sum":                func(e *export) { e.XP += 5 },
		"stored twice":               func(e *export) { e.History[1].Round = "first" },
		"round 1 of room CDF347":     func(e *export) { e.History[0].Round = "another" },
		"2 were shown, and 1":        func(e *export) { e.History, e.Rounds = e.History[:1], 1 },
		"not the one that was shown": func(e *export) { e.History[0].XP, e.XP = 4, 4 },
	} {
		e := export{store.Profile{XP: 5, Rounds: 2}, []store.Result{{Round: "first", Finished: true, XP: 5}, {Round: "second", Finished: true}}}
		l := newLedger()
		spoil(&e)
		e.audit(told, l.fault)
		expect(t, l.verdict(), want)
	}
}

func TestTheAuditFindsATournamentThatHasChangedOrMiscounts(t *testing.T) {
	played := func() tournament.View {
		lines := []tournament.LineView{{Entrant: 1, Place: 1, Score: 9}, {Entrant: 2}}
		return tournament.View{
			Champion: 1, Entrants: []tournament.EntrantView{{Number: 1, Name: "Fern"}, {Number: 2, Name: "Moss"}}, Standings: make([]scoresheet.Standing, 2),
			Stages: []tournament.StageView{{Heats: []tournament.HeatView{{Round: "final", Lines: lines}}}},
		}
	}
	for want, spoil := range map[string]func(*tournament.View){
		"<nil>":                      func(*tournament.View) {},
		"not the one that was shown": func(v *tournament.View) { v.Champion = 2 },
		"has lost somebody":          func(v *tournament.View) { v.Standings = v.Standings[:1] },
		"differs from its round":     func(v *tournament.View) { v.Stages[0].Heats[0].Lines[0].Score = 18 },
	} {
		stored, l := played(), newLedger()
		spoil(&stored)
		auditTournament(played(), stored, map[string]roundSheet{"final": {[]sheetLine{{"Fern", 9}}}}, l.fault)
		expect(t, l.verdict(), want)
	}
}

func TestAnErrorOrAPanicInTheLogIsAFault(t *testing.T) {
	for line, want := range map[string]string{
		`{"level":"WARN","msg":"the database is slow"}`:                                                         "<nil>",
		`{"level":"ERROR","msg":"join failed"}`:                                                                 "join failed",
		`{"level":"INFO","msg":"http: panic serving"}`:                                                          "panic serving",
		`{"level":"WARN","msg":"a saved room was set aside"}`:                                                   "set aside",
		`{"level":"WARN","msg":"a script was switched off","file":"a.lua","line":3,"error":"too many effects"}`: "a.lua:3: too many effects",
		"fatal error: concurrent map iteration and map write":                                                   "outside its log",
	} {
		l := newLedger()
		readLog(strings.NewReader(line+"\n"), l)
		expect(t, l.verdict(), want)
	}
}

func TestEachKindOfLeakIsNamed(t *testing.T) {
	base := vitals{goroutines: 20, descriptors: 15, heap: 8 << 20}
	for want, after := range map[string]vitals{
		"goroutines": {goroutines: 21}, "descriptors": {descriptors: 16 + spareDescriptors}, "heap": {heap: 9 << 20},
	} {
		expect(t, after.excess(base, base, spareHeap), want)
	}
	if excess := base.excess(base, base, 0); excess != "" {
		t.Error(excess)
	}
}

func TestAReplayMustVerifyAndBeThereUnlessAKillTookItBack(t *testing.T) {
	whole, err := os.ReadFile(fmt.Sprintf("../../internal/service/replay/testdata/rules-%d.replay", game.RulesVersion))
	if err != nil {
		t.Fatal(err)
	}
	audit := func(file []byte, offered string, killed bool) error {
		dir, l := t.TempDir(), newLedger()
		l.offered(offered)
		if killed {
			l.stopped(syscall.SIGKILL, time.Now())
		}
		if err := os.WriteFile(filepath.Join(dir, "A.replay"), file, 0o600); err != nil {
			t.Fatal(err)
		}
		expect(t, auditReplays(t.Context(), dir, l), "<nil>")
		return l.verdict()
	}
	expect(t, audit(whole, "A", false), "<nil>")
	expect(t, audit(whole, "B", false), "missing")
	expect(t, audit(whole, "B", true), "<nil>")
	expect(t, audit(whole[:len(whole)/2], "A", false), "does not verify")
	expect(t, audit(nil, "A", false), "does not verify")
	expect(t, audit(nil, "A", true), "<nil>")
}

func TestAnOddReadingOfGoroutinesNeitherMakesALeakNorHidesOne(t *testing.T) {
	read := func(counts ...int) vitals {
		var readings []vitals
		for _, count := range counts {
			readings = append(readings, vitals{goroutines: count})
		}
		return settled(readings)
	}
	fresh := read(17, 19, 22, 19, 19)
	if got := read(19, 21, 19, 19, 20).excess(fresh, fresh, 0); got != "" {
		t.Errorf("a server with no leak got %q", got)
	}
	expect(t, read(20, 20, 19, 20, 20).excess(fresh, fresh, 0), "goroutines leak")
}
