package certificate

import (
	"context"
	"crypto/rand"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/caddyserver/certmagic"

	"glimwick/server/internal/sleep"
	"glimwick/server/internal/store"
)

const (
	// lockLife is how long the lock of a process that has died keeps the others waiting.
	lockLife = 20 * time.Second
	lockPoll = 500 * time.Millisecond
)

// storage is the database as a certmagic.Storage.
type storage struct {
	*store.Certificates
	// releases has, for the name of each lock that is held, the func that gives it up.
	releases sync.Map
}

// Store finishes even if the server is stopping, since a certificate and its key are written one after the other.
func (s *storage) Store(ctx context.Context, name string, data []byte) error {
	return s.Certificates.Store(context.WithoutCancel(ctx), name, data)
}

// Delete also finishes if the server is stopping, so that no challenge is left open.
func (s *storage) Delete(ctx context.Context, name string) error {
	return s.Certificates.Delete(context.WithoutCancel(ctx), name)
}

func (s *storage) Exists(ctx context.Context, name string) bool {
	_, err := s.Stat(ctx, name)
	return err == nil
}

// Stat gives a folder the time of its latest file.
func (s *storage) Stat(ctx context.Context, name string) (certmagic.KeyInfo, error) {
	files, err := s.existing(ctx, name)
	if err != nil {
		return certmagic.KeyInfo{}, err
	}
	latest := files[0]
	return certmagic.KeyInfo{Key: name, Modified: time.UnixMilli(latest.WrittenAt), Size: latest.Size, IsTerminal: latest.Name == name}, nil
}

// List returns the files and folders in a folder.
func (s *storage) List(ctx context.Context, folder string, recursive bool) (names []string, err error) {
	files, err := s.existing(ctx, folder)
	for _, file := range files {
		for name := file.Name; strings.HasPrefix(name, folder+"/"); name = path.Dir(name) {
			if recursive || path.Dir(name) == folder {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names), err
}

func (s *storage) existing(ctx context.Context, name string) ([]store.CertificateFile, error) {
	files, err := s.Under(ctx, name)
	if err == nil && len(files) == 0 {
		err = fs.ErrNotExist
	}
	return files, err
}

// Lock waits for a lock, and then renews it until Unlock.
func (s *storage) Lock(ctx context.Context, name string) error {
	holder := rand.Text()
	for {
		held, err := s.TryLock(ctx, name, holder, lockLife)
		if err != nil {
			return err
		}
		if held {
			break
		}
		if !sleep.For(ctx, lockPoll) {
			return ctx.Err()
		}
	}
	ctx = context.WithoutCancel(ctx)
	holding, stop := context.WithCancel(ctx)
	var renewing sync.WaitGroup
	renewing.Go(func() {
		for sleep.For(holding, lockLife/4) {
			_, _ = s.TryLock(ctx, name, holder, lockLife) // at worst the lock is lost, and two nodes order
		}
	})
	s.releases.Store(name, func() error {
		stop()
		renewing.Wait()
		return s.Certificates.Unlock(ctx, name, holder)
	})
	return nil
}

func (s *storage) Unlock(_ context.Context, name string) error {
	if release, held := s.releases.LoadAndDelete(name); held {
		return release.(func() error)()
	}
	return nil
}
