package main

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// file is a file or a folder to be packed. It records no time, user or umask of the machine that packs it, so that a
// release can be reproduced.
type file struct {
	name string // with slashes
	mode fs.FileMode
	// owner is the number of its user and of its group.
	owner int
	data  []byte
}

func folder(name string) file { return file{name: name, mode: fs.ModeDir | 0o755} }

// readFiles returns the files below some folders. It leaves out hidden ones, such as the .env of someone who ran Compose there.
func readFiles(from fs.FS, folders ...string) (files []file, err error) {
	for _, root := range folders {
		err := fs.WalkDir(from, root, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.Contains(name, "/.") {
				return err
			}
			data, err := fs.ReadFile(from, name)
			files = append(files, file{name: name, mode: 0o644, data: data})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// writeFiles takes no folders, and makes those that the files need.
func writeFiles(root string, files []file) error {
	for _, f := range files {
		name := filepath.Join(root, f.name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(name, f.data, f.mode); err != nil {
			return err
		}
	}
	return nil
}

func inFolder(name string, files []file) (moved []file) {
	for _, f := range files {
		f.name = path.Join(name, f.name)
		moved = append(moved, f)
	}
	return moved
}

// withParents puts each folder that is not listed before the first file in it.
func withParents(files []file) (all []file) {
	listed := map[string]bool{".": true}
	var add func(file)
	add = func(f file) {
		if !listed[f.name] {
			add(folder(path.Dir(f.name)))
			listed[f.name], all = true, append(all, f)
		}
	}
	for _, f := range files {
		add(f)
	}
	return all
}
