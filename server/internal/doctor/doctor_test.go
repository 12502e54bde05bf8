package doctor

import (
	"context"
	"crypto/sha256"
	"crypto/x509"
	"database/sql"
	"encoding/json"
	"errors"
	"maps"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/app"
	"glimwick/server/internal/config"
	"glimwick/server/internal/service/certificate"
	"glimwick/server/internal/store"
	"glimwick/server/internal/testkit/httpdtest"
	"glimwick/server/internal/testkit/must"
	"glimwick/server/internal/testkit/selfsigned"
)

func TestBeforeTheFirstStartNothingIsBrokenAndNothingIsMade(t *testing.T) {
	c := setUp(t)
	expect(t, c, "ok data folder: .* does not exist yet", "ok database: .* nothing yet", "warn backups: .*--backup-every", "ok port: .* is free", "skip address")
	if _, err := os.Stat(c.Settings.DataDir); err == nil {
		t.Error("the data folder was made")
	}
}

func contentsOf(dir string) map[string][32]byte {
	contents := map[string][32]byte{}
	for _, entry := range must.Get(os.ReadDir(dir)) {
		contents[entry.Name()] = sha256.Sum256(must.Get(os.ReadFile(filepath.Join(dir, entry.Name()))))
	}
	return contents
}

func TestADatabaseIsJudgedAndLeftAsItWas(t *testing.T) {
	original := t.TempDir()
	must.Succeed(t, must.Get(store.Open(t.Context(), store.Config{Dir: original})).Close())
	const older = `DELETE FROM goose_db_version WHERE version_id > 11`
	for name, test := range map[string]struct {
		change string
		// crashed are the endings of the files that a kill leaves beside the database.
		crashed []string
		want    string
	}{
		"current":        {change: `SELECT 1`, want: "ok database: .* is whole"},
		"older":          {change: older, want: "warn database: .* has format 11; the next start backs it up"},
		"newer":          {change: `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`, want: "FAIL database: .*from a newer Glimwick"},
		"a table gone":   {change: `DROP TABLE secrets`, want: "FAIL database: .*damaged.*glimwick restore"},
		"after a kill":   {older, []string{"-wal", "-shm"}, "warn database: .* has format 11"},
		"only its log":   {older, []string{"-wal"}, "warn database: .* has format 11"},
		"a broken index": {change: brokenIndex, want: "FAIL database: .*damaged.*missing from index"},
	} {
		t.Run(name, func(t *testing.T) {
			c := setUp(t)
			working := write(t, filepath.Join(t.TempDir(), store.FileName), string(must.Get(os.ReadFile(filepath.Join(original, store.FileName)))))
			db := must.Get(sql.Open("sqlite", working))
			defer db.Close()
			must.Get(db.Exec(test.change))
			if test.crashed == nil {
				must.Succeed(t, db.Close())
			}
			for _, ending := range append(test.crashed, "") {
				write(t, filepath.Join(c.Settings.DataDir, store.FileName+ending), string(must.Get(os.ReadFile(working+ending))))
			}
			before := contentsOf(c.Settings.DataDir)
			expect(t, c, test.want)
			if after := contentsOf(c.Settings.DataDir); !maps.Equal(before, after) {
				t.Errorf("the folder had %x, and now has %x", before, after)
			}
		})
	}
}

// brokenIndex leaves an index whose pages are sound and do not match its table.
const brokenIndex = `CREATE TABLE pairs (a, b); CREATE INDEX by_a ON pairs (a); INSERT INTO pairs VALUES (1, 2);
	PRAGMA writable_schema = on; UPDATE sqlite_schema SET sql = 'CREATE INDEX by_a ON pairs (b)' WHERE name = 'by_a'`

func TestEachBadFileIsReportedAndTheChecksGoOn(t *testing.T) {
	c := setUp(t)
	dir := c.Settings.DataDir
	write(t, filepath.Join(dir, store.FileName), strings.Repeat("no database ", 100))
	write(t, filepath.Join(dir, config.TokenFile), "two words")
	c.Settings.WordList, c.Settings.ServerPassword = filepath.Join(dir, "absent.txt"), "moth      "
	c.Settings.Scripts = filepath.Dir(write(t, filepath.Join(t.TempDir(), "rule.lua"), "\nthis is no Lua"))
	c.Settings.Pages = filepath.Dir(write(t, filepath.Join(t.TempDir(), "imprint.txt"), "Ada"))
	c.Strays = []string{"GLIMWICK_BOT is no setting"}
	c.Faults = []config.Fault{{Setting: "max-connections", Err: errors.New("too many")}}
	expect(t, c, "FAIL settings: too many", "warn settings: GLIMWICK_BOT", "warn settings: the server password is short",
		"FAIL word list: .*absent.txt", "FAIL scripts: rule.lua:2",
		"FAIL data folder: .*does not hold a token", "FAIL database: .*damaged", "warn pages: .*imprint.txt: only Markdown", "skip descriptors", "ok port")

	c = setUp(t)
	good := t.TempDir()
	c.Settings.WordList = write(t, filepath.Join(good, "words.txt"), "slug")
	c.Settings.Pages = filepath.Dir(write(t, filepath.Join(good, "pages", "imprint.md"), "# Imprint"))
	c.Settings.Scripts = t.TempDir()
	expect(t, c, "ok word list", "ok pages: .*: 1", "ok scripts: .*: 0")

	c = setUp(t)
	c.Settings.DataDir = filepath.Join(write(t, c.Settings.DataDir, "a file"), "below")
	expect(t, c, "FAIL data folder: .*data is not a folder", "skip database", "skip backups")
	if got := firstTempFolder("", c.Settings.DataDir); got[0].Level != Broken {
		t.Errorf("with no temporary folder: %v", got)
	}
}

