// Package released hands tests what the first release stored and sent, so that they can show that
// today's code still opens all of it. The release's own binary made everything in testdata but its
// inputs (glimwick.toml, words.txt and scripts), driven by the program in the folder record.
//
// The files stand for what users have on their disks. Never edit them or make them again: when a
// test fails on them, the code needs a migration.
package released

import (
	"database/sql"
	"embed"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	_ "glimwick/server/internal/store" // registers the SQLite driver
	"glimwick/server/internal/testkit/must"
)

const (
	// Commit is the release's.
	Commit = "42eb0e8"
	// RulesVersion is the game.RulesVersion of the release.
	RulesVersion = 1
	// SettingsFile is the name of the settings file in the folder that Install returns.
	SettingsFile = "glimwick.toml"
	// AdminToken is the one in the settings file.
	AdminToken = "token-of-the-fixtures"
)

// Answers maps files of testdata to the routes that the release answered with them, when Ada asked.
var Answers = map[string]string{
	"answers/export.json":      "api/profile/export",
	"answers/leaderboard.json": "api/leaderboard",
	"answers/bans.json":        "api/admin/bans",
	"answers/open.json":        "api/admin/reports",
	"answers/resolved.json":    "api/admin/reports?state=resolved",
	"answers/audit.json":       "api/admin/audit",
}

//go:embed testdata
var files embed.FS

// Manifest is what a test must know to use the fixtures, and what the release itself showed of them.
// Its byte slices are protocol messages as the release encoded them.
type Manifest struct {
	// StoppedAt is when the release stopped, leaving the data folder.
	StoppedAt time.Time
	// People are by name. Ada is the host of each room and has the exported profile. Bo plays. Cy is
	// muted, Dee watches, Eve is banned from the rooms, and Flo from the server.
	People map[string]Person
	// RecoveryCode recovers Ada's profile.
	RecoveryCode string
	// Dormant is a lobby that everybody has left after one round of teams. It has a password.
	Dormant Room
	// MidRound is a locked room, late in its second round, with the house rules clock and king-of-the-beacon.
	MidRound Room
	// Rounds are by what they show: teams (in the garden), pauses (in a maze) and scripts (in a clearing).
	Rounds map[string]Round
}

// Room is a saved room.
type Room struct {
	Code, Password string
	// Tokens resume seats, by the person's name.
	Tokens map[string]string
	// Shown is what Ada was sent on coming back alone, when the release had restarted on the data folder.
	Shown []byte
}

// Round is a finished round with a replay.
type Round struct {
	// Replay is its id.
	Replay string
	// Frames are about one a second of those that a player was sent, and Results the round's end.
	Frames, Results []byte
}

// Turn is a WebSocket message from a client, and those that the server sent from then until the next turn.
type Turn struct {
	Sent     []byte
	Received [][]byte
}

// File returns a file of testdata.
func File(t testing.TB, name string) []byte {
	t.Helper()
	data, err := files.ReadFile("testdata/" + name)
	must.Succeed(t, err)
	return data
}

// Read returns the manifest.
func Read(t testing.TB) (m Manifest) {
	t.Helper()
	must.Succeed(t, json.Unmarshal(File(t, "manifest.json"), &m))
	return m
}

// Conversation returns Ada's visit to the dormant lobby, after the release had restarted on the data folder.
func Conversation(t testing.TB) (turns []Turn) {
	t.Helper()
	must.Succeed(t, json.Unmarshal(File(t, "conversation.json"), &turns))
	return turns
}

// ReplayFile returns a replay of the data folder.
func ReplayFile(t testing.TB, id string) []byte {
	t.Helper()
	return File(t, "data/replays/"+id+".replay")
}

// moveTimes adds $1 milliseconds to each time in the release's schema. The starts of the leaderboards'
// days and weeks stay, since they must lie on midnights.
var moveTimes = []string{
	`UPDATE profiles SET created_at = created_at + $1, used_at = used_at + $1`,
	`UPDATE devices SET since = since + $1`,
	`UPDATE results SET played_at = played_at + $1`,
	`UPDATE standings SET reached_at = reached_at + $1`,
	`UPDATE bans SET created_at = created_at + $1, expires_at = CASE expires_at WHEN 0 THEN 0 ELSE expires_at + $1 END`,
	`UPDATE reports SET created_at = created_at + $1`,
	`UPDATE audit SET created_at = created_at + $1`,
	`UPDATE saved_rooms SET saved_at = saved_at + $1`,
}

// Install copies the settings file, the data folder and the rest into a temporary folder. Rooms, bans
// and profiles expire, so it moves the database's times forward, as if the release had stopped a
// moment ago, and returns by how many milliseconds.
func Install(t testing.TB) (dir string, movedMs int64) {
	t.Helper()
	dir, movedMs = t.TempDir(), time.Since(Read(t).StoppedAt).Milliseconds()
	testdata, err := fs.Sub(files, "testdata")
	must.Succeed(t, err)
	must.Succeed(t, os.CopyFS(dir, testdata))
	db, err := sql.Open("sqlite", filepath.Join(dir, "data", "glimwick.db"))
	must.Succeed(t, err)
	defer db.Close()
	for _, statement := range moveTimes {
		_, err := db.ExecContext(t.Context(), statement, movedMs)
		must.Succeed(t, err)
	}
	return dir, movedMs
}
