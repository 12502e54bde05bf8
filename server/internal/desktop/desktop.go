// Package desktop makes the choices for a server that was started by a double click, where nobody can give a flag:
// where its data goes, which port it takes, and whether it is running already.
package desktop

import (
	"cmp"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"glimwick/server/internal/datadir"
	"glimwick/server/internal/store"
)

const (
	// sparePorts is how many ports, from the usual one, are tried before any free one will do.
	sparePorts = 10
	// linkFile is in the data folder while the server runs, and tells a second double click where the first one serves.
	linkFile = "server.link"
)

// DataDir chooses the data folder. It returns usual, which is in the working folder, if a database is there already or
// the working folder is a good place for one. Otherwise it returns the system's folder for an application's data.
func DataDir(usual string) string {
	if _, err := os.Stat(filepath.Join(usual, store.FileName)); err == nil {
		return usual
	}
	working, _ := os.Getwd()
	home, err := os.UserHomeDir()
	// macOS starts a program in the home folder. Windows unpacks a zip file that is only opened into a folder that it later deletes.
	inZip := strings.HasPrefix(working, os.TempDir()) && strings.Contains(strings.ToLower(working), ".zip")
	if err != nil || !datadir.Same(working, home) && !inZip && canCreateIn(".") {
		return usual
	}
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		settings, _ := os.UserConfigDir()
		return filepath.Join(cmp.Or(settings, home), "Glimwick")
	}
	return filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "glimwick")
}

// canCreateIn reports whether a folder can be written. It makes something there, since on Windows the mode does not tell.
func canCreateIn(dir string) bool {
	made, err := os.MkdirTemp(dir, ".glimwick-")
	return err == nil && os.Remove(made) == nil
}

// FreeAddr returns usual if its port is free, and else the same with another port.
func FreeAddr(usual string) string {
	host, port, _ := net.SplitHostPort(usual)
	first, _ := strconv.Atoi(port)
	for next := first; next < first+sparePorts; next++ {
		port = strconv.Itoa(next)
		// macOS and Windows let a listener on all addresses share its port with one on loopback, which then gets the local link.
		if addr := net.JoinHostPort(host, port); canListen("127.0.0.1:"+port) && canListen(addr) {
			return addr
		}
	}
	return net.JoinHostPort(host, "0")
}

func canListen(addr string) bool {
	listener, err := net.Listen("tcp", addr)
	return err == nil && listener.Close() == nil
}

// LeaveLink writes a running server's link into its data folder, for RunningAt. Call remove when the server has stopped.
func LeaveLink(dataDir, link string) (remove func()) {
	path := filepath.Join(dataDir, linkFile)
	_ = os.WriteFile(path, []byte(link), 0o600) // without it, a second start still says that the folder is in use
	return func() {
		_ = os.Remove(path) // one that is left is not believed until its port answers
	}
}

// RunningAt returns the link that an earlier start left in a data folder, if something still answers there.
func RunningAt(dataDir string) (link string, running bool) {
	text, _ := os.ReadFile(filepath.Join(dataDir, linkFile))
	u, err := url.Parse(string(text))
	if err != nil || u.Host == "" {
		return "", false
	}
	conn, err := net.DialTimeout("tcp", u.Host, time.Second)
	return u.String(), err == nil && conn.Close() == nil
}
