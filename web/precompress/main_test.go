package main

import (
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/andybalholm/brotli"
)

func TestOnlyFilesThatShrinkGetTwinsAndTheTwinsUnpack(t *testing.T) {
	script := bytes.Repeat([]byte("lantern.glow();"), 200)
	root := t.TempDir()
	if err := os.CopyFS(root, fstest.MapFS{
		"assets/big.js":  {Data: script},
		"assets/tiny.js": {Data: []byte("1")},
		"assets/a.png":   {Data: script},
	}); err != nil {
		t.Fatal(err)
	}
	if err := compressFolder(root); err != nil {
		t.Fatal(err)
	}

	folder := os.DirFS(root)
	twins, _ := fs.Glob(folder, "assets/*.*.*")
	if want := []string{"assets/big.js.br", "assets/big.js.gz"}; !slices.Equal(twins, want) {
		t.Fatalf("twins are %v, want %v", twins, want)
	}
	br, _ := fs.ReadFile(folder, twins[0])
	gz, _ := fs.ReadFile(folder, twins[1])
	unzip, err := gzip.NewReader(bytes.NewReader(gz))
	if err != nil {
		t.Fatal(err)
	}
	for name, r := range map[string]io.Reader{"brotli": brotli.NewReader(bytes.NewReader(br)), "gzip": unzip} {
		if got, err := io.ReadAll(r); err != nil || !bytes.Equal(got, script) {
			t.Errorf("%s unpacks to %d bytes with error %v", name, len(got), err)
		}
	}
}
