package outage_test

import (
	"errors"
	"log/slog"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/service/outage"
)

func TestWritesThatFailByTurnsAreAllCountedAndLoggedOnceAMinute(t *testing.T) {
	var log strings.Builder
	w := &outage.Watch{Log: slog.New(slog.NewTextHandler(&log, nil)), Down: "down", Up: "up"}
	for second := range int64(90) {
		w.Note(errors.New("no space"), time.Unix(1e9+second, 0))
		w.Note(nil, time.Unix(1e9+second, 0))
	}
	if got := w.State(); got != (outage.State{Failures: 90, Cause: "no space"}) {
		t.Errorf("%+v", got)
	}
	if strings.Count(log.String(), "msg=down") != 2 || strings.Count(log.String(), "msg=up") != 2 {
		t.Error(log.String())
	}
}
