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
	"glimwick/server/internal/httpd/openapi"
	"glimwick/server/internal/httpd/refusal"
	"glimwick/server/internal/service/replay"
)

// keptPlaybacks is enough for everybody in a room to press "Watch replay" at once, in several rooms.
const keptPlaybacks = 8

// keptSecrecies is how many files' replay.SecretUntil is remembered.
const keptSecrecies = 1024

// replays serves recorded rounds: as their files, and as playbacks, which are the messages that the replay page shows.
type replays struct {
	store  *replay.Store
	limits *httpd.Limits
	now    func() time.Time
	// turn lets one replay be read at a time, so that however many people ask, the loop has at most one rival for the processor.
	turn chan struct{}
	// kept are gzipped playbacks.
	kept *lru.Cache[playbackKey, []byte]
	// secrecies has replay.SecretUntil for the files that have been read.
	secrecies *lru.Cache[fileKey, time.Time]
}

// The size tells a finished file from the same one when it was still being written.
type fileKey struct {
	id   string
	size int64
}

type playbackKey struct {
	fileKey
	secret bool
}

func newReplays(from *replay.Store, limits *httpd.Limits, now func() time.Time) replays {
	kept, _ := lru.New[playbackKey, []byte](keptPlaybacks) // fails only on a size below 1
	secrecies, _ := lru.New[fileKey, time.Time](keptSecrecies)
	return replays{store: from, limits: limits, now: now, turn: make(chan struct{}, 1), kept: kept, secrecies: secrecies}
}

func (r replays) mount(e *httpd.Router) {
	e.GET("/api/replays/:id", r.sendPlayback).Doc("Returns a replay as the messages that its page shows.", openapi.Media("application/vnd.msgpack"))
	e.GET("/api/replays/:id/file", r.sendFile).Doc("Returns a replay's file.", openapi.Media("application/octet-stream"))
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
	secret, err := r.isSecret(c, file)
	if err != nil {
		return err
	}
	if secret {
		return refusal.New(http.StatusConflict, "This round may still be on, and its file would show who is hiding. Try again when it has ended.")
	}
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
	key := playbackKey{fileKey: fileKey{c.Param("id"), file.Size()}}
	key.secret, err = r.isSecret(c, file)
	if err != nil {
		return err
	}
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

// isSecret reports whether a file may be that of a round in which somebody is still hiding.
func (r replays) isSecret(c echo.Context, file replay.File) (bool, error) {
	key := fileKey{c.Param("id"), file.Size()}
	until, known := r.secrecies.Get(key)
	if !known {
		done, err := r.takeTurn(c.Request().Context())
		if err != nil {
			return false, err
		}
		defer done()
		data, err := readWhole(file)
		if err != nil {
			return false, err
		}
		// A file with no play in it gives nobody away.
		if recorded, err := replay.Read(bytes.NewReader(data)); err == nil {
			until = recorded.SecretUntil()
		}
		r.secrecies.Add(key, until)
	}
	return r.now().Before(until), nil
}

func (r replays) takeTurn(ctx context.Context) (done func(), err error) {
	select {
	case r.turn <- struct{}{}:
		return func() { <-r.turn }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// readWhole comes before replay.Read, which would take a database that fails halfway for a replay that is cut short.
func readWhole(file replay.File) ([]byte, error) {
	return io.ReadAll(io.NewSectionReader(file, 0, replay.MaxFileBytes))
}

func (r replays) makePlayback(ctx context.Context, key playbackKey, file replay.File) ([]byte, error) {
	done, err := r.takeTurn(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	// It may have been made for whoever had the turn before.
	if playback, kept := r.kept.Get(key); kept {
		return playback, nil
	}
	data, err := readWhole(file)
	if err != nil {
		return nil, err
	}
	recorded, err := replay.Read(bytes.NewReader(data))
	if err != nil {
		return nil, refusal.New(http.StatusUnprocessableEntity, "This replay cannot be played: {cause}.", "cause", err.Error())
	}
	var playback bytes.Buffer
	zip := gzip.NewWriter(&playback)
	messages := recorded.Playback
	if key.secret {
		messages = recorded.SpectatorsPlayback
	}
	_, err = zip.Write(messages())
	err = errors.Join(err, zip.Close())
	if err != nil {
		return nil, err
	}
	r.kept.Add(key, playback.Bytes())
	return playback.Bytes(), nil
}
