package replay

import (
	"context"
	"crypto/rand"
	"io"
	"log/slog"
	"os"
	"time"
)

// WriteFile records one round that is played outside any server, and writes its replay to a file.
func WriteFile(path string, play func(*Recorder) error) error {
	dir, err := os.MkdirTemp("", "glimwick-replay-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	ctx, id := context.Background(), rand.Text()
	s := NewStore(Config{Dir: dir, Log: slog.New(slog.DiscardHandler), Now: time.Now})
	if err := play(s.Record(id, "", 0)); err != nil {
		return err
	}
	if err := s.Flush(ctx); err != nil {
		return err
	}
	file, err := s.backend.open(ctx, id)
	if err != nil {
		return err
	}
	defer file.Close()
	data, err := io.ReadAll(file)
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}
