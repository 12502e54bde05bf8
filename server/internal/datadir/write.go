package datadir

import (
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"
)

// Partial marks a file that Write has not finished. Its name is the final name, then Partial, then random characters.
const Partial = ".partial-"

// Write makes a file atomically. It calls fill with the path of an empty temporary file, syncs that to the disk, and
// only then renames it to name, replacing any file that has the name.
func (f *Folder) Write(name string, fill func(path string) error) error {
	partial := name + Partial + rand.Text()[:8]
	file, err := f.OpenFile(partial, os.O_CREATE|os.O_EXCL|os.O_WRONLY)
	if err != nil {
		return err
	}
	defer f.Remove(partial) //nolint:errcheck // it is gone unless there is a better error
	if f.owner == nil {
		err = fill(f.Path(partial))
	} else {
		err = fillPrivately(file, fill)
	}
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := f.Rename(partial, name); err != nil {
		return err
	}
	f.Sync(".")
	return nil
}

// fillPrivately lets fill write in the system's temporary folder, and copies the result. Root must not open a path in
// the data folder by name, since that folder's owner could swap the file for a link.
func fillPrivately(to io.Writer, fill func(path string) error) error {
	dir, err := os.MkdirTemp("", "glimwick-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	file, err := os.Create(filepath.Join(dir, "partial"))
	if err != nil {
		return err
	}
	defer file.Close()
	if err := fill(file.Name()); err != nil {
		return err
	}
	_, err = io.Copy(to, file)
	return err
}

// Sync makes the names in a folder last through a power cut, where the system can. Windows and some network disks cannot.
func (f *Folder) Sync(name string) {
	if folder, err := f.Open(name); err == nil {
		_, _ = folder.Sync(), folder.Close()
	}
}
