// Package script runs modes and house rules, which are written in Lua: events in, commands out.
//
// A Library holds the scripts, and the workers that run them. Each room has a runner, which on
// the loop only queues events and copies the world. A worker then runs the room's session: an
// instance of each script, in a sandbox of its own. What they ask for enters a later step as
// ordinary commands, so a script never delays a tick, and a replay needs no Lua.
package script

import (
	"cmp"
	"context"
	"log/slog"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/service/script/sandbox"
)

const (
	// readyStates is the size of the pool. When it is empty a worker makes a state itself.
	readyStates = 16
	// maxWaitingRooms bounds the workers' queue. A room that finds it full keeps its events for the next tick.
	maxWaitingRooms = 4096
	// gatherTime is how long a worker that has been woken lets more rooms arrive. Waking costs more
	// than most batches do, and no output is read before the next tick anyway.
	gatherTime = 4 * time.Millisecond
	// scanEvery is how often the folder is read.
	scanEvery = 500 * time.Millisecond
)

// Config is what a library is made with. The zero value of each field is its default.
type Config struct {
	// Dir is the operator's folder of scripts. With none there are only the built-in ones.
	Dir string
	Log *slog.Logger
	// Now is the clock that handlers are timed by.
	Now func() time.Time
	// Inline runs scripts inside Consult instead of on workers, for whoever ticks by hand and wants
	// the same round every time. It needs no Run.
	Inline bool
}

// Library is the scripts that a server offers. Its methods may be called from any goroutine.
type Library struct {
	config  Config
	catalog atomic.Pointer[catalog]
	ready   chan *instance
	rooms   chan *runner
	// reserved counts the places in rooms that are taken, or about to be.
	reserved atomic.Int32
	// print is where a script's print goes.
	print func(id, room, text string)

	// scanning guards folder.
	scanning sync.Mutex
	folder   folder

	// mu guards the records, and is never taken on the loop.
	mu      sync.Mutex
	records map[string]*Record
}

// A catalog is the scripts on offer at one time. It never changes.
type catalog struct {
	rules    []scriptapi.Rule
	programs map[string]*program
	// broken has, by id, why the file as it is now could not be loaded.
	broken map[string]*scriptapi.Failure
}

// Open loads the built-in scripts and the folder's. A broken script is logged; only a folder that cannot be read is an error.
func Open(config Config) (*Library, error) {
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	if config.Now == nil {
		config.Now = time.Now
	}
	l := &Library{
		config: config, records: map[string]*Record{},
		ready: make(chan *instance, readyStates), rooms: make(chan *runner, maxWaitingRooms),
	}
	l.print = func(id, room, text string) {
		config.Log.Info("a script printed", "script", id, "room", room, "text", text)
	}
	return l, l.openFolder()
}

// Run starts the workers, keeps the pool of Lua states full and scans the folder, until the context ends.
func (l *Library) Run(ctx context.Context) {
	var all sync.WaitGroup
	defer all.Wait()
	// With two at least, one slow script does not delay every other room's.
	for range max(2, runtime.GOMAXPROCS(0)/2) {
		all.Go(func() { l.work(ctx) })
	}
	all.Go(func() {
		for ctx.Err() == nil {
			select {
			case l.ready <- newInstance():
			case <-ctx.Done():
			}
		}
	})
	for scans := time.Tick(scanEvery); l.config.Dir != "" && ctx.Err() == nil; {
		select {
		case <-scans:
			l.Scan()
		case <-ctx.Done():
		}
	}
}

func (l *Library) work(ctx context.Context) {
	for {
		var r *runner
		select {
		case r = <-l.rooms:
		default:
			select {
			case r = <-l.rooms:
				time.Sleep(gatherTime)
			case <-ctx.Done():
				return
			}
		}
		r.work()
	}
}

func (r *runner) work() {
	r.library.reserved.Add(-1)
	r.session.runBatch()
	r.state.Store(finished)
}

// reserve keeps a place in the queue for submit, if there is one. Rooms run in parallel, so if they
// only checked the queue's length, two could count on its last place, and one would block the tick.
func (l *Library) reserve() bool {
	if int(l.reserved.Add(1)) > cap(l.rooms) {
		l.reserved.Add(-1)
		return false
	}
	return true
}

func (l *Library) submit(r *runner) {
	if l.config.Inline {
		r.work()
	} else {
		l.rooms <- r
	}
}

// Rules lists what a host can tick, by name. It returns the same list until that changes.
func (l *Library) Rules() []scriptapi.Rule { return l.catalog.Load().rules }

func (l *Library) program(id string) *program { return l.catalog.Load().programs[id] }

// instanceFor returns an unused Lua state, ready for a program's top level. States never go back into the
// pool, because globals and metatables would leak from one room to another.
func (l *Library) instanceFor(p *program, saved scriptapi.Saved, room string) *instance {
	var s *instance
	select {
	case s = <-l.ready:
	default:
		s = newInstance()
	}
	s.program, s.Now = p, l.config.Now
	if p.Mode != nil {
		s.effects = modeAllowance.Full()
	}
	s.print = func(text string) { l.print(p.ID, room, text) }
	s.restore(saved)
	return s
}

// load compiles a script, and runs its top level once to learn its name and description.
func (l *Library) load(id, file, source string, beside companion) (*program, *scriptapi.Failure) {
	p := &program{Rule: scriptapi.Rule{ID: id, Name: titleOf(file)}, file: file, source: source, beside: beside}
	code, err := sandbox.Compile(source)
	if err != nil {
		return nil, p.failure(err.Line, err.Err.Error())
	}
	p.code = code
	s := l.instanceFor(p, scriptapi.Saved{Running: &scriptapi.Running{}}, "")
	s.print, s.declaredTranslations = func(string) {}, translations{}
	failure := s.run()
	if failure != nil {
		return nil, failure
	}
	p.Name, p.Description, p.Mode = cmp.Or(s.declared.Name, p.Name), s.declared.Description, s.declared.Mode
	if p.Mode != nil && id == options.Sparks {
		return nil, p.failure(0, "sparks is the id of the game that has no script; give the file another name")
	}
	if failure := l.loadCompanion(p, s.declaredTranslations); failure != nil {
		return nil, failure
	}
	p.keepTranslations(s)
	if m := p.Mode; m != nil {
		m.ID, m.Name, m.Script = p.ID, p.Name, p.Script
	}
	return p, nil
}

// restoredProgram returns the version of a script that a restored round began with.
func (l *Library) restoredProgram(id string, saved *scriptapi.Running) (*program, *scriptapi.Failure) {
	var beside companion
	if p := l.program(id); p != nil && p.source == saved.Source {
		return p, nil
	} else if p != nil {
		beside = p.beside
	}
	return l.load(id, saved.File, saved.Source, beside)
}
