//go:build linux

package main

// This file is what the server holds, and how much of it may be left when everybody has gone.

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// What a server that is empty again may hold beyond its baseline.
const (
	// The database opens up to three more readers as it needs them, each with the file and its log.
	spareDescriptors = 6
	// The admin panel's history grows for an hour.
	spareHeap, heapPerSecond = 256 << 10, 600
	// Go keeps a record for as many goroutines as there have ever been at once, and maps their largest size.
	heapPerPlayer = 1 << 10
	// For a day the limits remember who knows which code, and a dormant lobby keeps its tally.
	heapPerSeat, heapPerLobby = 256, 6 << 10
	// The gallery keeps the last 32 saved maps that were played, and the tournaments' service the latest brackets.
	heapPerMap, keptMaps, heapPerEntrant = 64 << 10, 32, 1 << 10
	// The quota remembers the last 50,000 results that it has let in. Players are shown about two in three of them.
	heapPerResult = 256
)

// vitals are what a server holds.
type vitals struct{ goroutines, descriptors, heap, resident, dormant int }

// excess says what has not returned. Goroutines and descriptors are held to a fresh process. The
// heap is held to this one before the stretch, as much is made only when it is first needed.
func (v vitals) excess(fresh, warm vitals, growth int) string {
	switch allowed := v.allowedHeap(warm, growth); {
	case v.goroutines > fresh.goroutines:
		return fmt.Sprintf("goroutines leak: the empty server has %d, and began with %d", v.goroutines, fresh.goroutines)
	case v.descriptors > fresh.descriptors+spareDescriptors:
		return fmt.Sprintf("descriptors leak: the empty server has %d, and began with %d", v.descriptors, fresh.descriptors)
	case v.heap > allowed:
		return fmt.Sprintf("the heap leaks: the empty server has %d KiB, had %d before the stretch, and may have %d", v.heap>>10, warm.heap>>10, allowed>>10)
	}
	return ""
}

func (v vitals) allowedHeap(warm vitals, growth int) int {
	return warm.heap + growth + (v.dormant-warm.dormant)*heapPerLobby
}

func (s *soak) checkBaseline(ctx context.Context, fresh, warm vitals, span time.Duration, before map[string]int) error {
	var last vitals
	now := s.ledger.counts(playGroup)
	more := func(what string) int { return now[what] - before[what] }
	seats := more(seatsTaken)
	growth := spareHeap + int(span.Seconds())*heapPerSecond + s.players*heapPerPlayer + seats*heapPerSeat + more(resultsSaved)*heapPerResult +
		min(more(mapsSaved), keptMaps)*heapPerMap + more(tournamentsFinished)*s.league.size*heapPerEntrant
	err := s.await(ctx, waitTimeout/4, func() string {
		var err error
		last, err = s.server.vitals()
		if err != nil {
			return err.Error()
		}
		return last.excess(fresh, warm, growth)
	})
	s.server.saveProfiles("final")
	row := func(name string, of func(vitals) int) {
		s.ledger.note(name, "%d at the start, %d before the stretch, %d after it", of(fresh), of(warm), of(last))
	}
	row("Goroutines", func(v vitals) int { return v.goroutines })
	row("Descriptors", func(v vitals) int { return v.descriptors })
	row("Heap, KiB", func(v vitals) int { return v.heap >> 10 })
	s.ledger.note("", "%d allowed, after %d more seats and %d more dormant lobbies", last.allowedHeap(warm, growth)>>10, seats, last.dormant-warm.dormant)
	row("Resident, MiB", func(v vitals) int { return v.resident >> 20 })
	return err
}

// vitals reads the server several times, as one reading may catch it in the middle of something.
func (s *server) vitals() (vitals, error) {
	readings := make([]vitals, 5)
	for i := range readings {
		time.Sleep(100 * time.Millisecond)
		var err error
		readings[i], err = s.readVitals()
		if err != nil {
			return vitals{}, err
		}
	}
	return settled(readings), nil
}

// settled sums up several readings. Goroutines are their median: a request or a query that is under way adds some,
// and a server that has just become ready has yet to start others. Descriptors and the heap can only read too high,
// as it takes two collections to empty a sync.Pool, so they are the least.
func settled(readings []vitals) vitals {
	byGoroutines := slices.SortedFunc(slices.Values(readings), func(a, b vitals) int { return a.goroutines - b.goroutines })
	result := byGoroutines[len(readings)/2]
	for _, v := range readings {
		result.descriptors, result.heap = min(result.descriptors, v.descriptors), min(result.heap, v.heap)
	}
	return result
}

// goroutines asks the profile. The metric go_goroutines also counts those that are gathering the metrics, whose number varies.
func (s *server) goroutines() (count int, err error) {
	profile, err := s.ask("GET", "/debug/pprof/goroutine?debug=1")
	if err == nil {
		_, err = fmt.Sscanf(string(profile), "goroutine profile: total %d", &count)
	}
	return count, err
}

func (s *server) readVitals() (vitals, error) {
	profile, err := s.ask("GET", "/debug/pprof/heap?gc=1&debug=1")
	if err != nil {
		return vitals{}, err
	}
	goroutines, err := s.goroutines()
	if err != nil {
		return vitals{}, err
	}
	m, err := s.metrics()
	read := func(name string) int {
		value, known := m[name]
		if !known && err == nil {
			err = fmt.Errorf("/metrics has no %s", name)
		}
		return int(value)
	}
	v := vitals{
		goroutines: goroutines, descriptors: read("process_open_fds"),
		resident: read("process_resident_memory_bytes"), dormant: read("glimwick_dormant_rooms"),
	}
	// The profile has the heap as the collection left it. By now /metrics has added garbage of its own.
	_, rest, _ := strings.Cut(string(profile), "# HeapAlloc =")
	_, heapErr := fmt.Sscan(rest, &v.heap)
	return v, errors.Join(err, heapErr)
}

func (s *server) metrics() (map[string]float64, error) {
	text, err := s.ask("GET", "/metrics")
	values := map[string]float64{}
	for line := range strings.Lines(string(text)) {
		var name string
		var value float64
		if n, _ := fmt.Sscan(line, &name, &value); n == 2 {
			values[name] = value
		}
	}
	return values, err
}

// saveProfiles leaves what is needed to find a leak beside the log, as far as the server still answers.
func (s *server) saveProfiles(when string) {
	for file, path := range map[string]string{"goroutines.txt": "goroutine?debug=1", "heap.pprof": "heap?gc=1"} {
		if data, err := s.ask("GET", "/debug/pprof/"+path); err == nil {
			_ = os.WriteFile(filepath.Join(s.dir, when+"-"+file), data, 0o600)
		}
	}
}
