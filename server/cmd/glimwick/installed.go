package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"glimwick/server/internal/store"
)

// installation is where the packages, and server/deploy/glimwick.service, put things.
type installation struct {
	binaries          []string
	settings, dataDir string
}

var systemInstallation = installation{
	binaries: []string{"/usr/bin/glimwick", "/usr/local/bin/glimwick"},
	settings: "/etc/glimwick/glimwick.toml", dataDir: "/var/lib/glimwick",
}

// maintenanceCommands work on a server's data. serve is not one: started by hand, it is a second server.
var maintenanceCommands = []string{"backup", "restore", "doctor", "copy"}

// complete adds the systemd service's --config and --data-dir to a maintenance command, so that `sudo glimwick backup`
// means the service's data. It does so only for an installed binary, and only if nothing points at other data.
func (i installation) complete(binary string, args []string, notes io.Writer) []string {
	if len(args) == 0 || !slices.Contains(maintenanceCommands, args[0]) || !slices.Contains(i.binaries, binary) ||
		!exists(i.settings) || pointsAtData(args) {
		return args
	}
	fmt.Fprintf(notes, "Using the service's settings in %s, and its data in %s.\n", i.settings, i.dataDir)
	return slices.Concat(args[:1], []string{"--config", i.settings, "--data-dir", i.dataDir}, args[1:])
}

func pointsAtData(args []string) bool {
	return isSet("GLIMWICK_CONFIG") || isSet("GLIMWICK_DATA_DIR") || exists(filepath.Join("data", store.FileName)) ||
		slices.ContainsFunc(args, func(arg string) bool {
			flag, _, _ := strings.Cut(arg, "=")
			return flag == "--config" || flag == "--data-dir"
		})
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
