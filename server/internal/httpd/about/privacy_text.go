package about

// This file says what the server stores about a player. Every figure is a setting, or the constant that enforces it.

import (
	"math"
	"time"

	"glimwick/server/internal/httpd"
	"glimwick/server/internal/httpd/api"
	"glimwick/server/internal/service/gallery"
	"glimwick/server/internal/store"
	"glimwick/server/internal/text"
)

const day = 24 * time.Hour

// inDays rounds up, so that nothing is kept for longer than is said.
func inDays(d time.Duration) int { return int((d + day - 1) / day) }

// backupDays is how long a scheduled backup is kept, which may be more than a time.Duration holds.
func (f Facts) backupDays() int {
	return int(math.Ceil(f.BackupEvery.Seconds() * float64(f.BackupKeep) / day.Seconds()))
}

func keptFor(life time.Duration) text.Message {
	return text.Msg("Kept for up to {days, plural, one {# day} other {# days}}.", "days", inDays(life))
}

func keptAfterUse(life time.Duration) text.Message {
	return text.Msg("Kept for {days, plural, one {# day} other {# days}} after its last use.", "days", inDays(life))
}

func (f Facts) sections() []section {
	return []section{
		{Title: text.Msg("What this server stores about you"), Says: f.overview()},
		{Title: text.Msg("In your browser"), Items: f.inTheBrowser()},
		{Title: text.Msg("When you play"), Items: f.fromPlaying()},
		{Title: text.Msg("For keeping order"), Items: f.forModeration()},
		{Title: text.Msg("Copies elsewhere"), Items: f.copies()},
		{Title: text.Msg("Export and deletion"), LinksProfile: true, Says: say(
			text.Msg("On your profile page, “Export” downloads your profile with its rounds, maps, daily scores, tournaments and the reports that you made."),
			text.Msg("It also has the bans on your profile and the reports about it, without who made them. An open report is left out for up to {days, plural, one {# day} other {# days}}.",
				"days", inDays(store.Retention.ReportSecrecy)),
			text.Msg("“Delete profile” removes the profile, its rounds, maps and places on the boards at once, and takes your name out of results, tournaments and the reports that you made."),
			text.Msg("Deleting does not reach replays, a room that is still open or saved, a ban, an open report about you, your IP address in an open report that you made, results that you played with no profile, the logs, or copies elsewhere. For those, ask the operator."),
		)},
	}
}

func (f Facts) overview() []text.Message {
	return say(
		text.Msg("You need no account, and the game never asks for your email address or your real name. Its pages have no advertising or analytics, and load nothing from other sites."),
		text.Msg("This page is made from the server’s present settings. It cannot know what the operator runs around the game, such as a proxy with a log of its own."),
	)
}

func (f Facts) inTheBrowser() []item {
	items := []item{{
		Title: text.Msg("The cookie {name}", "name", api.ProfileCookie),
		Holds: say(text.Msg("A random secret by which the server finds your profile. A link to a room that keeps no profiles does not set it.")),
		Kept:  say(keptAfterUse(api.ProfileCookieLife)),
	}}
	if f.Private {
		items = append(items, item{
			Title: text.Msg("The cookie {name}", "name", httpd.AccessCookie),
			Holds: say(text.Msg("It says that this browser gave the server’s password or came by an invite. It is the same for everybody, so it does not identify you.")),
			Kept:  say(keptAfterUse(httpd.AccessCookieLife)),
		})
	}
	return append(items, item{
		Title: text.Msg("The browser’s storage"),
		Holds: say(text.Msg("Your name, language and settings, a random secret by which a room knows this browser, your seat and last room, the room’s chat, whom you ignore, your map drafts, and your keys to rooms and tournaments.")),
		Kept:  say(text.Msg("The seat and the chat go when you close the tab. The rest stays until you clear this site’s data.")),
	})
}

func (f Facts) fromPlaying() []item {
	return []item{{
		Title: text.Msg("Your profile"),
		Holds: say(
			text.Msg("The name that you last played under, your level, look, rating and statistics, each round’s time and result, and hashes of your cookies and your recovery code."),
			text.Msg("The leaderboards show your name and scores from the rooms that Play opens. A host can turn profiles off for a room."),
		),
		Kept: say(
			keptAfterUse(store.Retention.RecoverableProfile),
			text.Msg("With no recovery code, that is {days, plural, one {# day} other {# days}}.", "days", inDays(store.Retention.GuestProfile)),
			text.Msg("With no finished round, it is {days, plural, one {# day} other {# days}}.", "days", inDays(store.Retention.UnplayedProfile)),
			text.Msg("A profile stays for as long as one of its maps does."),
			text.Msg("After you delete it or sign out, the cookie’s hash stays for {days, plural, one {# day} other {# days}}.", "days", inDays(store.Retention.RevokedKey)),
		),
		tables: []string{"profiles", "devices", "results", "standings"},
	}, {
		Title: text.Msg("Rooms"),
		Holds: say(
			text.Msg("So that a game outlasts a restart, each room is saved with its title, its players’ names, IP addresses and scores, and its mutes and bans."),
			text.Msg("Chat is not saved, unless somebody reports you. The operator can see who is in a room, with their IP addresses, and can watch it."),
		),
		Kept: say(
			text.Msg("Kept for up to {days, plural, one {# day} other {# days}} after the room was last open, or until its reservation ends.", "days", inDays(store.Retention.SavedRoom)),
			text.Msg("A room that could not be restored is kept for {days, plural, one {# day} other {# days}} more.", "days", inDays(store.Retention.RoomSetAside)),
		),
		tables: []string{"saved_rooms", "rooms_set_aside", "reservations"},
	}, {
		Title:  text.Msg("Results"),
		Holds:  say(text.Msg("The names, places and scores of each round, cup and tournament. Anybody who has the link can see them.")),
		Kept:   say(keptFor(store.Retention.Sheet)),
		tables: []string{"sheets", "sheet_names"},
	}, f.replays(), {
		Title: text.Msg("Tournaments"),
		Holds: say(text.Msg("The name that you checked in under, your profile’s id, your seed and how you did.")),
		Kept: say(
			keptAfterUse(store.Retention.Sheet),
			text.Msg("If it never starts, that is {days, plural, one {# day} other {# days}}.", "days", inDays(store.Retention.CheckIn)),
		),
		tables: []string{"tournaments", "tournament_entrants"},
	}, {
		Title:  text.Msg("Daily garden"),
		Holds:  say(text.Msg("Your name and best score of each day, which that day’s board shows.")),
		Kept:   say(keptFor(store.Retention.DailyScore)),
		tables: []string{"daily_scores"},
	}, f.maps(), {
		Title: text.Msg("Your network"),
		Holds: say(text.Msg("To share its space fairly, the server notes a short hash of the network with results, maps, tournaments and reservations. Many networks have the same hash. To limit requests, it counts them by IP address in its memory.")),
		Kept:  say(text.Msg("The hash goes with what it was noted for. The counts go when the server stops, or sooner.")),
	}}
}

