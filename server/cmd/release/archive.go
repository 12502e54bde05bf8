package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// writeArchive packs a folder so that it unpacks as that one folder.
func writeArchive(path, folder string, pack func(io.Writer, fs.FS) error) error {
	// The packers take a whole file system, so the folder stays for a moment in a parent of its own.
	parent, err := os.MkdirTemp(filepath.Dir(folder), ".packing")
	if err != nil {
		return err
	}
	defer os.Remove(parent)
	alone := filepath.Join(parent, filepath.Base(folder))
	if err := os.Rename(folder, alone); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err == nil {
		err = errors.Join(pack(file, os.DirFS(parent)), file.Close())
	}
	return errors.Join(err, os.Rename(alone, folder))
}

func writeTarball(to io.Writer, files fs.FS) error {
	compressed := gzip.NewWriter(to)
	archive := tar.NewWriter(compressed)
	return errors.Join(archive.AddFS(files), archive.Close(), compressed.Close())
}

func writeZip(to io.Writer, files fs.FS) error {
	archive := zip.NewWriter(to)
	return errors.Join(archive.AddFS(files), archive.Close())
}
