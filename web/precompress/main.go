// Precompress writes NAME.br and NAME.gz beside each file of the web bundle that they make smaller,
// so that the server spends no time on compression while it runs a game.
package main

import (
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/andybalholm/brotli"
	"golang.org/x/sync/errgroup"
)

// Pages are filled in by the server, and pictures and fonts come compressed.
var compressible = []string{".js", ".css", ".svg", ".json", ".webmanifest", ".txt"}

var encoders = map[string]func(io.Writer) io.WriteCloser{
	".br": func(w io.Writer) io.WriteCloser { return brotli.NewWriterLevel(w, brotli.BestCompression) },
	".gz": func(w io.Writer) io.WriteCloser {
		z, _ := gzip.NewWriterLevel(w, gzip.BestCompression) // fails only on an unknown level
		return z
	},
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: precompress FOLDER")
	}
	if err := compressFolder(os.Args[1]); err != nil {
		log.Fatal("precompress: ", err)
	}
}

func compressFolder(root string) error {
	var files errgroup.Group
	files.Go(func() error {
		return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && slices.Contains(compressible, filepath.Ext(path)) {
				files.Go(func() error { return compressFile(path) })
			}
			return err
		})
	})
	return files.Wait()
}

func compressFile(path string) error {
	plain, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	for suffix, newEncoder := range encoders {
		var packed bytes.Buffer
		encoder := newEncoder(&packed)
		if _, err := encoder.Write(plain); err != nil {
			return err
		}
		if err := encoder.Close(); err != nil {
			return err
		}
		if packed.Len() >= len(plain) {
			continue
		}
		if err := os.WriteFile(path+suffix, packed.Bytes(), 0o644); err != nil {
			return err
		}
	}
	return nil
}
