package main

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goreleaser/nfpm/v2"
	"github.com/goreleaser/nfpm/v2/deb"
	"github.com/goreleaser/nfpm/v2/files"
	"github.com/goreleaser/nfpm/v2/rpm"
)

const (
	settingsPath = "etc/glimwick/glimwick.toml"
	docFolder    = "usr/share/doc/glimwick"
)

// scripts run when a package is installed and removed. Each serves both dpkg and rpm.
//
//go:embed scripts
var scripts embed.FS

type packageFormat struct {
	extension  string
	packager   nfpm.Packager
	unitFolder string
	// needs is the package that provides useradd, which the install script runs.
	needs string
}

var packageFormats = []packageFormat{
	{".deb", deb.Default, "lib/systemd/system", "passwd"},
	{".rpm", rpm.DefaultRPM, "usr/lib/systemd/system", "/usr/sbin/useradd"},
}

func (p packageFormat) pack(b build, v version) ([]byte, error) {
	installed, err := p.installedFiles(b)
	if err != nil {
		return nil, err
	}
	hooks, err := readFiles(scripts, "scripts")
	if err != nil {
		return nil, err
	}
	// nfpm reads only from the disk.
	stage, err := os.MkdirTemp("", "glimwick-package")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(stage)
	if err := writeFiles(stage, slices.Concat(installed, hooks)); err != nil {
		return nil, err
	}
	script := func(name string) string { return filepath.Join(stage, "scripts", name+".sh") }

	info := nfpm.WithDefaults(&nfpm.Info{
		Name: "glimwick", Arch: b.arch, Version: v.forPackages(), VersionSchema: "none", Release: "1", MTime: v.time,
		Section: "games", Priority: "optional", Maintainer: cmp.Or(os.Getenv("MAINTAINER"), "Glimwick"),
		Description:     summary + "\nOne static binary with the game's pages inside it, and a systemd unit that runs it.",
		DisableGlobbing: true,
		Overridables: nfpm.Overridables{
			Contents:   contentsOf(installed, stage),
			Recommends: []string{"ca-certificates"},
			Depends:    []string{p.needs},
			Deb:        nfpm.Deb{Predepends: []string{p.needs}},
			RPM:        nfpm.RPM{BuildHost: "localhost"},
			Scripts: nfpm.Scripts{
				PreInstall: script("preinstall"), PostInstall: script("postinstall"),
				PreRemove: script("preremove"), PostRemove: script("postremove"),
			},
		},
	})
	var out bytes.Buffer
	err = p.packager.Package(info, &out)
	return out.Bytes(), err
}

// installedFiles are named by their places on the machine.
func (p packageFormat) installedFiles(b build) ([]file, error) {
	examples := map[string][]byte{}
	for _, f := range b.manual {
		examples[f.name] = f.data
	}
	unit, err := packagedUnit(examples["server/deploy/glimwick.service"])
	if err != nil {
		return nil, err
	}
	return slices.Concat(
		inFolder("usr/bin", []file{b.binary}),
		[]file{
			{name: p.unitFolder + "/glimwick.service", mode: 0o644, data: unit},
			{name: settingsPath, mode: 0o640, data: examples["server/deploy/glimwick.toml"]},
		},
		inFolder(docFolder, append([]file{b.notices}, b.manual...)),
	), nil
}

// packagedUnit is the example without its steps for installing by hand, and with the package's binary.
func packagedUnit(example []byte) ([]byte, error) {
	const byHand, packaged = "ExecStart=/usr/local/bin/glimwick ", "ExecStart=/usr/bin/glimwick "
	_, unit, _ := strings.Cut(string(example), "\n[Unit]\n")
	if !strings.Contains(unit, byHand) {
		return nil, fmt.Errorf("glimwick.service has no %q after its [Unit]", byHand)
	}
	const header = "# An upgrade replaces this file. Make your changes with `systemctl edit glimwick`.\n\n[Unit]\n"
	return []byte(header + strings.Replace(unit, byHand, packaged, 1)), nil
}

func contentsOf(installed []file, stage string) (contents files.Contents) {
	for _, f := range withParents(installed) {
		content := &files.Content{
			Source: filepath.Join(stage, f.name), Destination: "/" + f.name, FileInfo: &files.ContentFileInfo{Mode: f.mode.Perm()},
		}
		switch {
		case f.mode.IsDir() && !strings.Contains(f.name, "glimwick"):
			continue // the system's own
		case f.mode.IsDir():
			content.Source, content.Type = "", files.TypeDir
		case f.name == settingsPath:
			// An upgrade keeps it. It may hold secrets, so only root and the service can read it.
			content.Type, content.FileInfo.Group = files.TypeConfigNoReplace, "glimwick"
		}
		contents = append(contents, content)
	}
	return contents
}
