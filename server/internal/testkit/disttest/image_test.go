//go:build infra && linux

package disttest

import (
	"crypto/x509"
	"database/sql"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"testing"

	"glimwick/server/internal/testkit/authority"
	"glimwick/server/internal/testkit/client"
	"glimwick/server/internal/testkit/must"
	"glimwick/server/internal/testkit/released"
)

var plainHTTP = client.Server{URL: "http://127.0.0.1:8080"}

// container is an unpacked image, and the process that a runtime would start in it.
type container struct {
	root
	Process struct {
		User      struct{ UID, GID uint32 }
		Args, Env []string
		Cwd       string
	}
}

// unpack has skopeo read the archive in one of its two formats, and umoci make a runtime's bundle of it.
func unpack(t *testing.T, source string) (c container) {
	image, bundle := filepath.Join(t.TempDir(), "image")+":copy", filepath.Join(t.TempDir(), "bundle")
	run(t, "skopeo", "copy", source, "oci:"+image)
	run(t, "umoci", "unpack", "--image", image, bundle)
	must.Succeed(t, json.Unmarshal([]byte(read(t, bundle, "config.json")), &c))
	c.root = newRoot(t, filepath.Join(bundle, "rootfs"))
	return c
}

func (c container) serve(variables ...string) *exec.Cmd {
	command := c.command(c.Process.Args...)
	command.Dir, command.Env = c.Process.Cwd, slices.Concat(c.Process.Env, []string{"GLIMWICK_MAX_LOAD=0"}, variables)
	command.SysProcAttr.Credential = &syscall.Credential{Uid: c.Process.User.UID, Gid: c.Process.User.GID}
	return command
}

// fillVolume puts the release's data in /data, with so many more reports that the migration which indexes them sorts on disk.
func (c container) fillVolume() {
	dir, _ := released.Install(c.t)
	must.Succeed(c.t, os.CopyFS(c.path("/data"), os.DirFS(filepath.Join(dir, "data"))))
	db, err := sql.Open("sqlite", c.path("/data/glimwick.db"))
	must.Succeed(c.t, err)
	_, err = db.Exec(`WITH RECURSIVE n(i) AS (SELECT 1000 UNION ALL SELECT i + 1 FROM n WHERE i < 21000)
		INSERT INTO reports SELECT i, 1, '', '', '', printf('%0400d', i * 7919 % 20011), '', '', '', TRUE FROM n`)
	must.Succeed(c.t, err)
	must.Succeed(c.t, db.Close())
	// What is in the volume came from the server, but the folder is as the image has it.
	inside, err := filepath.Glob(c.path("/data/*"))
	must.Succeed(c.t, err)
	run(c.t, "chown", append([]string{"-R", fmt.Sprintf("%d:%d", c.Process.User.UID, c.Process.User.GID)}, inside...)...)
}

func TestTheImageMigratesALargeDatabaseAndServesAsItsOwnUser(t *testing.T) {
	c := unpack(t, "oci-archive:"+artifact(".image.tar")+":"+version)
	if c.Process.User.UID == 0 || c.Process.User.GID == 0 {
		t.Fatalf("it runs as %+v", c.Process.User)
	}
	c.fillVolume()
	server := start(t, c.serve())
	must.Succeed(t, server.await(serving(plainHTTP)))
	expectIn(t, read(t, server.logFile), "migrating the database")
	board, err := released.Read(t).People["Ada"].Request(t.Context(), "GET", plainHTTP.URL+"/", "api/leaderboard", "")
	must.Succeed(t, err)
	expectIn(t, string(board), `"name":"Ada"`)
	play(t, plainHTTP)
	server.stop()
}

// This shows that the test above has a sort that is large enough.
func TestWithoutItsTemporaryFolderTheImageCannotMigrate(t *testing.T) {
	c := unpack(t, "oci-archive:"+artifact(".image.tar"))
	c.fillVolume()
	must.Succeed(t, os.Remove(c.path("/tmp")))
	const noTemporaryFolder = "6410" // SQLITE_IOERR_GETTEMPPATH
	expectIn(t, fmt.Sprint(start(t, c.serve()).await(serving(plainHTTP))), noTemporaryFolder)
}

func TestTheImageIsInDockersFormatTooAndGetsACertificateOnAnEmptyVolume(t *testing.T) {
	source := "docker-archive:" + artifact(".image.tar") + ":glimwick:" + version
	expectIn(t, run(t, "skopeo", "inspect", source), `"Architecture": "`+runtime.GOARCH+`"`, `"org.opencontainers.image.version": "`+version+`"`)
	c := unpack(t, source)

	// As compose.yaml does. It holds for the tests' own network only.
	const lowestPort = "/proc/sys/net/ipv4/ip_unprivileged_port_start"
	before := read(t, lowestPort)
	must.Succeed(t, os.WriteFile(lowestPort, []byte("0"), 0))
	defer func() { must.Succeed(t, os.WriteFile(lowestPort, []byte(before), 0)) }()
	directory, https := c.trustAuthority()
	server := start(t, c.serve("GLIMWICK_DOMAIN="+authority.Domain, "GLIMWICK_ACME_DIRECTORY="+directory))
	must.Succeed(t, server.await(serving(https)))
	server.stop()
	if isMissing(c.path("/data/glimwick.db")) {
		t.Error("the database is not in the volume")
	}
}

func TestTheImageTrustsLetsEncrypt(t *testing.T) {
	c := unpack(t, "oci-archive:"+artifact(".image.tar"))
	var roots []string
	for block, rest := pem.Decode([]byte(read(t, c.path(rootCertificates)))); block != nil; block, rest = pem.Decode(rest) {
		certificate, err := x509.ParseCertificate(block.Bytes)
		must.Succeed(t, err)
		roots = append(roots, certificate.Subject.CommonName)
	}
	if !slices.Contains(roots, "ISRG Root X1") {
		t.Errorf("the root of Let's Encrypt is not among %q", roots)
	}
}
