package main

import (
	"context"
	"io"
	"log/slog"
	"time"

	"glimwick/server/internal/logqueue"
)

// newLog returns a log that never blocks, and its queue, which the caller closes.
func newLog(to io.Writer, format string, level slog.Level) (*slog.Logger, *logqueue.Queue) {
	handler := func(to io.Writer) slog.Handler {
		options := &slog.HandlerOptions{Level: level}
		if format == "json" {
			return slog.NewJSONHandler(to, options)
		}
		return slog.NewTextHandler(to, options)
	}
	direct := handler(to)
	queue := logqueue.New(to, func(dropped int64) error {
		line := slog.NewRecord(time.Now(), slog.LevelWarn, "lines of the log were dropped here, as standard error did not take them", 0)
		line.Add("lines", dropped)
		return direct.Handle(context.Background(), line)
	})
	return slog.New(handler(queue)), queue
}
