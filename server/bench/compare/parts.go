//go:build linux

package main

import "fmt"

// A part is what can be run by itself. It has its own rows in the table of targets, and its own section on the page.
type part struct {
	name    string
	measure func(*bench)
	// targets is nil for a part that runs only when it is asked for, and only prints.
	targets func(*results) []target
	// title and describe are nil for a part with no section.
	title    func(options) string
	describe func(*results, *document)
}

// parts are in the order in which they run and are shown. A later one starts from what earlier ones have found, if they were run.
var parts = []part{
	{"baseline", (*bench).againstBaseline, (*results).baselineTargets, titled("Beside the first release, with %s players each"), (*results).describeBaseline},
	{"cost", (*bench).cost, (*results).costTargets, titled("Cost at %s players"), (*results).describeCost},
	{"tls", (*bench).againstTLS, (*results).tlsTargets, titled("TLS beside plain, with %s players each"), (*results).describeTLS},
	{"long", once("The long run", (*bench).long), (*results).longTargets, options.longRun, (*results).describeLong},
	{"capacity", (*bench).capacity, (*results).capacityTargets, func(options) string { return "Capacity" }, (*results).describeCapacity},
	{"overload", once("Twice the capacity", (*bench).overload), (*results).overloadTargets, func(options) string { return "Twice the capacity, under TLS" }, (*results).describeRush},
	{"overheads", (*bench).overheads, (*results).overheadTargets, options.overheadsTitle, (*results).describeOverheads},
	{name: "idle", measure: once("Idle", (*bench).idle), targets: (*results).idleTargets},
	{name: "restart", measure: once("Stop and start", (*bench).restart)},
	{name: "profile", measure: once("Profile", (*bench).profile)},
}

func partNames(onlyDefault bool) (names []string) {
	for _, p := range parts {
		if p.targets != nil || !onlyDefault {
			names = append(names, p.name)
		}
	}
	return names
}

// once is for a part that has one stage.
func once(title string, measure func(*bench) error) func(*bench) {
	return func(b *bench) { b.stage(title, func() error { return measure(b) }) }
}

// titled fills in the number of players.
func titled(format string) func(options) string {
	return func(o options) string { return fmt.Sprintf(format, number(float64(o.players), 0)) }
}

func (o options) longRun() string {
	return fmt.Sprintf("%d rooms of %d, for %d ticks", 2*o.players/roomSize, roomSize, o.ticks)
}
