// Package doctor checks a server's set-up, and says what to do about what it finds.
//
// A check only reads, contacts only what the settings name, and works whether or not the server is running.
// Where the server has its own way to read or refuse something, the check calls that, so that the two agree.
package doctor

import (
	"cmp"
	"context"
	"crypto/x509"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	"glimwick/server/internal/config"
	"glimwick/server/internal/datadir"
	"glimwick/server/internal/store"
)

const (
	// Timeout bounds a whole run.
	Timeout = 30 * time.Second
	// stepTimeout bounds one lookup, connection or request.
	stepTimeout = 4 * time.Second
)

// Level is how a check came out.
type Level string

// The levels, as they are printed. Only Broken stops a start or keeps players out.
const (
	OK      Level = "ok"
	Skipped Level = "skip"
	Warning Level = "warn"
	Broken  Level = "FAIL"
)

// A Finding is one line of the report. It holds no secret.
type Finding struct {
	Check string
	Level Level
	Text  string
	// Fix is what to do, unless Text says that.
	Fix string
}

func found(level Level, format string, args ...any) Finding {
	return Finding{Level: level, Text: fmt.Sprintf(format, args...)}
}

func (f Finding) fix(format string, args ...any) Finding {
	f.Fix = fmt.Sprintf(format, args...)
	return f
}

// Config is what to check.
type Config struct {
	// Settings, Faults and Strays are from package config: Check, and StrayVariables.
	Settings config.Settings
	Faults   []config.Fault
	Strays   []string

	// The rest is the outside world, which tests replace. Each may be left zero.
	Now                  func() time.Time
	Lookup               func(ctx context.Context, host string) ([]netip.Addr, error)
	Roots                *x509.CertPool
	FreeSpace            func(dir string) (bytes uint64, ok bool)
	Timeout, StepTimeout time.Duration
}

// A check is one subject of the report.
type check struct {
	name string
	// needs names the settings that the check depends on. If one is faulty, the check's result would mislead.
	needs []string
	// run returns nothing if the subject is no part of this set-up.
	run func(*examination, context.Context) []Finding
}

var checks = []check{
	{"word list", []string{"word-list"}, (*examination).wordList},
	{"scripts", []string{"scripts"}, (*examination).scripts},
	{"pages", []string{"pages"}, (*examination).pages},
	{"data folder", []string{"data-dir", "database-url"}, (*examination).dataFolder},
	{"temp folder", []string{"database-url"}, (*examination).tempFolder},
	{"disk", []string{"data-dir", "database-url", "replay-mb", "backup-every", "backup-keep"}, (*examination).disk},
	{"database", []string{"data-dir", "database-url"}, (*examination).database},
	{"backups", []string{"data-dir", "database-url", "backup-every"}, (*examination).backups},
	{"NATS", []string{"nats-url"}, (*examination).nats},
	{"descriptors", []string{"max-connections"}, (*examination).descriptors},
	{"port", []string{"addr", "domain", "http-port"}, (*examination).ports},
	{"certificate", []string{"tls-cert", "domain", "acme-directory", "data-dir", "database-url"}, (*examination).certificate},
	{"address", []string{"addr", "public-url", "base-path", "tls-cert", "domain", "server-password"}, (*examination).address},
}

// An examination is one run, with what several checks share.
type examination struct {
	Config
	// listener is who has the server's port.
	listener   func() listener
	inspection func() (*store.Inspection, error)
}

// Run makes all the checks side by side, and reports their findings in a fixed order. One that has not ended in time
// is reported as broken and left behind, since a read from a disk that hangs cannot be interrupted.
func Run(ctx context.Context, c Config, report func(Finding)) {
	e := &examination{Config: c.withDefaults()}
	ctx, cancel := context.WithTimeout(ctx, e.Timeout)
	defer cancel()
	opened := make(chan *store.Inspection, 1)
	e.listener = sync.OnceValue(func() listener { return e.findListener(ctx) })
	e.inspection = sync.OnceValues(func() (*store.Inspection, error) {
		inspection, err := store.Inspect(ctx, store.Config{Dir: e.Settings.DataDir, URL: e.Settings.DatabaseURL})
		if err == nil {
			opened <- inspection
		}
		return inspection, err
	})

	results := make([]chan []Finding, len(checks))
	for i, check := range checks {
		results[i] = make(chan []Finding, 1)
		go func() { results[i] <- e.run(ctx, check) }()
	}
	for _, f := range e.settings() {
		f.Check = "settings"
		report(f)
	}
	for i, check := range checks {
		for _, f := range e.await(ctx, results[i]) {
			f.Check = check.name
			report(f)
		}
	}
	if len(opened) > 0 && ctx.Err() == nil { // Close would wait for a query that hangs
		(<-opened).Close()
	}
}

func (c Config) withDefaults() Config {
	c.Timeout, c.StepTimeout = cmp.Or(c.Timeout, Timeout), cmp.Or(c.StepTimeout, stepTimeout)
	if c.Now == nil {
		c.Now = time.Now
	}
	if c.FreeSpace == nil {
		c.FreeSpace = datadir.Free
	}
	if c.Lookup == nil {
		c.Lookup = func(ctx context.Context, host string) ([]netip.Addr, error) {
			return net.DefaultResolver.LookupNetIP(ctx, "ip", host)
		}
	}
	return c
}

func (e *examination) run(ctx context.Context, c check) []Finding {
	if e.faulty(c.needs...) {
		return []Finding{found(Skipped, "the settings must be mended first")}
	}
	return c.run(e, ctx)
}

// faulty reports whether any of the named settings has a fault, so that its value is not known. If the settings file
// cannot be read, all of them count as faulty.
func (e *examination) faulty(settings ...string) bool {
	return slices.ContainsFunc(e.Faults, func(f config.Fault) bool { return f.Setting == "config" || slices.Contains(settings, f.Setting) })
}

func (e *examination) await(ctx context.Context, result chan []Finding) []Finding {
	select {
	case findings := <-result:
		return findings
	case <-ctx.Done():
	}
	if len(result) > 0 { // it had ended while an earlier one was awaited
		return <-result
	}
	return []Finding{found(Broken, "the check was interrupted, or did not end within %v", e.Timeout).
		fix("look for a disk or a service that hangs, and run this again")}
}

// orElse returns the problems, or with none the finding that all is well.
func orElse(problems []Finding, well Finding) []Finding {
	if len(problems) == 0 {
		return []Finding{well}
	}
	return problems
}
