//go:build linux

package main

import (
	"bufio"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"glimwick/server/internal/testkit/child"
	"glimwick/server/internal/testkit/gametest"
	"glimwick/server/internal/testkit/selfsigned"
)

var (
	adminToken  = rand.Text()
	certificate = selfsigned.New()
)

// A server is one data folder, and the processes that serve it in turn.
type server struct {
	binary, dir string
	flags       []string
	ledger      *ledger
	// link is nil between two processes. Each has a port of its own, and nobody may dial an old one.
	link atomic.Pointer[string]

	process *os.Process
	// ended has the process's exit, once all its log has been read.
	ended chan error
}

func (s *server) dataDir() string { return filepath.Join(s.dir, "data") }

// prepare writes the operator's files, and adds the flags that name them.
func (s *server) prepare(withTLS bool) error {
	scripts, pem := filepath.Join(s.dir, "scripts"), filepath.Join(s.dir, "certificate.pem")
	s.flags = append([]string{"--scripts", scripts}, s.flags...)
	if withTLS {
		s.flags = append([]string{"--tls-cert", pem, "--tls-key", pem}, s.flags...)
	}
	return errors.Join(os.Mkdir(scripts, 0o700), os.WriteFile(filepath.Join(scripts, "sprint.lua"), []byte(gametest.SprintMode(sprintSeconds)), 0o600), certificate.Write(pem))
}

func (s *server) start() error {
	args := []string{
		"serve", "--addr", "127.0.0.1:0", "--data-dir", s.dataDir(), "--admin-token", adminToken,
		"--trusted-proxy", "127.0.0.1", "--round-seconds", "30", "--log-format", "json",
		// On a busy machine the server would be right to turn most of the crowd away, and little would be tried.
		"--max-load", "0",
	}
	ctx, kill := context.WithCancel(context.Background())
	defer time.AfterFunc(waitTimeout, kill).Stop()
	command := exec.CommandContext(ctx, s.binary, append(args, s.flags...)...)
	// The heap's usual sample of one in 512 KiB is too coarse to name a leak.
	command.Env, command.SysProcAttr = []string{"GODEBUG=memprofilerate=16384"}, &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	log, logErr := command.StderrPipe()
	copied, copyErr := os.OpenFile(filepath.Join(s.dir, "server.log"), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err := errors.Join(logErr, copyErr); err != nil {
		return err
	}
	var reading sync.WaitGroup
	reading.Go(func() {
		defer copied.Close()
		readLog(io.TeeReader(log, copied), s.ledger)
	})
	link, err := child.Start(command)
	if err != nil {
		kill()
		reading.Wait()
		return fmt.Errorf("the server did not start: %w", errors.Join(err, command.Wait()))
	}
	link = strings.TrimSuffix(link, "/")
	s.link.Store(&link)
	ended := make(chan error, 1)
	s.process, s.ended = command.Process, ended
	go func() {
		reading.Wait()
		err := command.Wait()
		if s.link.Swap(nil) != nil {
			s.ledger.fault("the server ended by itself", "%v", command.ProcessState)
		}
		ended <- err
	}()
	_, err = s.ask("GET", "/readyz")
	return err
}

// stop returns when the process has ended.
func (s *server) stop(by syscall.Signal) {
	process := s.process
	if process == nil {
		return
	}
	s.link.Store(nil)
	began := time.Now()
	_ = process.Signal(by) // one that has ended is a fault already
	// Go answers SIGQUIT with every stack, so the log shows where it hung.
	defer time.AfterFunc(waitTimeout, func() { _ = process.Signal(syscall.SIGQUIT) }).Stop()
	err := <-s.ended
	s.process = nil
	if by == syscall.SIGTERM && err != nil {
		s.ledger.fault("the server did not stop cleanly", "%v, %v after SIGTERM", err, time.Since(began))
	}
	s.ledger.stopped(by, began)
}

// readLog makes a fault of every error, and of anything that is no line of the log, as a panic is not.
func readLog(log io.Reader, l *ledger) {
	for lines := bufio.NewReader(log); ; {
		text, err := lines.ReadString('\n')
		if err != nil {
			return // a kill may have cut the last line
		}
		var line struct {
			Level, Msg string
			// Other messages may give these other types.
			File, Line, Error any
		}
		text = strings.TrimSpace(text)
		switch {
		case json.Unmarshal([]byte(text), &line) != nil:
			l.fault("the server wrote outside its log", "%s", text)
		case line.Level == "ERROR", strings.Contains(line.Msg, "panic"), strings.Contains(line.Msg, "set aside"):
			l.fault(fmt.Sprintf("the server logged %.80q", line.Msg), "%s", text)
		case line.Msg == "a script was switched off": // a busy machine is no reason for that
			l.fault("a script was switched off", "%v:%v: %v", line.File, line.Line, line.Error)
		case line.Level == "WARN":
			l.count(warningGroup, line.Msg)
		}
	}
}
