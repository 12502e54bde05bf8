// Package api is the routes that anybody may use: the pages, the socket, rooms, profiles, results and replays.
// Each topic is a file, with a small type that holds what its handlers need.
package api

import (
	"cmp"
	"context"
	"time"

	"glimwick/server/internal/engine/transport"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/service/cluster"
	"glimwick/server/internal/service/daily"
	"glimwick/server/internal/service/gallery"
	"glimwick/server/internal/service/moderation"
	"glimwick/server/internal/service/playtest"
	"glimwick/server/internal/service/progress"
	"glimwick/server/internal/service/replay"
	"glimwick/server/internal/service/script"
	"glimwick/server/internal/service/tournament"
	"glimwick/server/internal/store"
)

// Parts is what the routes work with.
type Parts struct {
	Rooms   cluster.Rooms
	Hub     *transport.Hub
	Store   *store.Store
	Replays *replay.Store
	Bans    *moderation.Bans
	Quota   *progress.Quota
	// ReloadBans has every node read the bans again.
	ReloadBans  func(context.Context)
	Scripts     *script.Library
	Playtests   *playtest.Queue
	Gallery     *gallery.Gallery
	Reports     *moderation.Reports
	Daily       daily.Gardens
	Tournaments *tournament.Service
	// SaveRooms returns once the checkpoints that are queued have been written.
	SaveRooms func(context.Context) error
	// LookupTimeout is how long a player waits for their level and look, before going in without: 250 ms.
	LookupTimeout time.Duration
}

// Mount adds the routes to a server.
func Mount(web *httpd.Server, parts Parts) {
	cookies := &cookies{web: web, profiles: parts.Store.Profiles, bans: parts.Bans, lookupTimeout: cmp.Or(parts.LookupTimeout, 250*time.Millisecond)}
	pages{web.Pages, parts.Rooms, cookies}.mount(web.Routes)
	health{parts.Rooms}.mount(web.Routes)
	address{web.Pages}.mount(web.Routes)
	access{web.Gate}.mount(web.Routes)
	sockets{web, parts.Rooms, parts.Hub, parts.Quota, cookies}.mount(web.Routes)
	rooms := rooms{web, parts.Rooms, parts.Bans, parts.Scripts}
	reserved := reservations{web, parts.Rooms, rooms, parts.Store.Reservations, parts.SaveRooms}
	reserved.mount(web.Routes)
	rooms.mount(web.Routes, reserved)
	mapViews{web, parts.Store, cookies}.mount(web.Routes)
	mapChanges{web.Limits, web.Peers, parts.Store.Maps, parts.Gallery, parts.Reports, cookies, parts.Scripts, rooms}.mount(web.Routes)
	dailyGarden{web, parts.Daily, parts.Store, parts.Replays, cookies, rooms}.mount(web.Routes)
	profiles{web.Limits, parts.Store.Profiles, cookies, parts.ReloadBans, web.Now}.mount(web.Routes)
	tournaments{web, parts.Tournaments, parts.Bans, cookies}.mount(web.Routes)
	translations{parts.Scripts}.mount(web.Routes)
	mapChecks{web.Limits}.mount(web.Routes)
	playtests{parts.Playtests, web.Limits}.mount(web.Routes)
	games{parts.Scripts}.mount(web.Routes)
	leaderboard{parts.Store, web.Now}.mount(web.Routes)
	newReplays(parts.Replays, web.Limits, web.Now).mount(web.Routes)
	sheets{parts.Store.Sheets, web.Pages, web.Limits}.mount(web.Routes)
	mountOpenAPI(web.Routes)
}
