// Package app builds a whole game server from its parts, starts them and stops them. It is the only package
// that knows them all, and the only one that asks whether the server is alone or a node of a cluster.
package app

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"io/fs"
	"log/slog"
	"time"

	"glimwick/server/internal/engine"
	"glimwick/server/internal/engine/admission/machine"
	"glimwick/server/internal/engine/match"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/transport"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/httpd/about"
	"glimwick/server/internal/httpd/admin"
	"glimwick/server/internal/httpd/api"
	"glimwick/server/internal/httpd/refusal"
	"glimwick/server/internal/lease"
	"glimwick/server/internal/service/backup"
	"glimwick/server/internal/service/certificate"
	"glimwick/server/internal/service/checkpoint"
	"glimwick/server/internal/service/daily"
	"glimwick/server/internal/service/gallery"
	"glimwick/server/internal/service/metrics"
	"glimwick/server/internal/service/moderation"
	"glimwick/server/internal/service/playtest"
	"glimwick/server/internal/service/progress"
	"glimwick/server/internal/service/replay"
	"glimwick/server/internal/service/script"
	"glimwick/server/internal/service/tournament"
	"glimwick/server/internal/service/webhook"
	"glimwick/server/internal/store"
)

// Config sets up an App. Every field but Store may be left zero.
type Config struct {
	// Store is the open database. Its opener closes it, after Serve has returned.
	Store *store.Store
	// These are passed on, once New has filled in their logs and what joins them to the rest.
	Engine engine.Config
	HTTP   httpd.Config
	Socket transport.Config
	// Certificate, if set, makes Serve speak https.
	Certificate *certificate.Files
	// Domain, if set, does so too: the App gets its own certificate, and serves the plain port.
	Domain *certificate.Config
	// Replays records no round unless it has MaxBytes. Those that exist can be watched either way.
	Replays replay.Config
	// Backups makes none unless it has Every.
	Backups backup.Config
	// Webhooks sends none unless it has URLs.
	Webhooks webhook.Config
	// Bundle is the built pages. With none, each page says to run make.
	Bundle fs.FS
	// ScriptDir is the folder of the operator's house rules. With none there are only the built-in ones.
	ScriptDir string
	// PagesDir is the folder of the operator's Markdown pages, if any.
	PagesDir string
	// MapUploads says what becomes of the maps that people save.
	MapUploads gallery.Uploads
	// Cluster is nil for a lone server.
	Cluster *Cluster
	// LookupTimeout is that of api.Parts.
	LookupTimeout time.Duration
	Log           *slog.Logger
	// LogDropped returns how many lines the log has lost.
	LogDropped func() int64
	// Now is the clock of rate limits, caches and bans, which tests replace. The loop has its own.
	Now func() time.Time
}

// App is one whole game server. Its exported parts are safe from any goroutine.
type App struct {
	Engine *engine.Engine
	Hub    *transport.Hub
	Store  *store.Store
	Web    *httpd.Server
	// Started may be set before Serve, which calls it once the start cannot fail any more. It must not block.
	Started func()

	log         *slog.Logger
	handshakes  *transport.Handshakes
	playtests   *playtest.Queue
	https       https
	checkpoints *checkpoint.Writer
	replays     *replay.Store
	backups     *backup.Schedule
	scripts     *script.Library
	gallery     *gallery.Gallery
	bans        *moderation.Bans
	reports     *moderation.Reports
	audit       *moderation.Audit
	quota       *progress.Quota
	progress    *progress.Service
	webhooks    *webhook.Service
	recorder    *metrics.Recorder
	nodes       *admin.Nodes
	role        role
	tournaments *tournament.Service
}

// New builds a server. Nothing runs until Serve.
func New(config Config) (*App, error) {
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	if config.Bundle == nil {
		config.Bundle = embed.FS{}
	}
	if config.Now == nil {
		config.Now = time.Now
	}
	site, err := httpd.ReadSite(config.Bundle, config.HTTP.ServerName)
	if err != nil {
		return nil, fmt.Errorf("reading the web bundle: %w", err)
	}
	a := &App{Store: config.Store, log: config.Log}
	config.Socket.Log, config.Socket.Origins = a.log, config.HTTP.AllowedOrigins()
	a.Hub = transport.NewHub(config.Socket)
	a.handshakes = transport.NewHandshakes(func() { a.Engine.Loop.AwaitTickEnd() })
	a.playtests = playtest.NewQueue(func() { a.Engine.Loop.AwaitTickEnd() })
	a.https = newHTTPS(config)
	config.HTTP.PeerName = a.https.domain // every node serves the domain's certificate

	events := new(room.Events)
	if err := a.buildRoomServices(config, events); err != nil {
		return nil, err
	}
	engineConfig := a.engineConfig(config, events)
	a.Engine = engine.New(engineConfig)
	a.progress = progress.New(a.Store, a.Engine.Rooms, events, a.quota, a.log)
	a.audit = moderation.NewAudit(a.Store, a.log, config.Now)
	config.Webhooks.PublicURL, config.Webhooks.Log, config.Webhooks.Now = config.HTTP.PublicURL, a.log, config.Now
	if a.webhooks, err = webhook.New(a.Store, config.Webhooks); err != nil {
		return nil, err
	}

	a.role = a.chooseRole(config, site)
	a.tournaments = tournament.New(tournament.Config{
		Store: a.Store, Local: a.Engine.Rooms, Cluster: a.role, Rooms: engineConfig.Rooms.Options, Log: a.log, Now: config.Now,
	})
	config.Backups.Log, config.Backups.Now = a.log, config.Now
	a.backups = backup.New(config.Backups)
	a.recorder = metrics.NewRecorder(metrics.Sources{
		Engine: a.Engine, Hub: a.Hub, Store: a.Store, Cluster: a.role.Stats, Webhooks: a.webhooks, Backups: a.backups, Certificate: a.https.stats,
		Checkpoints: &a.checkpoints.Outage, Replays: &a.replays.Outage, ReplayStore: a.replays, Log: a.log, LogDropped: config.LogDropped,
	}, time.Now())
	return a, a.buildWeb(config, site)
}

