package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// longestVersion leaves room in a file's name and in an image's tag.
const longestVersion = 100

// version is what a release is called, in each format's own spelling.
type version struct {
	// name is VERSION, which is `git describe` unless it was set. The binary prints it as it is.
	name string
	// time is that of every packed file.
	time time.Time
}

var (
	// numbered splits v1.2.3-rc.1-4-gabc1234-dirty into 1.2.3, -rc.1, -4-gabc1234 and -dirty. A tag may have a folder before it.
	numbered   = regexp.MustCompile(`^(?:.*/)?v?(\d+(?:\.\d+)*)([-+~].*?)??(-\d+-g[0-9a-f]+)?(-dirty)?$`)
	bareCommit = regexp.MustCompile(`^[0-9a-f]{7,}(-dirty)?$`)
	word       = regexp.MustCompile(`[A-Za-z0-9]+`)
	notInTag   = regexp.MustCompile(`[^\w.-]`)
)

// newVersion dates a release by SOURCE_DATE_EPOCH or else by its commit. With neither, it takes the earliest day that a zip can hold.
func newVersion(name string) (version, error) {
	if !word.MatchString(name) || len(name) > longestVersion || strings.ContainsAny(name, "'\n") {
		return version{}, fmt.Errorf("VERSION cannot be %q; use one such as v1.2.3, of up to %d characters", name, longestVersion)
	}
	committed, _ := exec.Command("git", "log", "-1", "--no-show-signature", "--format=%ct").Output() // the source may have come without git
	text := cmp.Or(os.Getenv("SOURCE_DATE_EPOCH"), strings.TrimSpace(string(committed)), "315532800")
	seconds, err := strconv.ParseUint(text, 10, 32)
	if err != nil {
		return version{}, fmt.Errorf("SOURCE_DATE_EPOCH cannot be %q; use the seconds since 1970", text)
	}
	return version{name, time.Unix(int64(seconds), 0).UTC()}, nil
}

// tag is the version in file names and in the image's name.
func (v version) tag() string {
	return strings.TrimLeft(notInTag.ReplaceAllString(v.name, "-"), ".-")
}

// forPackages is valid for both dpkg and rpm, which sort it alike: a pre-release before its release, and later commits after it.
// Names with no number, such as bare commits, sort by their time, and before every numbered version.
func (v version) forPackages() string {
	parts := numbered.FindStringSubmatch(v.name)
	if parts == nil || bareCommit.MatchString(v.name) {
		return "0~" + v.time.Format("20060102150405") + dotted(".", v.name)
	}
	number, suffix, commits, dirty := parts[1], parts[2], parts[3], parts[4]
	sign := "~"
	if strings.HasPrefix(suffix, "+") {
		sign = "+"
	}
	// To rpm a plus is only a separator, so a bare count of commits would pass for a part of the number.
	return number + dotted(sign, suffix) + dotted("+git", commits) + dotted("+", dirty)
}

// dotted joins a text's words with dots, after a prefix. It is empty if there are none.
func dotted(prefix, text string) string {
	words := word.FindAllString(text, -1)
	if words == nil {
		return ""
	}
	return prefix + strings.Join(words, ".")
}
