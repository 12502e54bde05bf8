package api

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/labstack/echo/v4"

	"glimwick/server/internal/httpd"
	"glimwick/server/internal/httpd/refusal"
	"glimwick/server/internal/service/replay"
)

// keptPlaybacks is enough for everybody in a room to press "Watch replay" at once, in several rooms.
const keptPlaybacks = 8

// replays serves recorded rounds: as their files, and as playbacks, which are the messages that the replay page shows.
type replays struct {
	store  *replay.Store
	limits *httpd.Limits
	// turn lets one playback be made at a time, so that however many people ask, the loop has at most one rival for the processor.
	turn chan struct{}
	// kept are gzipped playbacks.
	kept *lru.Cache[playbackKey, []byte]
}

// The size tells a finished file from the same one when it was still being written.
type playbackKey struct {
	id   string
	size int64
}

func newReplays(from *replay.Store, limits *httpd.Limits) replays {
	kept, _ := lru.New[playbackKey, []byte](keptPlaybacks) // fails only on a size below 1
	return replays{store: from, limits: limits, turn: make(chan struct{}, 1), kept: kept}
}

func (r replays) mount(e *echo.Echo) {
	e.GET("/api/replays/:id", r.sendPlayback)
	e.GET("/api/replays/:id/file", r.sendFile)
}

func (r replays) open(c echo.Context) (replay.File, error) {
	file, err := r.store.Open(c.Request().Context(), c.Param("id"))
	if errors.Is(err, fs.ErrNotExist) {
		return file, refusal.New(http.StatusNotFound, "There is no such replay. Old ones are deleted to make space.")
	}
	return file, err
}

func (r replays) sendFile(c echo.Context) error {
	file, err := r.open(c)
	if err != nil {
		return err
	}
	defer file.Close()
	header := c.Response().Header()
	header.Set("Content-Type", "application/octet-stream")
	header.Set("Content-Disposition", `attachment; filename="`+c.Param("id")+`.replay"`)
	http.ServeContent(c.Response(), c.Request(), "", time.Time{}, file)
	return nil
}

func (r replays) sendPlayback(c echo.Context) error {
	file, err := r.open(c)
	if err != nil {
		return err
	}
	defer file.Close()
	key := playbackKey{c.Param("id"), file.Size()}
	playback, kept := r.kept.Get(key)
	if !kept {
		if err := r.limits.Replays.Take(httpd.NetworkOf(c)); err != nil {
			return err
		}
		playback, err = r.makePlayback(c.Request().Context(), key, file)
		if err != nil {
			return err
		}
	}
	header := c.Response().Header()
	header.Set("Cache-Control", "private, no-cache")
	header.Add("Vary", "Accept-Encoding")
	var body io.Reader = bytes.NewReader(playback)
	if httpd.Accepts(c.Request(), "gzip") {
		header.Set("Content-Encoding", "gzip")
	} else {
		body, err = gzip.NewReader(body)
	}
	if err != nil {
		return err
	}
	return c.Stream(http.StatusOK, "application/vnd.msgpack", body)
}

func (r replays) makePlayback(ctx context.Context, key playbackKey, file replay.File) ([]byte, error) {
	select {
	case r.turn <- struct{}{}:
		defer func() { <-r.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	// It may have been made for whoever had the turn before.
	if playback, kept := r.kept.Get(key); kept {
		return playback, nil
	}
	// Read would take a database that fails halfway for a replay that is cut short, and that playback would be kept.
	data, err := io.ReadAll(io.LimitReader(file, replay.MaxFileBytes))
	if err != nil {
		return nil, err
	}
	recorded, err := replay.Read(bytes.NewReader(data))
	if err != nil {
		return nil, refusal.New(http.StatusUnprocessableEntity, "This replay cannot be played: {cause}.", "cause", err.Error())
	}
	var playback bytes.Buffer
	zip := gzip.NewWriter(&playback)
	_, err = zip.Write(recorded.Playback())
	err = errors.Join(err, zip.Close())
	if err != nil {
		return nil, err
	}
	r.kept.Add(key, playback.Bytes())
	return playback.Bytes(), nil
}
