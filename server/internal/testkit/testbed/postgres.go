//go:build linux

package testbed

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// nobody is the user and group that PostgreSQL runs as in place of root, whom it refuses.
const nobody = 65534

// Postgres is a PostgreSQL server. It never syncs, so it survives a kill but not a power cut.
type Postgres struct {
	*Process
	// URL is that of an empty database, with a password in it.
	URL string

	programs, dir string
}

// StartPostgres makes a server, and returns once it takes connections.
func StartPostgres(ctx context.Context) (*Postgres, error) {
	initdb, err := findProgram("initdb", "/usr/lib/postgresql/*/bin", "postgresql")
	if err != nil {
		return nil, err
	}
	p := &Postgres{programs: filepath.Dir(initdb)}
	p.dir, err = os.MkdirTemp("", "glimwick-postgres-")
	if err != nil {
		return nil, err
	}
	address, password := freeAddress(), rand.Text()
	p.URL = fmt.Sprintf("postgres://glimwick:%s@%s/postgres?sslmode=disable", password, address)
	ready := func(ctx context.Context) error {
		return p.run(ctx, "pg_isready", "-h", loopback, "-p", portOf(address), "-U", "glimwick", "-d", "postgres")
	}
	p.Process = newProcess(filepath.Join(p.dir, "postgres.log"), ready,
		filepath.Join(p.programs, "postgres"), "-D", "data", "-h", loopback, "-p", portOf(address), "-k", "", "-F",
		"-c", "dynamic_shared_memory_type=mmap") // so that a kill leaves nothing outside the folder
	p.stopSignal = syscall.SIGINT // SIGTERM would wait for every client to leave
	err = p.makeData(ctx, password)
	if err == nil {
		err = p.Start(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

func (p *Postgres) makeData(ctx context.Context, password string) error {
	file := filepath.Join(p.dir, "password")
	if err := os.WriteFile(file, []byte(password), 0o600); err != nil {
		return err
	}
	if os.Geteuid() == 0 {
		p.user = &syscall.Credential{Uid: nobody, Gid: nobody}
		if err := errors.Join(os.Chown(p.dir, nobody, nobody), os.Chown(file, nobody, nobody)); err != nil {
			return err
		}
	}
	return p.run(ctx, "initdb", "-D", "data", "-U", "glimwick", "--pwfile", file, "--auth", "scram-sha-256", "--encoding", "UTF8", "--locale", "C", "--no-sync")
}

// run runs one of PostgreSQL's programs to its end.
func (p *Postgres) run(ctx context.Context, program string, args ...string) error {
	command := exec.CommandContext(ctx, filepath.Join(p.programs, program), args...)
	command.Dir, command.SysProcAttr = p.dir, &syscall.SysProcAttr{Credential: p.user}
	if out, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w: %s", program, err, out)
	}
	return nil
}

// NewDatabase makes another empty database, and returns its URL. The options are those of CREATE DATABASE.
func (p *Postgres) NewDatabase(ctx context.Context, options ...string) (string, error) {
	name := "test_" + strings.ToLower(rand.Text())
	err := p.run(ctx, "psql", "--no-psqlrc", "-d", p.URL, "-c", "CREATE DATABASE "+name+" "+strings.Join(options, " "))
	return strings.Replace(p.URL, "/postgres?", "/"+name+"?", 1), err
}

// Number runs a query whose answer is one whole number.
func (p *Postgres) Number(ctx context.Context, query string) (int64, error) {
	out, err := exec.CommandContext(ctx, filepath.Join(p.programs, "psql"), "--no-psqlrc", "-At", "-d", p.URL, "-c", query).CombinedOutput()
	if err != nil {
		return 0, fmt.Errorf("psql: %w: %s", err, out)
	}
	return strconv.ParseInt(strings.TrimSpace(string(out)), 10, 64)
}

// Close ends the server, and deletes its files.
func (p *Postgres) Close() error {
	p.stopSignal = syscall.SIGQUIT // at once, but unlike a kill it frees its shared memory
	return errors.Join(p.Stop(), os.RemoveAll(p.dir))
}
