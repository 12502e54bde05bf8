// Command generate writes the TypeScript types of the JSON API's replies, from the Go types that the routes send.
package main

import (
	"encoding/json"
	"log"
	"os"
	"reflect"
	"time"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/httpd/admin"
	"glimwick/server/internal/httpd/api"
	"glimwick/server/internal/scoresheet"
	"glimwick/server/internal/service/cluster/directory"
	"glimwick/server/internal/service/gallery"
	"glimwick/server/internal/service/metrics"
	"glimwick/server/internal/service/playtest"
	"glimwick/server/internal/service/script"
	"glimwick/server/internal/service/tournament"
	"glimwick/server/internal/service/webhook"
	"glimwick/server/internal/store"
	"glimwick/shared/protocol"
)

// output is relative to the project's root, which is four folders above this one.
const root, output = "../../../../", "web/src/pages/api.gen.ts"

const partImport = "import type { Part } from '../../../shared/protocol/protocol.ts';"

//go:generate go run .

// named are the types that get a name. Any other is written out where it is used.
var named = []namedType{
	name[room.Summary]("Summary"),
	name[playtest.Report]("Playtest"),
	name[playtest.Finding]("Finding"),
	name[api.MapCheck]("MapCheck"),
	name[api.BadMap]("BadMap"),
	name[api.MapFault]("MapFault"),
	name[api.Profile]("Profile"),
	name[store.Result]("Result"),
	name[api.Game]("Game"),
	name[api.Address]("Address"),
	name[api.Leaderboard]("Board"),
	name[api.Standing]("Entry"),
	name[gallery.Info]("MapInfo"),
	name[api.RoomCreated]("RoomCreated"),
	name[store.Reservation]("Reservation"),
	name[api.Daily]("Daily"),
	name[api.DailyEntry]("DailyEntry"),
	name[scoresheet.Sheet]("Sheet"),
	name[scoresheet.Standing]("SheetLine"),
	name[scoresheet.Column]("SheetColumn"),
	name[scoresheet.Label]("Label"),
	name[tournament.View]("Tournament"),
	name[tournament.Settings]("TournamentSettings"),
	name[tournament.HeatView]("Heat"),
	name[api.NewTournament]("NewTournament"),
	name[api.CheckedIn]("CheckedIn"),

	name[admin.SessionState]("SessionState"),
	name[admin.PlacedRoom]("Listing"),
	name[room.Details]("Details"),
	name[room.PlayerDetails]("Member"),
	name[admin.SavedMap]("SavedMap"),
	name[store.DailyScore]("DailyScore"),
	name[store.Ban]("Ban"),
	name[admin.AddedBan]("AddedBan"),
	name[admin.LiftedBan]("LiftedBan"),
	name[store.Report]("Report"),
	name[store.AuditEntry]("AuditEntry"),
	name[store.Standing]("Standing"),
	name[script.Status]("Script"),
	name[scriptapi.Failure]("Failure"),
	name[webhook.Status]("Webhook"),
	name[store.Delivery]("Delivery"),

	name[admin.NodeList]("Cluster"),
	name[directory.Node]("Node"),
	name[metrics.Health]("Health"),
	name[metrics.Sums]("Sums"),
	name[metrics.History]("History"),
	name[metrics.Sample]("Sample"),
	name[metrics.Verdict]("Verdict"),
	name[metrics.Parts]("Parts"),
}

// special are the types whose JSON does not follow from their kind.
var special = map[reflect.Type]string{
	reflect.TypeFor[time.Time]():             "string",
	reflect.TypeFor[[]byte]():                "string", // base64
	reflect.TypeFor[gallery.Kind]():          union(gallery.Kinds),
	reflect.TypeFor[metrics.Level]():         union(metrics.Levels),
	reflect.TypeFor[scoresheet.Kind]():       union(scoresheet.Kinds),
	reflect.TypeFor[protocol.Part]():         "Part",
	reflect.TypeFor[playtest.Topic]():        union(playtest.Topics),
	reflect.TypeFor[store.TournamentPhase](): union(store.TournamentPhases),
	reflect.TypeFor[tournament.HeatState]():  union(tournament.HeatStates),
	// The API's one raw message is the health in a node's lease, which the directory does not look into.
	reflect.TypeFor[json.RawMessage](): "Health",
}

func main() {
	if err := os.WriteFile(root+output, []byte(declare(named, partImport)), 0o644); err != nil {
		log.Fatal(err)
	}
}
