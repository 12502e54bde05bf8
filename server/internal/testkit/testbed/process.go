//go:build linux

package testbed

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// waitTimeout is how long a process gets to be ready, or to stop.
const waitTimeout = time.Minute

// Process is one server, which keeps its addresses, files and log from one start to the next.
// Its methods are for one goroutine at a time.
type Process struct {
	// Args is the command line. A change holds from the next Start.
	Args    []string
	LogFile string

	ready func(context.Context) error
	// user is whom it runs as, or nil for the caller.
	user       *syscall.Credential
	stopSignal syscall.Signal

	command *exec.Cmd
	// ended is closed when the command has ended, and then exit says how.
	ended chan struct{}
	exit  error
}

func newProcess(logFile string, ready func(context.Context) error, args ...string) *Process {
	return &Process{Args: args, LogFile: logFile, ready: ready, stopSignal: syscall.SIGTERM}
}

// Name is such as "node-1".
func (p *Process) Name() string { return strings.TrimSuffix(filepath.Base(p.LogFile), ".log") }

// PID is that of the last start.
func (p *Process) PID() int { return p.command.Process.Pid }

// Log returns all that it has printed, over all its starts.
func (p *Process) Log() string {
	text, _ := os.ReadFile(p.LogFile) // there is none before the first start
	return string(text)
}

// Running is true for a frozen process too.
func (p *Process) Running() bool {
	select {
	case <-p.ended:
		return false
	default:
		return p.command != nil
	}
}

// Start starts a process that is not running, and waits until it is ready.
func (p *Process) Start(ctx context.Context) error {
	if p.Running() {
		return fmt.Errorf("%s is running already", p.Name())
	}
	log, err := os.OpenFile(p.LogFile, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	command := exec.Command(p.Args[0], p.Args[1:]...)
	command.Dir, command.Stdout, command.Stderr = filepath.Dir(p.LogFile), log, log
	// In a group of its own it does not get the terminal's Ctrl+C; and it does not outlive a test that is killed.
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL, Credential: p.user}
	if err := command.Start(); err != nil {
		return fmt.Errorf("starting %s: %w", p.Name(), err)
	}
	p.command, p.ended = command, make(chan struct{})
	go func() {
		p.exit = command.Wait()
		close(p.ended)
	}()
	return p.await(ctx, p.ready)
}

// await asks until the answer is no error.
func (p *Process) await(ctx context.Context, ready func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, waitTimeout)
	defer cancel()
	for {
		err := ready(ctx)
		if err == nil {
			return nil
		}
		select {
		case <-p.ended:
			return fmt.Errorf("%s has ended with %s; its log is:\n%s", p.Name(), p.command.ProcessState, p.Log())
		case <-ctx.Done():
			return fmt.Errorf("%s is not ready: %w; its log is:\n%s", p.Name(), err, p.Log())
		case <-time.After(25 * time.Millisecond):
		}
	}
}

// Stop asks the process to end, as a service manager would, and waits. A failing exit is an error.
func (p *Process) Stop() error {
	if !p.Running() {
		return nil
	}
	_ = p.command.Process.Signal(p.stopSignal) // it fails only if the process has just ended
	p.Thaw()
	select {
	case <-p.ended:
	case <-time.After(waitTimeout):
		p.Kill()
	}
	if p.exit != nil {
		return fmt.Errorf("%s did not stop cleanly: %w; its log is:\n%s", p.Name(), p.exit, p.Log())
	}
	return nil
}

// Kill ends the process with no warning, and waits.
func (p *Process) Kill() {
	if p.Running() {
		p.Freeze()
		p.signal(syscall.SIGKILL)
		<-p.ended
	}
}

// Freeze makes the process hang, with its connections open, until Thaw.
func (p *Process) Freeze() {
	if p.Running() {
		_ = p.command.Process.Signal(syscall.SIGSTOP) // first, so that it starts no more children
		p.signal(syscall.SIGSTOP)
	}
}

// Thaw lets a frozen process go on.
func (p *Process) Thaw() {
	if p.Running() {
		p.signal(syscall.SIGCONT)
	}
}

// signal reaches the children too. PostgreSQL's do its work, and each is in a process group of its own.
func (p *Process) signal(signal syscall.Signal) {
	for pid := range p.family() {
		_ = syscall.Kill(pid, signal) // it may have ended since
	}
}

// CPUTime is what the process and its children, living or ended, have run for.
func (p *Process) CPUTime() (total time.Duration) {
	for _, stat := range p.family() {
		for _, field := range stat[11:15] {
			hundredths, _ := strconv.Atoi(field)
			total += time.Duration(hundredths) * 10 * time.Millisecond
		}
	}
	return total
}

// family returns the fields of /proc/PID/stat that follow the name, for the process and each of its children.
func (p *Process) family() map[int][]string {
	family := map[int][]string{}
	files, _ := filepath.Glob("/proc/[0-9]*/stat") // fails only for a bad pattern
	for _, file := range files {
		pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(file)))
		stat, _ := os.ReadFile(file)
		if fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:])); len(fields) > 1 && (pid == p.PID() || fields[1] == strconv.Itoa(p.PID())) {
			family[pid] = fields
		}
	}
	return family
}
