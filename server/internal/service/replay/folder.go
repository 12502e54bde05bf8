package replay

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"glimwick/server/internal/datadir"
	"glimwick/server/internal/store"
)

const extension = ".replay"

// A folder is a backend with a file for each replay.
type folder string

func (d folder) path(id string) string { return filepath.Join(string(d), id+extension) }

// write goes on with the other replays when one fails.
func (d folder) write(_ context.Context, parts []*part) (failure error) {
	failed := map[*Recorder]bool{}
	for _, p := range parts {
		if failed[p.recorder] || !p.admit() {
			continue
		}
		switch err := d.append(p.recorder, p.data); {
		case err == nil:
			p.done = true
		case errors.Is(err, fs.ErrNotExist) && p.recorder.file.size > 0: // it has been deleted
			p.leaveOut()
		default:
			failed[p.recorder], failure = true, err
		}
	}
	return failure
}

// append opens the file each time, so that a thousand rooms do not hold a thousand descriptors. After a failure,
// the next try overwrites whatever was written of the block.
func (d folder) append(r *Recorder, block []byte) error {
	f := &r.file
	file, err := d.openToWrite(r.id, f.size == 0)
	if err != nil {
		return err
	}
	defer file.Close()
	if f.size == 0 {
		// A kill may have left half a block, which would hide all that came after it.
		f.size = wholeLength(file)
		if err := file.Truncate(f.size); err != nil {
			return err
		}
	}
	if f.size == 0 {
		block = append(fileHead(), block...)
	}
	if _, err := file.WriteAt(block, f.size); err != nil {
		return err
	}
	f.size += int64(len(block))
	return nil
}

func (d folder) openToWrite(id string, create bool) (*os.File, error) {
	if !create {
		return os.OpenFile(d.path(id), os.O_RDWR, 0)
	}
	replays, err := datadir.Open(filepath.Dir(string(d)), string(d))
	if err != nil {
		return nil, err
	}
	defer replays.Close()
	return replays.OpenFile(id+extension, os.O_RDWR|os.O_CREATE)
}

// wholeLength returns the length of a file up to the end of its last intact block.
func wholeLength(file io.Reader) int64 {
	s, err := newScanner(file)
	if err != nil {
		return 0
	}
	for err == nil {
		_, err = s.next()
	}
	return s.good
}

func (d folder) open(_ context.Context, id string) (File, error) {
	file, err := os.Open(d.path(id))
	if err != nil {
		return File{}, err
	}
	info, err := file.Stat()
	if err != nil {
		return File{}, errors.Join(err, file.Close())
	}
	return File{io.NewSectionReader(file, 0, info.Size()), file}, nil
}

// list returns the replay files, newest first. A missing folder has none.
func (d folder) list() (files []fs.FileInfo, err error) {
	entries, err := os.ReadDir(string(d))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && filepath.Ext(info.Name()) == extension {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	return files, err
}

func (d folder) sweep(_ context.Context, before time.Time, maxBytes int64) error {
	files, err := d.list()
	var total int64
	for _, info := range files {
		total += info.Size()
		if maxBytes > 0 && total > maxBytes || info.ModTime().Before(before) {
			if err := os.Remove(filepath.Join(string(d), info.Name())); err != nil {
				return err
			}
		}
	}
	return err
}

func (d folder) sizes(_ context.Context, since time.Time) (all []store.ReplaySize, err error) {
	files, err := d.list()
	for _, info := range files {
		if !info.ModTime().Before(since) {
			all = append(all, store.ReplaySize{ID: strings.TrimSuffix(info.Name(), extension), Bytes: info.Size()})
		}
	}
	return all, err
}

func (d folder) remove(_ context.Context, ids []string) (err error) {
	for _, id := range ids {
		err = errors.Join(err, os.Remove(d.path(id)))
	}
	return err
}

// FilesIn reads a folder's replays for store.Copy, one at a time. Each is cut to its whole blocks,
// so that a room which was killed in the middle of a write can go on with it.
func FilesIn(dir string) iter.Seq2[store.ReplayFile, error] {
	return func(yield func(store.ReplayFile, error) bool) {
		files, err := folder(dir).list()
		if err != nil {
			yield(store.ReplayFile{ID: "folder"}, err)
			return
		}
		for _, info := range files {
			id := strings.TrimSuffix(info.Name(), extension)
			if !idShape.MatchString(id) {
				continue
			}
			data, err := os.ReadFile(folder(dir).path(id))
			data = data[:wholeLength(bytes.NewReader(data))]
			if (err != nil || len(data) > 0) && !yield(store.ReplayFile{ID: id, WrittenAt: info.ModTime(), Data: data}, err) {
				return
			}
		}
	}
}
