package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"os"
	"path/filepath"
	"runtime/debug"
	"time"

	"github.com/alecthomas/kong"

	"glimwick/server/internal/app"
	"glimwick/server/internal/config"
	"glimwick/server/internal/engine"
	"glimwick/server/internal/engine/admission"
	"glimwick/server/internal/engine/loop"
	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/transport"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/lan"
	"glimwick/server/internal/service/backup"
	"glimwick/server/internal/service/certificate"
	"glimwick/server/internal/service/gallery"
	"glimwick/server/internal/service/replay"
	"glimwick/server/internal/service/webhook"
	"glimwick/server/internal/store"
	"glimwick/web"
)

// gcPercent is how far the heap may grow between collections. Play makes little garbage, so Go's 100
// would buy little time with much more memory for each player.
const gcPercent = 40

type serveCommand struct {
	config.Settings
	// started, if set, is told the local link once the server runs.
	started func(link string)
}

func (serveCommand) Help() string {
	return "Each flag can also be a variable (--tick-rate is GLIMWICK_TICK_RATE) or a line in the settings file " +
		"(tick-rate = 30). A flag beats a variable, which beats the file. Lists take commas."
}

func (s *serveCommand) Run(ctx context.Context, command *kong.Context) error {
	if err := s.Load(command); err != nil {
		return err
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	surviveBrokenPipes()
	var level slog.Level
	if err := level.UnmarshalText([]byte(s.LogLevel)); err != nil {
		return err
	}
	log, logQueue := newLog(command.Stderr, s.LogFormat, level)
	defer logQueue.Close()
	config, err := s.serverConfig(log)
	if err != nil {
		return err
	}
	config.LogDropped = logQueue.Dropped
	listener, err := httpd.Listen(s.Addr)
	if err != nil {
		return err
	}
	defer listener.Close()
	closePlain := s.setUpDomain(&config, listener.Addr())
	defer closePlain()
	links := lan.LinksTo(listener.Addr(), s.SpeaksTLS(), s.BasePath, lan.Follow(lan.Read, time.Now))
	config.HTTP.LANURL = links.ForFriends

	if s.DatabaseURL == "" { // PostgreSQL is claimed by Open
		release, err := store.Claim(s.DataDir)
		if err != nil {
			return err
		}
		defer release()
	}
	clustered := len(s.NATSURL) > 0
	config.Store, err = store.Open(ctx, store.Config{Dir: s.DataDir, URL: s.DatabaseURL, Shared: clustered, Log: log})
	if err != nil {
		return err
	}
	defer config.Store.Close()
	token, tokenPlace, err := s.adminToken(ctx, config.Store)
	if err != nil {
		return err
	}
	config.HTTP.AdminToken = token

	if clustered {
		config.Cluster, err = s.joinCluster(ctx, config, links)
		if err != nil {
			return err
		}
		defer config.Cluster.Directory.Close()
	}
	server, err := app.New(config)
	if err != nil {
		return err
	}

	server.Started = func() {
		if s.started != nil {
			s.started(links.Local)
		}
		go printBanner(command.Stdout, links, config, server.Web.Gate, tokenPlace) // standard output may be stalled
		log.Info("serving", "version", version, "addr", listener.Addr().String(), "tickRate", s.TickRate, "database", config.Store.String())
		s.warnOfSetup(log, command, token, server.Web.Pages.Built())
	}
	if err := server.Serve(ctx, listener); err != nil {
		return err
	}
	log.Info("stopped")
	return nil
}

// adminToken returns the token, and where it is kept unless the operator chose it: in a data folder's file, or in PostgreSQL.
func (s *serveCommand) adminToken(ctx context.Context, db *store.Store) (token, place string, err error) {
	if s.DatabaseURL == "" || s.AdminToken != "" {
		return s.Token()
	}
	token, err = db.Secret(ctx, "admin token")
	if err != nil {
		return "", "", fmt.Errorf("reading the admin token: %w", err)
	}
	return token, "the database", nil
}

// warnOfSetup logs what does not stop the server, and is most likely a mistake.
func (s *serveCommand) warnOfSetup(log *slog.Logger, command *kong.Context, adminToken string, hasPages bool) {
	for _, stray := range config.StrayVariables(command) {
		log.Warn(stray)
	}
	for _, weak := range s.WeakSecrets(adminToken) {
		log.Warn(weak.Problem, "fix", weak.Fix)
	}
	if !hasPages {
		log.Warn("this binary was built without the game's pages", "fix", "run `make` and start bin/glimwick")
	}
}

func (s *serveCommand) serverConfig(log *slog.Logger) (c app.Config, err error) {
	if s.BackupEvery > 0 && s.DatabaseURL != "" { // not in Load, as copy may be given the settings of the folder's server
		return c, errors.New("backup-every copies only SQLite, and database-url is set: set backup-every to 0, and back PostgreSQL up with pg_dump")
	}
	rooms := room.DefaultOptions()
	rooms.IdleTimeout, rooms.RoundSeconds, rooms.Bots = s.IdleTimeout, s.RoundSeconds, s.Bots
	if s.WordList != "" {
		if rooms.Words, err = config.ReadWordList(s.WordList); err != nil {
			return c, fmt.Errorf("word list %w", err)
		}
		for _, warning := range rooms.Words.Warnings[:min(len(rooms.Words.Warnings), 10)] {
			log.Warn("word list: "+warning, "file", s.WordList)
		}
	}
	c = app.Config{
		Engine: engine.Config{
			Loop:   loop.Config{TickRate: s.TickRate, BroadcastEvery: s.BroadcastEvery},
			Rooms:  matchmaker.Config{Options: rooms},
			Limits: admission.Limits{MaxRooms: s.MaxRooms, MaxConnections: s.MaxConnections, MaxLoad: float64(s.MaxLoad) / 100},
		},
		Replays: replay.Config{
			Dir: replayFolder(s.DataDir), MaxAge: time.Duration(s.ReplayDays) * 24 * time.Hour, MaxBytes: int64(s.ReplayMB) << 20,
		},
		Backups:    backup.Config{Dir: s.DataDir, Every: s.BackupEvery, Keep: s.BackupKeep},
		Webhooks:   webhook.Config{URLs: s.WebhookURL, Secret: s.WebhookSecret},
		Socket:     transport.Config{LibraryOnly: s.Sockets == "library"},
		Log:        log,
		Bundle:     web.Bundle(),
		ScriptDir:  s.Scripts,
		MapUploads: gallery.Uploads(s.MapUploads),
		PagesDir:   s.Pages,
		HTTP: httpd.Config{
			Password: s.ServerPassword, ServerName: s.ServerName, BasePath: s.BasePath, PublicURL: s.PublicURL, Origins: s.AllowedOrigin,
		},
	}
	for _, proxy := range s.TrustedProxy {
		c.HTTP.TrustedProxies = append(c.HTTP.TrustedProxies, netip.MustParsePrefix(proxy))
	}
	if s.TLSCert != "" {
		c.Certificate, err = certificate.OpenFiles(s.TLSCert, s.TLSKey, log)
	}
	return c, err
}

func replayFolder(dataDir string) string { return filepath.Join(dataDir, store.ReplayFolder) }