func (f Facts) replays() item {
	holds := text.Msg("Each round is recorded, with the players’ names and moves and without the chat. Anybody who has the link can watch it.")
	if !f.RecordsReplays {
		holds = text.Msg("This server records no replays. Any from earlier have the players’ names and moves.")
	}
	return item{Title: text.Msg("Replays"), Holds: say(holds), Kept: say(keptFor(f.ReplayLife)), tables: []string{"replays", "replay_pieces"}}
}

func (f Facts) maps() item {
	holds := say(text.Msg("A map that you save is stored with its name, its author’s name and your profile’s id. Anybody who has the link can open it, and the gallery lists it if you publish it."))
	switch f.MapUploads {
	case gallery.Approval:
		holds = append(holds, text.Msg("The operator looks at each map first."))
	case gallery.Off:
		holds = say(text.Msg("This server takes no new maps. Any from earlier have their authors’ names."))
	}
	holds = append(holds, text.Msg("A saved map also notes which profiles have played on it."))
	return item{Title: text.Msg("Maps"), Holds: holds, Kept: say(keptAfterUse(store.Retention.Map)), tables: []string{"maps", "map_players"}}
}

func (f Facts) forModeration() []item {
	logged := say(text.Msg("Each report with its names, reason and chat, the operator’s actions, and the IP addresses of those who reach a limit or give a wrong server password or admin token."))
	if f.LogsRequests {
		logged = append(logged, text.Msg("This server also logs every request, with its IP address."))
	}
	return []item{{
		Title:  text.Msg("Reports"),
		Holds:  say(text.Msg("When one player reports another or a map: the reason, the names, profile ids and IP addresses of both, and the last lines that the reported player wrote in the open chat.")),
		Kept:   say(keptFor(store.Retention.Report)),
		tables: []string{"reports"},
	}, {
		Title:  text.Msg("Bans"),
		Holds:  say(text.Msg("If the operator bans you: your name, the reason, and your IP address or your profile’s id and the hashes of its cookies, or all of these.")),
		Kept:   say(text.Msg("Kept until the ban ends or is lifted.")),
		tables: []string{"bans", "banned_keys"},
	}, {
		Title:  text.Msg("The operator’s actions"),
		Holds:  say(text.Msg("A record of what the operator did, such as a kick or a ban. It can have your name and IP address.")),
		Kept:   say(text.Msg("There is no time limit. The newest {count, plural, one {# entry is} other {# entries are}} kept.", "count", store.Retention.AuditEntries)),
		tables: []string{"audit"},
	}, {
		Title: text.Msg("The server’s log"),
		Holds: logged,
		Kept:  say(text.Msg("The operator decides how long this is kept.")),
	}}
}

func (f Facts) copies() []item {
	byOperator := text.Msg("The operator decides how long this is kept.")
	backups := item{
		Title: text.Msg("Backups"),
		Holds: say(text.Msg("The database is a file on the server. It is copied before an upgrade changes it, and whenever the operator chooses. A copy has all of the above but replays and the server’s log.")),
		Kept:  say(byOperator),
	}
	switch {
	case f.PostgreSQL:
		backups.Holds = say(text.Msg("All of the above but the server’s log is in a PostgreSQL database, which the operator or their provider may back up."))
	case f.BackupEvery > 0:
		backups.Kept = say(
			text.Msg("The server also makes copies on a schedule, and replaces each within {days, plural, one {# day} other {# days}} of running.", "days", f.backupDays()),
			text.Msg("The operator decides how long the others are kept."),
		)
	}
	webhooks := item{
		Title:  text.Msg("Other services"),
		Holds:  say(text.Msg("This server sends nothing about you to other services.")),
		tables: []string{"deliveries"},
	}
	if f.Webhooks {
		webhooks.Holds = say(text.Msg("This server can send results and reports to services that the operator chose, such as a chat. They have names, scores and reasons, and no IP addresses or chat."))
		webhooks.Kept = say(text.Msg("Those services decide how long they keep them."))
	}
	return []item{backups, webhooks}
}
