package metrics

// This file tells the operator of what cannot be stored.

import (
	"fmt"
	"slices"
)

// tellOfStorage warns of writes that are failing, or that have failed in some samples.
func (now reading) tellOfStorage(v *Verdict, samples []Sample) {
	const headline = "Not saving"
	lately := func(failures func(Sample) int64) bool {
		return slices.ContainsFunc(samples, func(s Sample) bool { return failures(s) > 0 })
	}
	if now.readOnly {
		v.warn(headline, "The database has been read-only since the start. Make space on its disk, or let the server write to its folder.")
	}
	if now.store.LastError != "" {
		v.warn(headline, fmt.Sprintf("The database takes no results, so they wait in memory: %s.", now.store.LastError))
	}
	if now.checkpoints.Failing || lately(func(s Sample) int64 { return s.CheckpointFailures }) {
		v.warn(headline, fmt.Sprintf("Rooms cannot be saved, so a restart would set them back: %s.", now.checkpoints.Cause))
	}
	if now.replays.Failing || lately(func(s Sample) int64 { return s.ReplayFailures }) {
		v.warn(headline, fmt.Sprintf("Replays cannot be written, so they wait in memory while there is space: %s.", now.replays.Cause))
	}
	if now.backups.Error != "" {
		v.warn("Not backing up", fmt.Sprintf("The scheduled backup failed, and will be tried again: %s.", now.backups.Error))
	}
}
