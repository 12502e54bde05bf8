package store

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"glimwick/server/internal/datadir"
)

// LockFile is in the data folder, and a running server has it open.
const LockFile = "server.lock"

// ErrFolderInUse is in the error of a Claim that comes second.
var ErrFolderInUse = errors.New("another Glimwick server is using the data folder")

// Claim makes a data folder this server's alone: two would restore the same rooms, and overwrite
// each other's checkpoints. The system lets go of the lock when the process ends, however it ends.
// It also clears up after an earlier holder that was killed in a backup or a restore.
func Claim(dir string) (release func(), err error) {
	if err := createIfMissing(dir, LockFile); err != nil {
		return nil, fmt.Errorf("data folder %s: %w", dir, err)
	}
	lock := flock.New(filepath.Join(dir, LockFile), flock.SetFlag(os.O_RDONLY))
	got, err := lock.TryLock()
	switch {
	case err != nil:
		return nil, fmt.Errorf("data folder %s: %w", dir, cmp.Or(datadir.CheckWritable(lock.Path()), err))
	case !got:
		return nil, fmt.Errorf("%w %s: stop it, or give this one its own with --data-dir", ErrFolderInUse, dir)
	}
	removePartials(dir, true)
	if err := finishRestore(dir); err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	return func() { _ = lock.Unlock() }, nil
}
