package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"time"
)

// Certificates stores small files for automatic https, named by paths, and the locks by which nodes take turns to order.
type Certificates struct{ *database }

// CertificateFile describes one of them.
type CertificateFile struct {
	Name      string
	Size      int64
	WrittenAt int64
}

// atOrUnder selects the file named $1, and those in the folder of that name. LIKE would read the _ in a name as a pattern.
const atOrUnder = ` WHERE substr(name || '/', 1, length($1) + 1) = $1 || '/'`

// Store writes a file, in place of any of that name.
func (s *Certificates) Store(ctx context.Context, name string, data []byte) error {
	const put = `INSERT INTO certificate_files (name, data, written_at) VALUES ($1, $2, $3)
		ON CONFLICT (name) DO UPDATE SET data = $2, written_at = $3`
	return s.write(ctx, func(tx querier) error { return tx.exec(put, name, data, s.now()) })
}

// Load returns a file, or fs.ErrNotExist.
func (s *Certificates) Load(ctx context.Context, name string) (data []byte, err error) {
	err = s.read(ctx).row(`SELECT data FROM certificate_files WHERE name = $1`, name).scan(&data)
	if errors.Is(err, sql.ErrNoRows) {
		err = fs.ErrNotExist
	}
	return data, err
}

// Delete removes a file, or a folder with all that is in it.
func (s *Certificates) Delete(ctx context.Context, name string) error {
	return s.write(ctx, func(tx querier) error { return tx.exec(`DELETE FROM certificate_files`+atOrUnder, name) })
}

// Under describes the file of a name, or all those in the folder of that name, the latest first.
func (s *Certificates) Under(ctx context.Context, name string) ([]CertificateFile, error) {
	fields := func(f *CertificateFile) []any { return []any{&f.Name, &f.Size, &f.WrittenAt} }
	return list(s.read(ctx), fields, `SELECT name, length(data), written_at FROM certificate_files`+atOrUnder+` ORDER BY written_at DESC`, name)
}

// TryLock takes or renews a lock for a time, unless another holder has it.
func (s *Certificates) TryLock(ctx context.Context, name, holder string, life time.Duration) (held bool, err error) {
	const take = `INSERT INTO certificate_locks (name, holder, expires_at) VALUES ($1, $2, $3)
		ON CONFLICT (name) DO UPDATE SET holder = $2, expires_at = $3 WHERE certificate_locks.holder = $2 OR certificate_locks.expires_at <= $4`
	err = s.write(ctx, func(tx querier) error {
		changed, err := tx.count(take, name, holder, s.now()+life.Milliseconds(), s.now())
		held = changed > 0
		return err
	})
	return held && err == nil, err
}

// Unlock gives a lock up, if the holder still has it.
func (s *Certificates) Unlock(ctx context.Context, name, holder string) error {
	return s.write(ctx, func(tx querier) error {
		return tx.exec(`DELETE FROM certificate_locks WHERE name = $1 AND holder = $2`, name, holder)
	})
}
