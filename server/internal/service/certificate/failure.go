package certificate

import (
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	failureVersion = 1
	// waitAfterRestart is the longest that a restarted server waits, unless the authority has named a rate limit.
	waitAfterRestart = 30 * time.Minute
	// maxSetups limits retries after a change of settings. A change may have mended the failure, so it is tried without
	// waiting, but only for this many different settings until an order succeeds.
	maxSetups = 4
	// rateLimitWait is the least wait after a rate limit, and longestWait the most that an authority can ask for.
	rateLimitWait = time.Hour
	longestWait   = 7 * 24 * time.Hour
	maxDetail     = 1000
)

// waits is the backoff after the first failure, the second and so on. It keeps within Let's Encrypt's limit of five
// failed challenges and then one every twelve minutes, given that one order may fail two challenges.
var waits = []time.Duration{time.Minute, 12 * time.Minute, 30 * time.Minute, time.Hour, 3 * time.Hour, 6 * time.Hour}

// retryAfter matches the time in the text of Let's Encrypt's rate limits.
var retryAfter = regexp.MustCompile(`retry after (\d{4}-\d\d-\d\d \d\d:\d\d:\d\d) UTC`)

// Failure is the stored record of the orders that have failed since the last success. It is in the database, so that
// every node and every restart keeps to the same backoff.
type Failure struct {
	Version int `json:"version"`
	// Cause is the likely one, and Fix what to do about it. They are empty until an order has run to its end.
	Cause string `json:"cause"`
	Fix   string `json:"fix"`
	// Detail is the error itself.
	Detail string    `json:"detail"`
	Tries  int       `json:"tries"`
	At     time.Time `json:"at"`
	// RetryAt is when the next order is placed. A server that starts after RestartAt places it at once.
	RetryAt   time.Time `json:"retryAt"`
	RestartAt time.Time `json:"restartAt"`
	// RateLimited means that no change of settings can help.
	RateLimited bool `json:"rateLimited"`
	// Setups are the settings that have been tried.
	Setups []string `json:"setups"`
}

// allowsTry reports whether a server with some settings may order now.
func (f *Failure) allowsTry(now time.Time, setup string, restarted bool) bool {
	switch {
	case !now.Before(f.RetryAt), restarted && !now.Before(f.RestartAt):
		return true
	case f.At.Sub(now) > longestWait: // it was written by a clock that has since been put right
		return true
	}
	return !f.RateLimited && f.isNew(setup)
}

func (f *Failure) isNew(setup string) bool {
	return len(f.Setups) < maxSetups && !slices.Contains(f.Setups, setup)
}

// begin counts an order that is about to be placed.
func (f *Failure) begin(now time.Time, setup string) {
	if f.isNew(setup) {
		f.Setups = append(f.Setups, setup)
	}
	f.Version, f.RateLimited = failureVersion, false
	f.Tries++
	f.schedule(now, f.wait())
}

// end notes why it failed.
func (f *Failure) end(now time.Time, err error, config Config) {
	cause := diagnose(err)
	f.Cause, f.Fix = cause.text, cause.fixFor(config)
	f.Detail = strings.ToValidUTF8(err.Error()[:min(len(err.Error()), maxDetail)], "")
	wait := f.wait()
	switch cause {
	case unreachable, untrusted:
		wait /= 6 // the authority was not troubled, and the network may only be late after a boot
	case rateLimited:
		f.RateLimited = true
		wait = max(wait, rateLimitWait)
		if found := retryAfter.FindStringSubmatch(f.Detail); found != nil {
			asked, _ := time.Parse(time.DateTime, found[1]) // no date is long ago
			wait = min(max(wait, asked.Sub(now)), longestWait)
		}
	}
	f.schedule(now, wait)
}

func (f *Failure) wait() time.Duration { return waits[min(f.Tries, len(waits))-1] }

func (f *Failure) schedule(now time.Time, wait time.Duration) {
	now = now.UTC()
	f.At, f.RetryAt, f.RestartAt = now, now.Add(wait), now.Add(min(wait, waitAfterRestart))
	if f.RateLimited {
		f.RestartAt = f.RetryAt
	}
}

// loadFailure takes a record that it cannot read for none, since the next order replaces it.
func loadFailure(ctx context.Context, files Loader, p place) (Failure, error) {
	data, err := loadIfThere(ctx, files, p.failure())
	var f Failure
	if json.Unmarshal(data, &f) == nil && f.Version == failureVersion && f.Tries > 0 {
		return f, nil
	}
	return Failure{}, err
}

func saveFailure(ctx context.Context, files *storage, p place, f Failure) error {
	data, err := json.Marshal(f)
	if err != nil {
		return err
	}
	return files.Store(ctx, p.failure(), data)
}
