package main

// This file is `glimwick` with no arguments. After a double click nobody has chosen a working folder, and nobody can add a flag.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"glimwick/server/internal/datadir"
	"glimwick/server/internal/store"
)

const (
	// sparePorts is how many ports, from the usual one, are tried before any free one will do.
	sparePorts = 10
	// linkFile is in the data folder while the server runs, and tells a second double click where the first one serves.
	linkFile = "server.link"
)

// quickStart is Run with other defaults. It sets them before Run loads the variables, so those override them.
func (s *serveCommand) quickStart(ctx context.Context, command *kong.Context) error {
	if isSet("GLIMWICK_CONFIG") {
		return s.Run(ctx, command)
	}
	if !isSet("GLIMWICK_DATA_DIR") && !isSet("GLIMWICK_DATABASE_URL") {
		s.DataDir = desktopDataDir(s.DataDir)
	}
	if !isSet("GLIMWICK_ADDR") && !isSet("GLIMWICK_PUBLIC_URL") && !isSet("GLIMWICK_DOMAIN") { // each depends on the port
		s.Addr = freeAddr(s.Addr)
	}
	var linkPath string
	s.started = func(link string) {
		if s.DatabaseURL == "" {
			linkPath = filepath.Join(s.DataDir, linkFile)
			_ = os.WriteFile(linkPath, []byte(link), 0o600) // without it, a second start still says that the folder is in use
		}
	}
	err := s.Run(ctx, command)
	if linkPath != "" {
		_ = os.Remove(linkPath) // one that is left is not believed until its port answers
	}
	if !errors.Is(err, store.ErrFolderInUse) {
		return err
	}
	link, running := runningAt(s.DataDir)
	if !running {
		return err
	}
	fmt.Fprintf(command.Stdout, "Glimwick is already running, in another window.\n\n  Local    %s\n\n", link)
	holdWindow()
	return nil
}

func isSet(variable string) bool { return strings.TrimSpace(os.Getenv(variable)) != "" }

// desktopDataDir returns usual, which is in the working folder, unless that is no place for new data.
func desktopDataDir(usual string) string {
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

// canCreateIn tries, since on Windows a folder's mode says nothing.
func canCreateIn(dir string) bool {
	made, err := os.MkdirTemp(dir, ".glimwick-")
	return err == nil && os.Remove(made) == nil
}

// freeAddr returns usual if its port is free, and else the same with another port.
func freeAddr(usual string) string {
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

// runningAt returns the link that an earlier start left in a data folder, if something still answers there.
func runningAt(dataDir string) (link string, running bool) {
	text, _ := os.ReadFile(filepath.Join(dataDir, linkFile))
	u, err := url.Parse(string(text))
	if err != nil || u.Host == "" {
		return "", false
	}
	conn, err := net.DialTimeout("tcp", u.Host, time.Second)
	return u.String(), err == nil && conn.Close() == nil
}
