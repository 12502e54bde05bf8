package doctor

// This file checks where things are stored: the database, its backups, and a cluster's NATS.

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"glimwick/server/internal/service/cluster/directory"
	"glimwick/server/internal/store"
)

// staleBackup is the age at which the newest backup draws a warning, on a server with no backup schedule.
const staleBackup = 7 * 24 * time.Hour

func (e *examination) database(ctx context.Context) []Finding {
	if e.folderIsShut() {
		return []Finding{folderFirst}
	}
	// A large database may take longer to read than a run has, and that is no fault.
	ctx, cancel := context.WithTimeout(ctx, e.Timeout*5/6)
	defer cancel()
	db, err := e.inspection()
	switch {
	case errors.Is(err, store.ErrUnavailable) && e.onSQLite():
		return []Finding{found(Broken, "%v", err).fix("check that this user may read it, and that no other program has locked it")}
	case errors.Is(err, store.ErrUnavailable):
		return []Finding{found(Broken, "%v", err).fix("check that PostgreSQL is running, and the host, user, password and name in --database-url")}
	case err != nil:
		return []Finding{found(Broken, "%v", err)}
	}
	switch err := db.Verify(ctx); {
	case err != nil && ctx.Err() != nil:
		return []Finding{found(Warning, "%s could not be read to its end in time", db.Name).fix("`glimwick backup` checks it, with no limit")}
	case err != nil:
		return []Finding{found(Broken, "%s: %v", db.Name, err)}
	}

	backups, _ := store.Backups(e.Settings.DataDir)
	switch {
	case db.Claimed && len(e.Settings.NATSURL) == 0 && !e.listener().ours():
		return []Finding{found(Warning, "a Glimwick server is using %s, and it is not on this machine's port", db.Name).
			fix("stop it before this one starts, or give each the same --nats-url")}
	case db.Format == 0 && e.onSQLite() && len(backups) > 0:
		return []Finding{found(Warning, "%s is missing or empty, though the folder has backups: a start makes a new one", db.Name).
			fix("if that is not meant, %s", store.RestoreSteps)}
	case db.Format == 0:
		return []Finding{found(OK, "%s has nothing yet, and the first start makes its tables", db.Name)}
	case db.Format < db.Newest && e.onSQLite():
		return []Finding{found(Warning, "%s has format %d; the next start backs it up and migrates it to %d", db.Name, db.Format, db.Newest).
			fix("start or restart the server; an older Glimwick then needs that backup")}
	case db.Format < db.Newest:
		return []Finding{found(Warning, "%s has format %d; the next start migrates it to %d", db.Name, db.Format, db.Newest).fix("back it up with pg_dump first")}
	case e.onSQLite():
		return []Finding{found(OK, "%s is whole, and has the current format, %d", db.Name, db.Format)}
	}
	return []Finding{found(OK, "%s answers, and has the current format, %d", db.Name, db.Format)}
}

// scheduledBackups are newest first.
func (e *examination) scheduledBackups() []store.BackupFile {
	all, _ := store.Backups(e.Settings.DataDir)
	return slices.DeleteFunc(all, func(b store.BackupFile) bool { return b.Kind != store.Scheduled })
}

func (e *examination) backups(context.Context) []Finding { return []Finding{e.judgeBackups()} }

func (e *examination) judgeBackups() Finding {
	every := e.Settings.BackupEvery
	if !e.onSQLite() {
		if every > 0 {
			return found(Broken, "backup-every copies only SQLite, so the server would not start").fix("set it to 0, and back PostgreSQL up with pg_dump")
		}
		return found(Skipped, "those of PostgreSQL are made with pg_dump, and cannot be seen from here")
	}
	if e.folderIsShut() {
		return folderFirst
	}
	all, err := store.Backups(e.Settings.DataDir)
	if err != nil {
		return found(Broken, "%v", err)
	}
	all = slices.DeleteFunc(all, func(b store.BackupFile) bool { return b.Kind == store.Replaced })
	const schedule = "set --backup-every 24h, or run `glimwick backup`"
	switch {
	case len(all) == 0 && every == 0:
		return found(Warning, "there are none in the data folder, and none are scheduled").fix(schedule)
	case len(all) == 0 && e.listener().ours():
		return found(Warning, "there are none, though the server is running and makes one as it starts").
			fix("restart it if the setting is new; else its log says why")
	case len(all) == 0:
		return found(OK, "there are none yet; the server makes one as it starts, and then every %s", span(every))
	}
	switch age := e.Now().Sub(all[0].Taken); {
	case every == 0 && age > staleBackup:
		return found(Warning, "the newest is %s old, and none are scheduled", span(age)).fix(schedule)
	case every > 0 && age > 2*every && e.listener().ours():
		return found(Broken, "the newest is %s old, and one is due every %s", span(age), span(every)).
			fix("restart the server if the setting is new; else its log and the admin panel say why they fail")
	default:
		return found(OK, "the newest is %s old: %s", span(age), all[0].Path)
	}
}

// span writes a time in one unit.
func span(d time.Duration) string {
	switch {
	case d >= 48*time.Hour:
		return fmt.Sprintf("%d days", d/(24*time.Hour))
	case d >= 2*time.Hour:
		return fmt.Sprintf("%d hours", d/time.Hour)
	}
	return fmt.Sprintf("%d min", max(d, 0)/time.Minute)
}

func (e *examination) nats(ctx context.Context) []Finding {
	s := e.Settings
	if len(s.NATSURL) == 0 {
		return nil
	}
	version, err := directory.NATS{URLs: s.NATSURL, CredsFile: s.NATSCreds, CAFile: s.NATSCA, CertFile: s.NATSCert, KeyFile: s.NATSKey}.Probe(ctx)
	if err != nil {
		return []Finding{found(Broken, "%v", err)}
	}
	return []Finding{found(OK, "version %s answers, with JetStream", version)}
}
