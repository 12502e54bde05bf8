//go:build linux

// Compare measures Glimwick beside the least that TCP allows, its first release, Bun, Socket.IO and Colyseus, and writes the
// results into docs/performance.md, which also has the method. Run it with `make bench`.
//
// parts.go says what is measured, and crowd.go is the load.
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
	window               time.Duration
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

	b.runParts()
	fmt.Print("\n", b.results.markdown(""))
	if n := len(b.results.failures); n > 0 {
		return fmt.Errorf("something failed in %d of the parts", n)
	}
	return nil
}

func parseFlags() (o options, err error) {
	o.parts, o.servers = partNames(true), contenders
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
	list("parts", "run only these `parts`", partNames(false), &o.parts)
	list("against", "compare Glimwick only with these `servers`", contenders[1:], &o.servers)
	flag.IntVar(&o.runs, "runs", 3, "runs of the parts cost and baseline; tls and overheads have two at most")
	flag.IntVar(&o.players, "players", 1000, "players at which cost is compared; a multiple of 100, which the other parts' sizes follow")
	flag.IntVar(&o.ticks, "ticks", 811, "length of the long run")
	flag.DurationVar(&o.window, "window", 3*time.Second, "length of one measurement of cost; the other parts' are shorter")
	flag.StringVar(&o.binary, "binary", "bin/glimwick", "the `path` of Glimwick")
	flag.StringVar(&o.baseline, "baseline", releaseBinary, "the `path` of another Glimwick, for the part baseline")
	serverFlags := flag.String("server-flags", "", "more `flags` for glimwick serve")
	flag.BoolVar(&o.write, "write", false, "write the sections of the parts that are run into docs/, as is done when there are no other flags")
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
	case o.write && (o.baseline != releaseBinary || len(o.serverFlags) > 0):
		err = errors.New("the page is about the defaults, so -write goes with neither -baseline nor -server-flags")
	case o.players%100 != 0:
		err = errors.New("-players must be a multiple of 100")
	}
	return o, cmp.Or(err, within("runs", o.runs, 1, 100), within("players", o.players, 100, maxPlayers/4),
		within("ticks", o.ticks, 20, 7000), within("window, in seconds,", int(o.window.Seconds()), 1, 60))
}
