package store_test

import (
	"strings"
	"testing"

	"glimwick/server/internal/store"
)

func TestASecondServerOnOneDataFolderIsRefused(t *testing.T) {
	dir := t.TempDir()
	release, err := store.Claim(dir)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := store.Claim(dir); err == nil || !strings.Contains(err.Error(), "--data-dir") {
		t.Errorf("the second claim gave %v", err)
	}
	release()
	release, err = store.Claim(dir)
	if err != nil {
		t.Fatalf("after the first let go: %v", err)
	}
	release()
}
