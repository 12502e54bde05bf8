//go:build infra

package doctor

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/store"
	"glimwick/server/internal/testkit/httpdtest"
	"glimwick/server/internal/testkit/must"
	"glimwick/server/internal/testkit/testbed"
)

func TestPostgreSQLIsLookedAtAndNeitherMigratedNorClaimed(t *testing.T) {
	postgres := must.Get(testbed.StartPostgres(t.Context()))
	t.Cleanup(func() { postgres.Close() })
	c := setUp(t)
	c.Settings.DatabaseURL = postgres.URL
	expect(t, c, "ok database: postgres://.* nothing yet", "skip backups")
	if tables := must.Get(postgres.Number(t.Context(), `SELECT count(*) FROM pg_tables WHERE schemaname = 'public'`)); tables != 0 {
		t.Errorf("it made %d tables", tables)
	}
	must.Succeed(t, must.Get(store.Open(t.Context(), store.Config{URL: postgres.URL})).Close())
	c.Settings.BackupEvery, c.Settings.Domain = time.Hour, "game.test"
	expect(t, c, "(ok|warn) database", "FAIL backups: .*pg_dump", "ok certificate: there is none")
	c.Settings.BackupEvery, c.Settings.Domain = 0, ""
	httpdtest.OpenStore(t, store.Config{URL: postgres.URL})
	expect(t, c, "warn database: a Glimwick server is using")
	c.Settings.DatabaseURL = must.Get(postgres.NewDatabase(t.Context(), "ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0"))
	expect(t, c, "FAIL database: .*encoding is LATIN1")

	wrong := must.Get(url.Parse(postgres.URL))
	wrong.User = url.UserPassword(wrong.User.Username(), "not-to-be-shown")
	for _, host := range []string{wrong.Host, "127.0.0.1:" + closedPort()} {
		wrong.Host = host
		c.Settings.DatabaseURL = wrong.String()
		if report := expect(t, c, "FAIL database: (?s:.*)check that PostgreSQL is running"); strings.Contains(report, "not-to-be") {
			t.Errorf("the password is in:\n%s", report)
		}
	}
}

func TestNATSMustAnswer(t *testing.T) {
	servers := must.Get(testbed.StartNATS(t.Context()))
	t.Cleanup(func() { servers.Close() })
	c := setUp(t)
	c.Settings.NATSURL = strings.Split(servers.URL, ",")
	expect(t, c, "ok NATS: version 2")
	c.Settings.NATSURL = []string{"nats://user:not-to-be-shown@127.0.0.1:" + closedPort()}
	if report := expect(t, c, "FAIL NATS: .*check --nats-url"); strings.Contains(report, "not-to-be") {
		t.Errorf("the password is in:\n%s", report)
	}
}

func TestRootIsToldWhatTheServersUserCannotUse(t *testing.T) {
	if os.Getuid() != 0 {
		t.Fatal("this test needs root, to have files of two users")
	}
	const nobody = 65534
	c := setUp(t)
	dir := c.Settings.DataDir
	write(t, filepath.Join(dir, "notes.txt"), "root's own")
	must.Succeed(t, os.Chown(dir, nobody, nobody))
	expect(t, c, "ok data folder")
	write(t, filepath.Join(dir, store.BackupFolder, "old.db"), "")
	c.Settings.WordList = write(t, filepath.Join(t.TempDir(), "words.txt"), "slug")
	expect(t, c, "FAIL data folder: .*backups, with 1 more, belongs to root.*chown -R 65534", "warn word list: .*keeps that user from reading")
}
