//go:build infra

package directory

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"glimwick/server/internal/testkit/must"
	"glimwick/server/internal/testkit/testbed"
)

func await(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for began := time.Now(); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Since(began) > time.Minute {
			t.Fatal("never: " + what)
		}
	}
}

func startNATS(t *testing.T, flags ...string) NATS {
	t.Parallel()
	servers, err := testbed.StartNATS(t.Context(), flags...)
	must.Succeed(t, err)
	t.Cleanup(func() { must.Succeed(t, servers.Close()) })
	return NATS{URLs: strings.Split(servers.URL, ",")}
}

// node returns a directory that is in touch, and the way to make it stop renewing.
func node(t *testing.T, servers NATS, id string, beat time.Duration) (d *Directory, lapse func()) {
	t.Helper()
	d, err := Open(Config{NATS: servers, Bucket: "test", Self: id, Beat: beat})
	must.Succeed(t, err)
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { d.Run(t.Context()) })
	running.Go(func() {
		for ; ctx.Err() == nil; time.Sleep(beat) {
			_ = d.Renew(ctx, Node{})
		}
	})
	t.Cleanup(func() { running.Wait(); d.Close() })
	await(t, "in touch", func() bool { return d.Trouble() == nil })
	return d, stop
}

var listing = Listing{1, json.RawMessage(`"here"`)}

func TestOfManyClaimsToACodeOneWins(t *testing.T) {
	servers := startNATS(t)
	a, _ := node(t, servers, "a", DefaultBeat)
	b, _ := node(t, servers, "b", DefaultBeat)
	var last int64
	for range 20 {
		won := make(chan *Claim, 8)
		var claiming sync.WaitGroup
		for i := range cap(won) {
			claiming.Go(func() {
				if claim, err := []*Directory{a, b}[i%2].ClaimNew(t.Context(), "ROOM"); err == nil {
					won <- claim
				} else if !errors.Is(err, ErrTaken) {
					t.Error(err)
				}
			})
		}
		claiming.Wait()
		if len(won) > 1 {
			t.Fatalf("%d won", len(won))
		} else if len(won) == 0 {
			continue // each read a replica that had not heard of the release
		}
		claim := <-won
		if claim.Revision <= last {
			t.Errorf("revision %d came after %d", claim.Revision, last)
		}
		last = claim.Revision
		must.Succeed(t, claim.Release(t.Context()))
	}
	if last == 0 {
		t.Error("nobody ever won")
	}
}

func TestARoomPassesOnOnlyWhenItsOwnerIsGone(t *testing.T) {
	servers, ctx := startNATS(t), t.Context()
	a, lapse := node(t, servers, "a", DefaultBeat/2)
	b, _ := node(t, servers, "b", DefaultBeat/2)
	old, err := a.ClaimNew(ctx, "ROOM")
	must.Succeed(t, err)
	must.Succeed(t, old.Keep(ctx, listing))
	await(t, "listed", func() bool { return len(b.Listed(10)) == 1 && b.Steady() })
	if _, err := b.Claim(ctx, "ROOM"); !errors.Is(err, ErrTaken) {
		t.Fatalf("claiming a living node's room: %v", err)
	}

	lapse()
	await(t, "an orphan", func() bool { return slices.Equal(b.Orphans(), []string{"ROOM"}) })
	fresh, err := b.Claim(ctx, "ROOM")
	must.Succeed(t, err)
	await(t, "the old owner knows", func() bool { return errors.Is(old.Keep(ctx, listing), ErrTaken) })
	await(t, "the new owner's own mirror knows", func() bool { id, _ := b.Owner(ctx, "ROOM"); return id == "b" })
	must.Succeed(t, old.Release(ctx))
	if id, gone := b.Owner(ctx, "ROOM"); id != "b" || gone || fresh.Revision <= old.Revision {
		t.Errorf("the owner is %q, at revision %d after %d", id, fresh.Revision, old.Revision)
	}
}

func TestALostBucketIsMadeAgainAndRevisionsStillRise(t *testing.T) {
	servers, ctx := startNATS(t), t.Context()
	a, _ := node(t, servers, "a", DefaultBeat/2)
	claim, err := a.ClaimNew(ctx, "ROOM")
	must.Succeed(t, err)
	base := a.bucket.Load().base
	must.Succeed(t, a.js.DeleteKeyValue(ctx, "test"))

	await(t, "a new bucket", func() bool { return a.bucket.Load().base > base && a.Trouble() == nil })
	await(t, "the room is back", func() bool { return claim.Keep(ctx, listing) == nil && len(a.Listed(10)) == 1 })
	later, err := a.ClaimNew(ctx, "OTHER")
	must.Succeed(t, err)
	if later.Revision <= claim.Revision {
		t.Errorf("revision %d came after %d", later.Revision, claim.Revision)
	}
}

