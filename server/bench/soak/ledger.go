//go:build linux

package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"
)

// The groups of counts, as the report names them.
const (
	playGroup    = "Play"
	lobbyGroup   = "Lobbies"
	troubleGroup = "Trouble"
	goodbyeGroup = "Goodbyes"
	warningGroup = "Warnings"

	seatsTaken          = "seats taken"
	resultsSaved        = "results shown as saved"
	mapsSaved           = "maps saved"
	tournamentsFinished = "tournaments finished"
)

// killReach is how far a kill may set a room back. The report says how far one really did.
const killReach = 10 * time.Second

// A ledger is all that a run has seen. It is safe from any goroutine.
type ledger struct {
	mu     sync.Mutex
	groups map[string]map[string]int
	faults []*fault
	notes  []string
	seated []int
	// kills are from each signal until the process had ended, and stops how long each SIGTERM took.
	kills [][2]time.Time
	stops []time.Duration
	// reached is the age of the oldest seat that a kill has taken back.
	reached time.Duration
	// replays are those that players were offered, and when each first was.
	replays map[string]time.Time
}

// A fault is one kind of wrong, with its first case.
type fault struct {
	kind, first string
	times       int
}

func newLedger() *ledger {
	return &ledger{groups: map[string]map[string]int{}, replays: map[string]time.Time{}}
}

func (l *ledger) locked(change func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change()
}

func (l *ledger) count(group, what string) {
	l.locked(func() {
		if l.groups[group] == nil {
			l.groups[group] = map[string]int{}
		}
		l.groups[group][what]++
	})
}

func (l *ledger) counts(group string) (copied map[string]int) {
	l.locked(func() { copied = maps.Clone(l.groups[group]) })
	return copied
}

func (l *ledger) sample(seated int) { l.locked(func() { l.seated = append(l.seated, seated) }) }

func (l *ledger) note(name, format string, args ...any) {
	l.locked(func() { l.notes = append(l.notes, fmt.Sprintf("%-14s %s", name, fmt.Sprintf(format, args...))) })
}

func (l *ledger) offered(replay string) {
	l.locked(func() {
		if _, known := l.replays[replay]; !known {
			l.replays[replay] = time.Now()
		}
	})
}

func (l *ledger) stopped(by syscall.Signal, began time.Time) {
	l.locked(func() {
		if by == syscall.SIGKILL {
			l.kills = append(l.kills, [2]time.Time{began, time.Now()})
		} else {
			l.stops = append(l.stops, time.Since(began).Round(time.Millisecond))
		}
	})
}

// mayBeUndone reports whether a kill may have taken back what a player learned at some time. That
// can be after the kill, for one whose link was slow.
func (l *ledger) mayBeUndone(learned time.Time, lag time.Duration) (may bool) {
	l.locked(func() {
		may = slices.ContainsFunc(l.kills, func(kill [2]time.Time) bool {
			return learned.After(kill[0].Add(-killReach)) && learned.Before(kill[1].Add(lag))
		})
	})
	return may
}

// undone notes a seat that the last kill took back.
func (l *ledger) undone(taken time.Time) {
	l.locked(func() { l.reached = max(l.reached, l.kills[len(l.kills)-1][0].Sub(taken).Round(time.Second/10)) })
}

func (l *ledger) fault(kind, format string, args ...any) {
	l.locked(func() {
		i := slices.IndexFunc(l.faults, func(f *fault) bool { return f.kind == kind })
		if i < 0 {
			i, l.faults = len(l.faults), append(l.faults, &fault{kind: kind, first: fmt.Sprintf(format, args...)})
		}
		l.faults[i].times++
	})
}

// verdict is every kind of fault in the order of their coming, or nil.
func (l *ledger) verdict() (err error) {
	l.locked(func() {
		for _, f := range l.faults {
			err = errors.Join(err, fmt.Errorf("%s (%d×), first: %.600s", f.kind, f.times, f.first))
		}
	})
	return err
}

func (l *ledger) report(out io.Writer) {
	l.mu.Lock()
	defer l.mu.Unlock()
	fmt.Fprintln(out)
	slices.Sort(l.seated)
	if len(l.seated) > 0 {
		fmt.Fprintf(out, "%-14s median %d, most %d\n", "Connected", l.seated[len(l.seated)/2], slices.Max(l.seated))
	}
	for _, group := range []string{playGroup, lobbyGroup, troubleGroup, goodbyeGroup, warningGroup} {
		var items []string
		for _, what := range slices.Sorted(maps.Keys(l.groups[group])) {
			items = append(items, fmt.Sprint(l.groups[group][what], " ", what))
		}
		for line := range slices.Chunk(items, 4) {
			fmt.Fprintf(out, "%-14s %s\n", group, strings.Join(line, ", "))
			group = ""
		}
	}
	fmt.Fprintf(out, "%-14s %d by kill -9, and %d by SIGTERM, which took %v\n", "Stops", len(l.kills), len(l.stops), l.stops)
	fmt.Fprintf(out, "%-14s the oldest seat that a kill took back was %v old\n", "", l.reached)
	fmt.Fprintln(out, strings.Join(l.notes, "\n"))
}
