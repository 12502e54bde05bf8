package datadir

import (
	"io/fs"

	"golang.org/x/sys/windows"
)

// On Windows a new file inherits its folder's permissions, so nothing is handed over.
func ownerOf(fs.FileInfo) owner { return owner{} }

func linksTo(fs.FileInfo) int { return 1 }

// Free returns the bytes that may still be written to a folder's disk, if that can be told.
func Free(dir string) (bytes uint64, ok bool) {
	name, err := windows.UTF16PtrFromString(dir)
	if err == nil {
		err = windows.GetDiskFreeSpaceEx(name, &bytes, nil, nil)
	}
	return bytes, err == nil
}

// CheckWritable finds nothing on Windows, where only a write can tell.
func CheckWritable(string) error { return nil }

// Quote writes a path as one word of a command that the operator is told to run.
func Quote(path string) string { return `"` + path + `"` }
