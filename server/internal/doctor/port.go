package doctor

// This file finds who has the server's port, and checks what depends on that process.

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"net/netip"
	"path/filepath"
	"sort"
	"strconv"

	"glimwick/server/internal/engine/admission/machine"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/store"
)

// A process is one that listens on a port. Only Linux says which, and only to its user and to root.
type process struct {
	id   int
	name string
	// descriptors is how many file descriptors it may open.
	descriptors int
	// hasLock is true if it has the data folder's lock open.
	hasLock bool
}

func (p *process) String() string {
	if p == nil {
		return "another program"
	}
	return fmt.Sprintf("%q (process %d)", p.name, p.id)
}

// A listener is what there is on a port.
type listener struct {
	// taken is true if something answers, and err says why a port that is not taken cannot be had.
	taken bool
	err   error
	// process is nil if it is not known.
	process *process
	// glimwick is true for any Glimwick server, and stranger for one that is known to have another data folder.
	glimwick, stranger bool
}

// ours reports whether the server of these settings is running, as far as can be told.
func (l listener) ours() bool { return l.glimwick && !l.stranger }

// dialable returns where this machine reaches a listener on addr.
func dialable(addr string) string {
	host, port, _ := net.SplitHostPort(addr)
	if ip, _ := netip.ParseAddr(host); host == "" || ip.IsUnspecified() {
		host = "127.0.0.1"
	}
	return net.JoinHostPort(host, port)
}

func (e *examination) lockFile() string { return filepath.Join(e.Settings.DataDir, store.LockFile) }

// lookAt finds out whether a port is taken, and by which process. It tries to connect before it tries to listen: on a
// privileged port an ordinary user's listen fails for lack of rights, whether or not a server is there.
func (e *examination) lookAt(ctx context.Context, addr string, listen func(string) (net.Listener, error)) (l listener) {
	if conn, err := (&net.Dialer{Timeout: e.StepTimeout}).DialContext(ctx, "tcp", dialable(addr)); err == nil {
		defer conn.Close()
		return listener{taken: true, process: processOn(conn.RemoteAddr().(*net.TCPAddr).AddrPort(), e.lockFile())}
	}
	opened, err := listen(addr)
	if err == nil {
		err = opened.Close()
	}
	return listener{err: err}
}

func (e *examination) findListener(ctx context.Context) listener {
	if e.faulty("addr", "domain") {
		return listener{}
	}
	l := e.lookAt(ctx, e.Settings.Addr, httpd.Listen)
	if !l.taken {
		return l
	}
	if l.process != nil && l.process.hasLock {
		l.glimwick = true
		return l
	}
	page, err := e.localSite().fetchPage(ctx)
	// Until it has its first certificate, a server under --domain fails every handshake.
	l.glimwick = err == nil && page.isGlimwick() || l.process != nil && l.process.name == "glimwick" || e.Settings.Domain != "" && l.process == nil && isAlert(err)
	l.stranger = l.glimwick && l.process != nil && e.onSQLite() && !e.faulty("data-dir", "database-url")
	return l
}

// localSite is the server at its own port. Its certificate is for another name, and has a check of its own.
func (e *examination) localSite() site {
	addr, scheme := dialable(e.Settings.Addr), "http://"
	if e.Settings.SpeaksTLS() {
		scheme = "https://"
	}
	return site{
		url: scheme + addr + e.Settings.BasePath, addr: addr, timeout: e.StepTimeout,
		tls: &tls.Config{InsecureSkipVerify: true, ServerName: e.Settings.Domain},
	}
}

func (e *examination) ports(ctx context.Context) []Finding {
	s, l := e.Settings, e.listener()
	var main Finding
	switch {
	case l.ours():
		main = found(OK, "Glimwick is running on %s", s.Addr)
	case l.stranger:
		main = found(Broken, "%s has %s, and is a Glimwick that does not use the data folder %s", l.process, s.Addr, s.DataDir).
			fix("to check that server, give this command its settings; to run another, pick a port with --addr")
	case l.taken:
		main = found(Broken, "%s has %s, and does not answer as Glimwick would with these settings", l.process, s.Addr).
			fix("stop it, or pick another port with --addr")
	case l.err != nil:
		main = found(Broken, "%v", l.err)
	default:
		main = found(OK, "%s is free: the server is not running", s.Addr)
		if holder := lockHolder(e.lockFile()); holder != nil && e.onSQLite() {
			main = found(Warning, "%s is free, but %s is using the data folder, so a second server would not start", s.Addr, holder).
				fix("to check that server, give this command its --addr")
		}
	}
	if s.Domain == "" || s.HTTPPort == 0 {
		return []Finding{main}
	}
	return []Finding{main, e.plainPort(ctx)}
}

// plainPort is the one that redirects to https. The server starts without it.
func (e *examination) plainPort(ctx context.Context) Finding {
	host, _, _ := net.SplitHostPort(e.Settings.Addr)
	addr := net.JoinHostPort(host, strconv.Itoa(e.Settings.HTTPPort))
	const loss = "so http is not redirected, and the authority must reach the https port"
	switch main, plain := e.listener(), e.lookAt(ctx, addr, httpd.ListenPlain); {
	case plain.taken && main.ours() && (plain.process == nil && main.process == nil || plain.process != nil && main.process != nil && plain.process.id == main.process.id):
		return found(OK, "%s answers too, for the redirect to https", addr)
	case plain.taken:
		return found(Warning, "%s has %s, %s", plain.process, addr, loss).fix("stop it, or set --http-port")
	case main.ours():
		return found(Warning, "the server does not listen on %s, %s", addr, loss).fix("restart it; if that does not help, its log says why")
	case plain.err != nil:
		return found(Warning, "%v", plain.err)
	}
	return found(OK, "%s is free too, for the redirect to https", addr)
}

// descriptors checks the limit on open files. It uses the running server's limit if it can, since a service's is seldom
// the same as that of the shell that runs the doctor.
func (e *examination) descriptors(context.Context) []Finding {
	limit, whose := machine.MaxDescriptors(), "this shell's"
	if l := e.listener(); l.ours() && l.process != nil {
		limit, whose = cmp.Or(l.process.descriptors, limit), "the running server's"
	}
	return []Finding{judgeDescriptors(limit, whose, e.Settings.MaxConnections)}
}

func judgeDescriptors(limit int, whose string, wanted int) Finding {
	people := func(descriptors int) int { return httpd.Config{MaxDescriptors: descriptors}.MaxMembers() }
	if people(limit) >= wanted {
		return found(OK, "%s limit of %d is enough for max-connections, %d", whose, limit, wanted)
	}
	needed := 1 + sort.Search(2*wanted+1024, func(i int) bool { return people(i+1) >= wanted })
	return found(Warning, "%s limit of %d lets in %d people, and max-connections is %d", whose, limit, people(limit), wanted).
		fix("raise it to %d (ulimit -n, or LimitNOFILE in the unit), or lower --max-connections", needed)
}
