// Package schematest pins the schema of what is stored as JSON, so that a change to the Go types
// cannot change a stored format unnoticed.
//
// A schema file has a line for each stored value, and one for each number of an enum:
//
//	World.Lanterns[].Flame int
//	World.Phase = 2 Play
//
// A path is made of stored names only. A constant's Go name is there to notice that two have
// swapped numbers; it may be renamed.
package schematest

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

// Pin fails the test unless the roots' types are stored as the file says. Each root is a value of a
// stored type, under the name that starts its paths. Every exported field needs a json tag with a name.
//
// With update, Pin adds what is new to the file. It never removes or changes what is pinned: that
// takes a new version of the format, and so a new file.
func Pin(t testing.TB, file string, update bool, roots map[string]any) {
	t.Helper()
	now, err := describe(roots)
	if err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	if err := compatible(parse(string(text)), now); err != nil {
		t.Fatalf("%v\nWhat is already stored would be misread. Keep the stored names, types and numbers of %s, or give the format a new version and a migration.", err, file)
	}
	switch {
	case string(text) == now.String():
	case !update:
		t.Fatalf("%s lacks something that is stored: run `make generate`, or this test with -update", file)
	default:
		if err := os.WriteFile(file, []byte(now.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// A schema maps a path to its type, and "PATH = NUMBER" to the name of the constant.
type schema map[string]string

func parse(text string) schema {
	s := schema{}
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 {
			s[strings.Join(words[:len(words)-1], " ")] = words[len(words)-1]
		}
	}
	return s
}

func (s schema) String() string {
	var text strings.Builder
	for _, key := range slices.Sorted(maps.Keys(s)) {
		fmt.Fprintln(&text, key, s[key])
	}
	return text.String()
}

// compatible reports each pinned line that the present schema contradicts.
func compatible(pinned, now schema) error {
	var errs []error
	for _, key := range slices.Sorted(maps.Keys(pinned)) {
		was, is := pinned[key], now[key]
		path, number, isEnum := strings.Cut(key, " = ")
		switch {
		case is == was:
		case is == "" && isEnum:
			errs = append(errs, fmt.Errorf("%s has no constant for the number %s, which was %s", path, number, was))
		case is == "":
			errs = append(errs, fmt.Errorf("%s is not stored any more", path))
		case !isEnum:
			errs = append(errs, fmt.Errorf("%s is stored as %s, and was %s", path, is, was))
		case now.hasConstant(path, was) || pinned.hasConstant(path, is):
			errs = append(errs, fmt.Errorf("in %s the number %s means %s, and meant %s", path, number, is, was))
		}
	}
	return errors.Join(errs...)
}

func (s schema) hasConstant(path, name string) bool {
	for key, value := range s {
		if value == name && strings.HasPrefix(key, path+" = ") {
			return true
		}
	}
	return false
}
