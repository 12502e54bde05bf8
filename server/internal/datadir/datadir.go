// Package datadir makes files and folders in the data folder. When root runs a command on a data folder that
// belongs to the server's user, what it makes is given to that user, who could not use it otherwise.
//
// That user could plant a link in the folder, to make root write or give away some other file. So root works through
// open handles (os.Root), which no link can lead out of, and changes the owner only of what it has opened.
package datadir

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// An owner is the user and the group of a file.
type owner struct{ user, group int }

// UserOf returns the id of a file's owner, which on Windows is always 0.
func UserOf(info fs.FileInfo) int { return ownerOf(info).user }

// GroupOf returns the id of a file's group, which on Windows is always 0.
func GroupOf(info fs.FileInfo) int { return ownerOf(info).group }

// Same reports whether two paths lead to one file or folder that exists.
func Same(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}

// A Folder is an open folder. Names given to its methods cannot lead out of it.
type Folder struct {
	*os.Root
	// owner is given whatever is made here. It is nil unless the process runs as root in another user's data folder.
	owner *owner
}

// Open opens the folder at path, and makes it if it is missing. It may be the data folder, a folder in it, or any other.
// Only inside the data folder does root hand what it makes over to that folder's owner.
func Open(dataDir, path string) (*Folder, error) {
	recipient := otherOwner(dataDir)
	inner, inside := relative(dataDir, path)
	if recipient == nil || !inside {
		return openOwn(path)
	}
	root, err := os.OpenRoot(dataDir)
	if err != nil {
		return nil, err
	}
	folder := &Folder{root, recipient}
	for name := range strings.SplitSeq(inner, string(filepath.Separator)) {
		next, err := folder.enter(name)
		_ = folder.Close() // it was only read
		if err != nil {
			return nil, err
		}
		folder = next
	}
	return folder, nil
}

func openOwn(path string) (*Folder, error) {
	if err := os.MkdirAll(path, 0o700); err != nil {
		return nil, explain(err, filepath.Dir(path))
	}
	root, err := os.OpenRoot(path)
	if err != nil {
		return nil, explain(err, path)
	}
	return &Folder{Root: root}, nil
}

// otherOwner is nil unless this process is root's, and the folder is another user's.
func otherOwner(dir string) *owner {
	if os.Geteuid() != 0 {
		return nil
	}
	info, err := os.Stat(dir)
	if err != nil || ownerOf(info).user == 0 {
		return nil
	}
	return new(ownerOf(info))
}

// relative returns path relative to dir, if it is inside dir. It compares the folders themselves and not their names,
// since one folder may have two paths, as systemd's state folders do.
func relative(dir, path string) (inner string, inside bool) {
	wanted, err := os.Stat(dir)
	if err != nil {
		return "", false
	}
	path, err = filepath.Abs(path)
	if err != nil {
		return "", false
	}
	for inner = "."; ; inner, path = filepath.Join(filepath.Base(path), inner), filepath.Dir(path) {
		if info, err := os.Stat(path); err == nil && os.SameFile(info, wanted) {
			return inner, true
		}
		if path == filepath.Dir(path) {
			return "", false
		}
	}
}

// enter opens a subfolder of another user's folder, and makes it if it is missing. It follows a link, such as one to
// another disk, only if the target belongs to that same user.
func (f *Folder) enter(name string) (*Folder, error) {
	if err := f.Mkdir(name, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	root, err := os.OpenRoot(f.Path(name))
	if err != nil {
		return nil, err
	}
	self, err := root.Open(".")
	if err == nil {
		err = errors.Join(f.handOver(name, self), self.Close())
	}
	if err != nil {
		return nil, errors.Join(err, root.Close())
	}
	return &Folder{root, f.owner}, nil
}

// Path is the whole path of something in the folder.
func (f *Folder) Path(name string) string { return filepath.Join(f.Name(), name) }

// OpenFile opens a file. One that it makes can be read by its owner alone.
func (f *Folder) OpenFile(name string, flags int) (*os.File, error) {
	file, err := f.Root.OpenFile(name, flags, 0o600)
	if err != nil {
		return nil, explain(fmt.Errorf("in %s: %w", f.Name(), err), f.Name(), f.Path(name))
	}
	if err := f.handOver(name, file); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// handOver changes the owner of an open file or folder from root to the data folder's owner. It fails for one that is
// not that user's and was reached through a symbolic or hard link, which the user may have planted.
func (f *Folder) handOver(name string, file *os.File) error {
	if f.owner == nil {
		return nil
	}
	opened, err := file.Stat()
	if err != nil || ownerOf(opened).user == f.owner.user {
		return err
	}
	if named, err := f.Lstat(name); err != nil || !os.SameFile(named, opened) || !opened.IsDir() && linksTo(opened) > 1 {
		return linkError(f.Path(name))
	}
	if ownerOf(opened).user == 0 {
		_ = file.Chown(f.owner.user, f.owner.group) // some disks have no owners, and some containers may not change them
	}
	return nil
}

// CheckLink guards a file that a library will open by its path, without a Folder's protection. When root works in
// another user's data folder, it fails if the file is a link to something that this user does not own.
func CheckLink(dataDir, path string) error {
	recipient := otherOwner(dataDir)
	if _, inside := relative(dataDir, filepath.Dir(path)); recipient == nil || !inside {
		return nil
	}
	named, err := os.Lstat(path)
	if err != nil || named.Mode().IsRegular() && linksTo(named) == 1 {
		return nil //nolint:nilerr // a missing file is for its opener to report
	}
	if target, err := os.Stat(path); err != nil || ownerOf(target).user != recipient.user {
		return linkError(path)
	}
	return nil
}

func linkError(path string) error {
	return fmt.Errorf("%s is a link to something that the data folder's owner does not own, and root does not follow it: "+
		"remove the link, or give its target to that user", path)
}

// explain replaces a permission error with one that says what to do, if one of the paths cannot be written.
func explain(err error, paths ...string) error {
	if errors.Is(err, fs.ErrPermission) {
		for _, path := range paths {
			if cause := CheckWritable(path); cause != nil {
				return fmt.Errorf("%w: %w", fs.ErrPermission, cause)
			}
		}
	}
	return err
}
