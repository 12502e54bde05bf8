//go:build linux

package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// cores are the two that the benchmark uses. The zero value pins nothing.
type cores struct {
	server, load int
	pinned       bool
}

func only(core int) (set *unix.CPUSet) {
	set = new(unix.CPUSet)
	set.Set(core)
	return set
}

// claimCores moves this process to the last core that it may use, and leaves the one before to the servers.
func claimCores() (cores, error) {
	var allowed unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil {
		return cores{}, err
	}
	if allowed.Count() < 2 {
		return cores{}, errors.New("two cores are needed, one for the server and one for the load")
	}
	c := cores{pinned: true}
	for core, found := 0, 0; found < allowed.Count(); core++ {
		if allowed.IsSet(core) {
			c.server, c.load, found = c.load, core, found+1
		}
	}
	// With one, Go would hold up the load whenever anything else ran, for longer than the kernel does.
	runtime.GOMAXPROCS(4)
	threads, err := os.ReadDir("/proc/self/task")
	for _, thread := range threads {
		id, _ := strconv.Atoi(thread.Name())
		err = errors.Join(err, unix.SchedSetaffinity(id, only(c.load)))
	}
	return c, err
}

// idle is how long the two cores have had nothing to do.
func (c cores) idle() (total time.Duration) {
	stat, _ := os.ReadFile("/proc/stat")
	for line := range strings.Lines(string(stat)) {
		if f := strings.Fields(line); len(f) > 5 && (f[0] == fmt.Sprint("cpu", c.server) || f[0] == fmt.Sprint("cpu", c.load)) {
			idle, _ := strconv.Atoi(f[4])
			waitingForDisk, _ := strconv.Atoi(f[5])
			total += time.Duration(idle+waitingForDisk) * 10 * time.Millisecond
		}
	}
	return total
}

// A process is a server under test.
type process struct {
	command *exec.Cmd
	in      io.Writer
	out     *bufio.Reader
	// address is the loopback host and port that it printed.
	address string
}

var printedAddress = regexp.MustCompile(`127\.0\.0\.1:\d+`)

// launch starts a program on the server's core. It is killed when the calling thread ends, so it
// cannot outlive the benchmark, and the caller must be locked to its thread.
func (c cores) launch(program string, args ...string) (*process, error) {
	command := exec.Command(program, args...)
	command.Env, command.Stderr = []string{"NODE_ENV=production", "DO_NOT_TRACK=1"}, os.Stderr
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	in, inErr := command.StdinPipe()
	out, outErr := command.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	// A child takes its cores from the thread that starts it, in time for its runtime to count them.
	if c.pinned {
		if err := unix.SchedSetaffinity(0, only(c.server)); err != nil {
			return nil, err
		}
		defer func() { _ = unix.SchedSetaffinity(0, only(c.load)) }() // claimCores has done the same
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	p := &process{command: command, in: in, out: bufio.NewReader(out)}
	defer p.watch()()
	for p.address == "" {
		line, err := p.out.ReadString('\n')
		if err != nil {
			p.kill()
			return nil, fmt.Errorf("%s ended without printing its address", command)
		}
		p.address = printedAddress.FindString(line)
	}
	return p, nil
}

// watch kills the process unless it is cancelled in time.
func (p *process) watch() (cancel func() bool) {
	return time.AfterFunc(waitTimeout, func() { p.signal(syscall.SIGKILL) }).Stop
}

// ask writes a line to the process, and decodes the line of JSON that it answers with.
func (p *process) ask(into any) error {
	defer p.watch()()
	_, writeErr := io.WriteString(p.in, "\n")
	line, readErr := p.out.ReadBytes('\n')
	if err := errors.Join(writeErr, readErr); err != nil {
		return fmt.Errorf("%s does not answer: %w", p.command, err)
	}
	return json.Unmarshal(line, into)
}

// signal is silent about a process that has ended, whose players are then lost and counted.
func (p *process) signal(s syscall.Signal) { _ = p.command.Process.Signal(s) }

func (p *process) kill() {
	p.signal(syscall.SIGKILL)
	_ = p.command.Wait() // it reports the signal
}

// memory returns a field of the kernel's account of the process, in bytes.
func (p *process) memory(field string) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.command.Process.Pid))
	_, rest, _ := strings.Cut(string(status), field+":")
	var kib float64
	_, _ = fmt.Sscan(rest, &kib) // as above
	return kib * 1024
}
