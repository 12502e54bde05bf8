package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestWhatFollowsFromTheCharmTablesIsUpToDate(t *testing.T) {
	const root = "../../../.."
	files, err := generate(root)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		if got, err := os.ReadFile(filepath.Join(root, name)); err != nil || string(got) != want {
			t.Errorf("%s differs from the tables in game/charms.go (%v): run `make generate`", name, err)
		}
	}
}