// buildRoomServices makes the services that rooms call or ask inside a tick.
func (a *App) buildRoomServices(config Config, events *room.Events) (err error) {
	a.checkpoints = checkpoint.NewWriter(a.Store, a.log)
	a.Store.Results.BeforeFinished = a.checkpoints.FlushEndings
	config.Replays.Store, config.Replays.Log, config.Replays.Now = a.Store, a.log, config.Now
	a.replays = replay.NewStore(config.Replays)
	a.scripts, err = script.Open(script.Config{Dir: config.ScriptDir, Log: a.log})
	if err != nil {
		return err
	}
	a.bans, err = moderation.LoadBans(context.Background(), a.Store, config.Now)
	if err != nil {
		return fmt.Errorf("reading the bans: %w", err)
	}
	a.reports, err = moderation.LoadReports(context.Background(), a.Store, events, a.log, config.Now)
	if err != nil {
		return fmt.Errorf("reading the reports: %w", err)
	}
	a.gallery = gallery.New(a.Store.Maps, config.Engine.Rooms.Options.Words, config.MapUploads)
	a.quota = progress.NewQuota(config.Now)
	return nil
}

func (a *App) engineConfig(config Config, events *room.Events) engine.Config {
	c := config.Engine
	c.Loop.Log, c.Loop.Flush = a.log, a.Hub.Flush
	c.Limits.Descriptors, c.Limits.CPU = config.HTTP.MaxMembers(), a.playCPU
	// In a cluster, a dormant lobby may wake on any node.
	c.Rooms.Log, c.Rooms.Checkpoints, c.Rooms.ForgetDormant = a.log, a.checkpoints, config.Cluster != nil
	c.Rooms.Now = config.Now

	rooms := &c.Rooms.Options
	rooms.Events, rooms.Barred, rooms.Rulebook = events, a.bans.Check, a.scripts
	rooms.MayReport, rooms.MayRecord = a.reports.Allow, a.quota.AllowReplay
	rooms.Maps, rooms.NoDraftReplays = a.gallery, !a.gallery.IsOpen()
	rooms.SaveEnding = a.checkpoints.SaveEnding
	if config.Replays.MaxBytes > 0 {
		rooms.Record = func(round string, held lease.Lease, address string) match.Recorder {
			a.replays.Charge(round, address)
			return a.replays.Record(round, held.Code, held.Revision)
		}
	}
	return c
}

// playCPU is the processor time that admission counts. Handshakes and playtests are left out: they use only what ticks leave,
// and a rush of them would make those who are playing seem costly, and so turn people away from a server with space.
func (a *App) playCPU() time.Duration {
	return machine.CPUTime() - a.handshakes.Spent() - a.playtests.Spent()
}

func (a *App) buildWeb(config Config, site *httpd.Site) (err error) {
	secret := a.role.secret()
	var passwordSecret string
	if config.HTTP.Password != "" {
		if passwordSecret, err = a.Store.Secret(context.Background(), "server password"); err != nil {
			return fmt.Errorf("reading the secret of a private server: %w", err)
		}
	}
	aboutPages, err := about.Open(config.PagesDir, a.privacyFacts(config), a.log, config.Now)
	if err != nil {
		return err
	}
	a.Web, err = httpd.New(config.HTTP, httpd.Parts{
		Site: site, Rooms: a.role, Hub: a.Hub, Admission: a.Engine.Admission, Secret: secret, Log: a.log, Now: config.Now,
		PasswordSecret: passwordSecret, Footer: aboutPages.Footer,
	})
	if err != nil {
		return err
	}
	a.nodes = admin.Mount(a.Web, admin.Parts{
		Engine: a.Engine, Rooms: a.role, Hub: a.Hub, Store: a.Store, Recorder: a.recorder, Scripts: a.scripts, Bans: a.bans,
		Operator: moderation.Operator{Rooms: a.Engine.Rooms, Log: a.log, Goodbye: refusal.Goodbye},
		Reports:  a.reports, Audit: a.audit, Webhooks: a.webhooks,
	})
	api.Mount(a.Web, api.Parts{
		Rooms: a.role, Hub: a.Hub, Store: a.Store, Replays: a.replays, Bans: a.bans, Quota: a.quota, ReloadBans: a.nodes.ReloadBans,
		Playtests: a.playtests,
		Scripts:   a.scripts, LookupTimeout: config.LookupTimeout,
		Gallery: a.gallery, Reports: a.reports, SaveRooms: a.checkpoints.Flush,
		Daily:       daily.Gardens{Store: a.Store.Daily, Now: config.Now, Seconds: cmp.Or(config.Engine.Rooms.Options.RoundSeconds, room.DefaultOptions().RoundSeconds)},
		Tournaments: a.tournaments,
	})
	a.role.mount(a.Web, a.nodes)
	aboutPages.Mount(a.Web)
	return nil
}

// Headroom is the free share of the server's tightest limit, from 1 when it is idle to 0 when it is full.
func (a *App) Headroom() float64 {
	return min(a.Engine.Admission.Headroom(), a.Web.Descriptors.Headroom())
}