func TestNothingIsLeftInNATSOfRoomsThatHaveEnded(t *testing.T) {
	a, _ := node(t, startNATS(t), "a", 50*time.Millisecond)
	released, err := a.ClaimNew(t.Context(), "ENDED")
	must.Succeed(t, errors.Join(err, released.Release(t.Context())))
	_, err = a.ClaimNew(t.Context(), "FORGOTTEN")
	must.Succeed(t, err)
	await(t, "only the lease is left", func() bool {
		status, err := a.bucket.Load().Status(t.Context())
		return err == nil && status.Values() == 1 && a.Size() == 0
	})
}

func TestTheBucketHasALimitAndOneWithNoneIsUsedAsItIs(t *testing.T) {
	accounts := filepath.Join(t.TempDir(), "accounts.conf")
	must.Succeed(t, os.WriteFile(accounts, []byte(`accounts {
		hosted { users: [{user: hosted, password: p}], jetstream {max_bytes_required: true} }
		own { users: [{user: own, password: p}], jetstream: enabled }
	}`), 0o600))
	servers := startNATS(t, "--config", accounts)
	as := func(user string) NATS {
		return NATS{URLs: []string{strings.Replace(servers.URLs[0], "nats://", "nats://"+user+":p@", 1)}}
	}
	expectLimit := func(user string, want int64) {
		d, _ := node(t, as(user), "a", DefaultBeat)
		stream, err := d.js.Stream(t.Context(), "KV_test")
		must.Succeed(t, err)
		if got := stream.CachedInfo().Config.MaxBytes; got != want {
			t.Errorf("the limit of %s's bucket is %d", user, got)
		}
	}
	expectLimit("hosted", maxBucketBytes)

	released, err := Open(Config{NATS: as("own")})
	must.Succeed(t, err)
	defer released.Close()
	await(t, "a bucket as the first release makes it", func() bool {
		_, err := released.js.CreateKeyValue(t.Context(), jetstream.KeyValueConfig{Bucket: "test", TTL: keptBeats * DefaultBeat, Replicas: 3})
		return err == nil
	})
	expectLimit("own", -1)
}

// selfSigned writes a certificate that is its own authority, for both ends.
func selfSigned(t *testing.T) (certFile, keyFile string) {
	key, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{{127, 0, 0, 1}}}
	cert, err := x509.CreateCertificate(rand.Reader, template, template, &key.PublicKey, key)
	must.Succeed(t, err)
	private, _ := x509.MarshalPKCS8PrivateKey(key)
	certFile, keyFile = filepath.Join(t.TempDir(), "cert.pem"), filepath.Join(t.TempDir(), "key.pem")
	must.Succeed(t, os.WriteFile(certFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert}), 0o600))
	must.Succeed(t, os.WriteFile(keyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}), 0o600))
	return certFile, keyFile
}

func TestPasswordsAndCertificatesAreUsedAndNeverShown(t *testing.T) {
	cert, key := selfSigned(t)
	plain := startNATS(t, "--user", "game", "--pass", "right-secret", "--tlsverify", "--tlscert", cert, "--tlskey", key, "--tlscacert", cert)
	as := func(password string) []string {
		return []string{strings.Replace(plain.URLs[0], "nats://", "tls://game:"+password+"@", 1)}
	}
	for name, servers := range map[string]NATS{
		"a wrong password":     {URLs: as("wrong-secret"), CAFile: cert, CertFile: cert, KeyFile: key},
		"an unknown authority": {URLs: as("right-secret"), CertFile: cert, KeyFile: key},
		"no certificate":       {URLs: as("right-secret"), CAFile: cert},
		"a URL that is none":   {URLs: as("right-secret%zz")},
		"missing credentials":  {URLs: as("right-secret"), CredsFile: cert + ".missing"},
	} {
		if _, err := Open(Config{NATS: servers}); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: %v", name, err)
		}
	}
	node(t, NATS{URLs: as("right-secret"), CAFile: cert, CertFile: cert, KeyFile: key}, "a", DefaultBeat)
}
