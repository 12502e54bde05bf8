package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func folderOf(t *testing.T, files map[string]string) string {
	t.Helper()
	root, tree := t.TempDir(), fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(root, tree); err != nil {
		t.Fatal(err)
	}
	return root
}

func TestShippedPackagesAreCreditedAndOneWithNoLicenceIsRefused(t *testing.T) {
	root := folderOf(t, map[string]string{
		"lock.json": `{"packages": {"": {"dependencies": {"font": "1", "named": "1"}}, "node_modules/font": {"version": "1.0"},
			"node_modules/linter": {"dev": true}, "node_modules/compiler": {"version": "7.0"}, "node_modules/silent": {"version": "1.0"},
			"node_modules/named": {"version": "1.0", "license": "MIT", "dependencies": {"silent": "1"}, "peerDependencies": {"compiler": "7"}}}}`,
		"node_modules/font/LICENSE.md":   "Open Font License",
		"node_modules/named/index.js":    "",
		"node_modules/silent/license.js": "",
	})
	shipped, err := npmComponents(filepath.Join(root, "lock.json"))
	if err != nil || len(shipped) != 3 || shipped[0].name != "font 1.0" {
		t.Fatalf("got %v and %v", shipped, err)
	}
	for i, want := range []string{"Open Font License", "Licensed under MIT"} {
		if text, err := shipped[i].licence(); err != nil || !strings.Contains(string(text), want) {
			t.Errorf("%s: got %q and %v", shipped[i].name, text, err)
		}
	}
	if _, err := shipped[2].licence(); err == nil {
		t.Error("a package with no licence passed")
	}
}
