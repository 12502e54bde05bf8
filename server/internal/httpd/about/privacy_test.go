package about

// These tests fail when the server comes to store something of which the privacy page says nothing.
// Tell of it in privacy_text.go, and then list it.

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

// impersonalTables hold nothing about a player.
var impersonalTables = []string{"room_owners", "secrets", "daily_gardens", "certificate_files", "certificate_locks"}

// storageKeys are what the pages keep in a browser, by the words of the page that cover them.
var storageKeys = map[string]string{
	"Your name, language":   "name language",
	"settings":              "muted volume.${name} bindings dimToggles vibration netGraph hints keptSettings",
	"knows this browser":    "device",
	"seat and last room":    "seat localPlayers lastPlayed reloaded",
	"the room’s chat":       "chat",
	"whom you ignore":       "ignoredPeople",
	"map drafts":            "mapDraft.1 earlierMapDrafts.1",
	"rooms and tournaments": "hostKeys tournaments",
}

// matches returns a pattern's first group from each file below a folder of the project, tests apart, sorted and once each.
func matches(t *testing.T, folder, pattern string) (found []string) {
	t.Helper()
	project, wanted := os.DirFS("../../../.."), regexp.MustCompile(pattern)
	err := fs.WalkDir(project, folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.Contains(path, "test.") || strings.Contains(path, "/admin/") {
			return err
		}
		source, err := fs.ReadFile(project, path)
		for _, match := range wanted.FindAllSubmatch(source, -1) {
			found = append(found, string(match[1]))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func expectSame(t *testing.T, kind string, found, told []string) {
	t.Helper()
	for _, name := range found {
		if !slices.Contains(told, name) {
			t.Errorf("the privacy page does not account for the %s %s", kind, name)
		}
	}
	for _, name := range told {
		if !slices.Contains(found, name) {
			t.Errorf("there is no %s %s any more", kind, name)
		}
	}
}

func TestThePrivacyPageAccountsForEveryTable(t *testing.T) {
	told := slices.Clone(impersonalTables)
	for _, section := range (Facts{}).sections() {
		for _, item := range section.Items {
			told = append(told, item.tables...)
		}
	}
	expectSame(t, "table", matches(t, "server/internal/store/migrations", `(?i)CREATE TABLE (?:IF NOT EXISTS )?(\w+)`), told)
}

func TestThePrivacyPageAccountsForAllThatAPlayersBrowserKeeps(t *testing.T) {
	items := Facts{Private: true}.inTheBrowser()
	var told []string
	for words, keys := range storageKeys {
		told = append(told, strings.Fields(keys)...)
		if !strings.Contains(items[len(items)-1].Holds[0].String(), words) {
			t.Errorf("the page no longer says %q", words)
		}
	}
	expectSame(t, "storage key", matches(t, "web/src", "\\bstored(?:<[^(]*>)?\\(\\s*['`]([^'`]+)"), told)
	expectSame(t, "cookie", matches(t, "server/internal/httpd", `\.SetCookie\(c, (\w+)`), []string{"ProfileCookie", "AccessCookie"})
}

func TestTheLifeOfBackupsIsRoundedUpAndDoesNotOverflow(t *testing.T) {
	for facts, want := range map[Facts]int{
		{BackupEvery: time.Minute, BackupKeep: 7}:    1,
		{BackupEvery: 8 * time.Hour, BackupKeep: 3}:  1,
		{BackupEvery: 8 * time.Hour, BackupKeep: 4}:  2,
		{BackupEvery: 365 * day, BackupKeep: 10_000}: 3_650_000,
	} {
		if got := facts.backupDays(); got != want {
			t.Errorf("%d backups, one every %v, last %d days, want %d", facts.BackupKeep, facts.BackupEvery, got, want)
		}
	}
}
