package main

import (
	"debug/buildinfo"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// component is somebody else's work inside the binary.
type component struct {
	name   string // with its version
	folder string
	// declared is the licence that an npm package names, which has to do when it ships no text.
	declared string
}

var licenceFile = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)([-_][\w-]+)?(\.md|\.txt)?$`)

// noticesFor returns the licences of Go, of the modules in the binary, and of the npm packages,
// the font among them, that its pages are built from.
func noticesFor(binary string) ([]byte, error) {
	modules, err := goComponents(binary)
	if err != nil {
		return nil, err
	}
	packages, err := npmComponents("package-lock.json")
	if err != nil {
		return nil, err
	}
	text := []byte("Glimwick contains the following work by others, unchanged. The source of each is published\n" +
		"under the name and version given, as a Go module or an npm package.\n")
	for _, c := range append(modules, packages...) {
		licence, err := c.licence()
		if err != nil {
			return nil, err
		}
		text = appendNotice(text, c.name, licence)
	}
	return text, nil
}

func appendNotice(notices []byte, name string, licence []byte) []byte {
	return fmt.Appendf(notices, "\n%s\n%s\n%[1]s\n\n%[3]s", strings.Repeat("=", 80), name, licence)
}

func (c component) licence() (text []byte, err error) {
	entries, err := os.ReadDir(c.folder)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if !entry.IsDir() && licenceFile.MatchString(entry.Name()) {
			data, err := os.ReadFile(filepath.Join(c.folder, entry.Name()))
			if err != nil {
				return nil, err
			}
			text = fmt.Appendln(text, strings.TrimSpace(string(data)))
		}
	}
	switch {
	case text != nil:
		return text, nil
	case c.declared != "":
		return fmt.Appendf(nil, "Licensed under %s. The package holds no licence text.\n", c.declared), nil
	}
	return nil, fmt.Errorf("%s has no licence in %s, so it cannot be shipped", c.name, c.folder)
}

func goComponents(binary string) ([]component, error) {
	info, err := buildinfo.ReadFile(binary)
	if err != nil {
		return nil, err
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, fmt.Errorf("go env: %w", err)
	}
	// Linux distributions move Go's own licence out of its folder.
	all := []component{{name: "Go " + info.GoVersion, folder: strings.TrimSpace(string(root)), declared: "BSD-3-Clause"}}
	for _, module := range info.Deps {
		folder, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", module.Path).Output()
		if err != nil {
			return nil, fmt.Errorf("go list %s: %w", module.Path, err)
		}
		all = append(all, component{name: module.Path + " " + module.Version, folder: strings.TrimSpace(string(folder))})
	}
	return all, nil
}

// npmComponents follows the dependencies of the pages. The lock file's own marks will not do, as it counts
// a build tool that is a package's optional peer as one of them.
func npmComponents(lockFile string) ([]component, error) {
	data, err := os.ReadFile(lockFile)
	if err != nil {
		return nil, err
	}
	var lock struct {
		Packages map[string]struct {
			Version, License string
			Dependencies     map[string]string
		}
	}
	if err := json.Unmarshal(data, &lock); err != nil {
		return nil, fmt.Errorf("%s: %w", lockFile, err)
	}
	needed := map[string]bool{}
	var follow func(folder string)
	follow = func(folder string) {
		for name := range lock.Packages[folder].Dependencies {
			// As in Node, the nearest node_modules that has the package wins.
			from := folder
			for from != "" && lock.Packages[path.Join(from, "node_modules", name)].Version == "" {
				from = strings.TrimSuffix(from[:strings.LastIndex(from, "node_modules/")], "/")
			}
			if found := path.Join(from, "node_modules", name); !needed[found] {
				needed[found] = true
				follow(found)
			}
		}
	}
	follow("")
	var all []component
	for _, folder := range slices.Sorted(maps.Keys(needed)) {
		p := lock.Packages[folder]
		name := strings.TrimPrefix(folder, "node_modules/") + " " + p.Version
		all = append(all, component{name, filepath.Join(filepath.Dir(lockFile), folder), p.License})
	}
	return all, nil
}
