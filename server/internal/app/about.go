package app

import (
	"context"
	"log/slog"

	"glimwick/server/internal/httpd/about"
)

// privacyFacts gathers the settings that the privacy page tells of.
func (a *App) privacyFacts(config Config) about.Facts {
	return about.Facts{
		RecordsReplays: config.Replays.MaxBytes > 0,
		ReplayLife:     config.Replays.MaxAge,
		MapUploads:     config.MapUploads,
		Webhooks:       len(config.Webhooks.URLs) > 0,
		PostgreSQL:     a.Store.KeepsReplays(), // as only PostgreSQL does
		BackupEvery:    config.Backups.Every,
		BackupKeep:     config.Backups.Keep,
		Private:        config.HTTP.Password != "",
		LogsRequests:   a.log.Enabled(context.Background(), slog.LevelDebug),
	}
}
