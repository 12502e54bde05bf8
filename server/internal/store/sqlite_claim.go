package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

var errFolderInUse = errors.New("another Glimwick server is using the data folder")

// Claim makes a data folder this server's alone: two would restore the same rooms, and overwrite
// each other's checkpoints. The system lets go of the lock when the process ends, however it ends.
func Claim(dir string) (release func(), err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("data folder %s: %w", dir, err)
	}
	lock := flock.New(filepath.Join(dir, "server.lock"))
	got, err := lock.TryLock()
	switch {
	case err != nil:
		return nil, fmt.Errorf("data folder %s: %w", dir, err)
	case !got:
		return nil, fmt.Errorf("%w %s: stop it, or give this one its own with --data-dir", errFolderInUse, dir)
	}
	return func() { _ = lock.Unlock() }, nil
}