func TestTheDiskMustHoldWhatIsToCome(t *testing.T) {
	c := setUp(t)
	c.Settings.ReplayMB = 1024
	for free, want := range map[uint64]string{1 << 20: "FAIL disk: only 1.0 MiB", 1 << 30: "warn disk: .*need 1.1 GiB", 2 << 30: "ok disk"} {
		c.FreeSpace = func(string) (uint64, bool) { return free, true }
		expect(t, c, want)
	}
}

func TestAScheduleThatHasStoppedIsBrokenOnlyWhileTheServerRuns(t *testing.T) {
	c, taken := setUp(t), time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)
	write(t, store.ScheduledBackupName(c.Settings.DataDir, taken), "")
	c.Now = func() time.Time { return taken.Add(10 * 24 * time.Hour) }
	expect(t, c, "warn backups: the newest is 10 days old, and none are scheduled", "warn database: .*though the folder has backups")
	c.Settings.BackupEvery = 24 * time.Hour
	expect(t, c, "ok backups")
	start(t, &c, app.Config{})
	expect(t, c, "FAIL backups: the newest is 10 days old, and one is due every 24 hours")
}

func TestTheAdvisedDescriptorsAreJustEnough(t *testing.T) {
	if got := judgeDescriptors(1024, "its", 10000); got.Level != Warning || !strings.Contains(got.Text, "lets in 784") || !strings.Contains(got.Fix, "to 11556") {
		t.Errorf("got %+v", got)
	}
	if judgeDescriptors(11556, "its", 10000).Level != OK || judgeDescriptors(11555, "its", 10000).Level != Warning {
		t.Error("the advised limit is not the least that is enough")
	}
}

func TestCertificateFilesAreCheckedForTheirPairDatesNameAndChain(t *testing.T) {
	own, file, other := selfsigned.New(), filepath.Join(t.TempDir(), "own.pem"), filepath.Join(t.TempDir(), "other.pem")
	must.Succeed(t, errors.Join(own.Write(file), selfsigned.New().Write(other)))
	for want, change := range map[string]func(*Config){
		"warn certificate: it expires in 23 hours": func(*Config) {},
		"ok certificate":                                       func(c *Config) { c.Now = func() time.Time { return time.Now().AddDate(0, -1, 0) } },
		"FAIL certificate: it expired":                         func(c *Config) { c.Now = func() time.Time { return time.Now().AddDate(0, 1, 0) } },
		"FAIL certificate: .*private key does not match":       func(c *Config) { c.Settings.TLSKey = other },
		"FAIL certificate: .*valid for localhost, not game":    func(c *Config) { c.Settings.PublicURL = "https://game.test:" + closedPort() + "/" },
		"warn certificate: this machine does not trust .*unkn": func(c *Config) { c.Roots = x509.NewCertPool() },
	} {
		c := setUp(t)
		c.Settings.TLSCert, c.Settings.TLSKey, c.Roots = file, file, own.Client().RootCAs
		change(&c)
		expect(t, c, want)
	}
}

func TestUnderADomainTheStoredCertificateAndTheLastFailureAreShown(t *testing.T) {
	c := setUp(t)
	c.Settings.Domain, c.Settings.ACMEDirectory = "game.test", "https://authority.test/directory"
	expect(t, c, "ok certificate: there is none for game.test yet")

	file := filepath.Join(t.TempDir(), "own.pem")
	must.Succeed(t, selfsigned.New().Write(file))
	files := httpdtest.OpenStore(t, store.Config{Dir: c.Settings.DataDir}).Certificates
	const folder = "certificates/authority.test-directory/game.test/"
	failure := must.Get(json.Marshal(certificate.Failure{Version: 1, Tries: 1, Cause: "a closed port", Fix: "open it"}))
	must.Succeed(t, files.Store(t.Context(), folder+"failure", failure))
	expect(t, c, "FAIL certificate: the last order failed .*a closed port.* -> open it")
	for _, name := range []string{"game.test.crt", "game.test.key"} {
		must.Succeed(t, files.Store(t.Context(), folder+name, must.Get(os.ReadFile(file))))
	}
	expect(t, c, "ok certificate: the one for game.test is valid until", "warn certificate: the last order failed")
}

func TestACheckThatHangsIsLeftBehind(t *testing.T) {
	c, release := setUp(t), make(chan struct{})
	defer close(release)
	c.Timeout, c.Settings.PublicURL = 50*time.Millisecond, "http://game.test/"
	c.Lookup = func(context.Context, string) ([]netip.Addr, error) {
		<-release
		return nil, nil
	}
	var last Finding
	Run(t.Context(), c, func(f Finding) { last = f })
	if last.Check != "address" || last.Level != Broken || !strings.Contains(last.Text, "did not end") {
		t.Errorf("the last finding is %+v", last)
	}
}
