//go:build linux

// Compare measures Glimwick beside the least that TCP allows, Socket.IO and Colyseus, and writes the
// results into docs/performance.md, which also has the method. Run it with `make bench`.
//
// plan.go says what is measured, and crowd.go is the load.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// floorCommand, with a frame's size, makes this program the floor.
const floorCommand = "floor"

// options are the flags.
type options struct {
	binary, baseline     string
	serverFlags          []string
	parts, servers       []string
	runs, players, ticks int
	window, within       time.Duration
	write                bool
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "compare:", err)
		os.Exit(1)
	}
}

func run() error {
	if len(os.Args) == 3 && os.Args[1] == floorCommand {
		size, err := strconv.Atoi(os.Args[2])
		if err != nil || size < 1 {
			return fmt.Errorf("a frame cannot have %q bytes", os.Args[2])
		}
		return serveFloor(size)
	}
	o, err := parseFlags()
	if err != nil {
		return err
	}
	runtime.LockOSThread() // for launch
	debug.SetGCPercent(400)
	b := &bench{options: o, results: newResults(o)}
	b.cores, err = claimCores()
	if err != nil {
		return err
	}
	b.scratch, err = os.MkdirTemp("", "glimwick-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	interrupted := make(chan os.Signal, 1)
	signal.Notify(interrupted, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-interrupted
		os.RemoveAll(b.scratch)
		os.Exit(1)
	}()

	b.runPlan()
	if len(b.results.windows) > 0 {
		fmt.Print("\n", b.results.markdown())
	}
	if n := len(b.results.failures); n > 0 {
		return fmt.Errorf("%d measurements failed", n)
	}
	return nil
}

func parseFlags() (o options, err error) {
	o.parts, o.servers = defaultParts, contenders
	list := func(name, usage string, known []string, into *[]string) {
		flag.Func(name, usage+", of "+strings.Join(known, ","), func(text string) error {
			*into = nil
			for item := range strings.SplitSeq(text, ",") {
				i := slices.IndexFunc(known, func(k string) bool { return strings.EqualFold(k, item) })
				if i < 0 {
					return fmt.Errorf("%q is none of %s", item, strings.Join(known, ","))
				}
				*into = append(*into, known[i])
			}
			return nil
		})
	}
	list("parts", "run only these `parts`", append(slices.Clone(defaultParts), "profile", "restart", "overload", "baseline"), &o.parts)
	list("against", "compare Glimwick only with these `servers`", contenders[1:], &o.servers)
	flag.IntVar(&o.runs, "runs", 5, "runs of the cost and capacity parts")
	flag.IntVar(&o.players, "players", 1000, "players at which cost is compared; a multiple of 100, which the other parts' sizes follow")
	flag.IntVar(&o.ticks, "ticks", 811, "length of the long run")
	flag.DurationVar(&o.window, "window", 3*time.Second, "length of one measurement of cost; the other parts' are shorter")
	flag.DurationVar(&o.within, "within", 0, "begin no further run of cost and capacity that would take the whole past this `time`")
	flag.StringVar(&o.binary, "binary", "bin/glimwick", "the `path` of Glimwick")
	flag.StringVar(&o.baseline, "baseline", "", "the `path` of another Glimwick, for the part baseline")
	serverFlags := flag.String("server-flags", "", "more `flags` for glimwick serve")
	flag.BoolVar(&o.write, "write", false, "write the results into docs/, as is done when there are no other flags")
	flag.Parse()

	o.serverFlags, o.write = strings.Fields(*serverFlags), o.write || flag.NFlag() == 0
	if !slices.Contains(o.servers, glimwick) {
		o.servers = append([]string{glimwick}, o.servers...)
	}
	within := func(name string, value, low, high int) error {
		if value < low || value > high {
			return fmt.Errorf("-%s must be from %d to %d", name, low, high)
		}
		return nil
	}
	_, missing := os.Stat(o.binary)
	switch {
	case flag.NArg() > 0:
		err = fmt.Errorf("%q is no flag; see -help", flag.Arg(0))
	case missing != nil:
		err = fmt.Errorf("%w; `make bench` builds it", missing)
	case slices.Contains(o.parts, "baseline") && o.baseline == "":
		err = errors.New("the part baseline needs -baseline; `make bench-release` gives it the release")
	case o.players%100 != 0:
		err = errors.New("-players must be a multiple of 100")
	}
	return o, cmp.Or(err, within("runs", o.runs, 1, 100), within("players", o.players, 100, maxPlayers/4),
		within("ticks", o.ticks, 20, 7000), within("window, in seconds,", int(o.window.Seconds()), 1, 60))
}
