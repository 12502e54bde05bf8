// Package output is what the generators share: a set of files to write, and the check that they are up to date.
package output

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
)

// Files is the text of each file that a generator writes.
type Files struct {
	root  string
	texts map[string]string
}

// New returns an empty set. Its names are paths from root, the project's top level.
func New(root string) *Files { return &Files{root: root, texts: map[string]string{}} }

// Set adds a file that is generated whole.
func (f *Files) Set(name, text string) { f.texts[name] = text }

// Replace rewrites one passage of a hand-written file: whatever follows the pattern's first group in its only match.
func (f *Files) Replace(name, pattern, passage string) error {
	text, known := f.texts[name]
	if !known {
		old, err := os.ReadFile(filepath.Join(f.root, name))
		if err != nil {
			return err
		}
		text = string(old)
	}
	found := regexp.MustCompile("(?m)"+pattern).FindAllStringSubmatchIndex(text, -1)
	if len(found) != 1 {
		return fmt.Errorf("%s must have one passage that matches %s, and has %d", name, pattern, len(found))
	}
	groupEnd, matchEnd := found[0][3], found[0][1]
	f.texts[name] = text[:groupEnd] + passage + text[matchEnd:]
	return nil
}

// Write saves the files.
func (f *Files) Write() (err error) {
	for name, text := range f.texts {
		err = errors.Join(err, os.WriteFile(filepath.Join(f.root, name), []byte(text), 0o644))
	}
	return err
}

// Check returns an error for each file that Write would change.
func (f *Files) Check() (err error) {
	for name, want := range f.texts {
		got, readErr := os.ReadFile(filepath.Join(f.root, name))
		if string(got) != want {
			err = errors.Join(err, fmt.Errorf("%s is out of date: run `make generate`", name), readErr)
		}
	}
	return err
}
