package httpd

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

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/lease"
	"glimwick/server/internal/service/replay"
)

// keptFilms is enough for everybody in a room to press "Watch replay" at once, in several rooms.
const keptFilms = 8

// A cinema turns replays into films. It makes one at a time, so that however many people ask, the
// loop has at most one rival for the processor.
type cinema struct {
	turn chan struct{}
	// kept are gzipped.
	kept *lru.Cache[filmKey, []byte]
}

// The size tells a finished file from the same one when it was still being written.
type filmKey struct {
	id   string
	size int64
}

// setUpReplays records rounds only if there is space for them. Those that exist can be watched either way.
func (s *Server) setUpReplays(options *room.Options) (err error) {
	config := s.config.Replays
	config.Store, config.Log, config.Now = s.Store, s.log, s.config.Now
	s.Shelf = replay.NewStore(config)
	if config.MaxBytes > 0 {
		options.Record = func(round string, held lease.Lease) room.Recorder {
			return s.Shelf.Record(round, held.Code, held.Revision)
		}
	}
	s.cinema.turn = make(chan struct{}, 1)
	s.cinema.kept, err = lru.New[filmKey, []byte](keptFilms)
	return err
}

func (s *Server) replayRoutes(e *echo.Echo) {
	e.Match(reading, "/replay/:id", func(c echo.Context) error {
		return s.sendPage(c, http.StatusOK, gamePage, preview{"A round of Glimwick", "Watch the replay in your browser."})
	})
	e.GET("/api/replays/:id", s.sendFilm)
	e.GET("/api/replays/:id/file", s.sendReplayFile)
}

func (s *Server) openReplay(c echo.Context) (replay.File, error) {
	file, err := s.Shelf.Open(c.Request().Context(), c.Param("id"))
	if errors.Is(err, fs.ErrNotExist) {
		return file, refusal(http.StatusNotFound, "There is no such replay. Old ones are deleted to make space.")
	}
	return file, err
}

func (s *Server) sendReplayFile(c echo.Context) error {
	file, err := s.openReplay(c)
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

func (s *Server) sendFilm(c echo.Context) error {
	file, err := s.openReplay(c)
	if err != nil {
		return err
	}
	defer file.Close()
	key := filmKey{c.Param("id"), file.Size()}
	film, kept := s.cinema.kept.Get(key)
	if !kept {
		if from := networkOf(c); !s.limits.films.take(from) {
			return s.tooMany(c, s.limits.films, from)
		}
		if film, err = s.cinema.film(c.Request().Context(), key, file); err != nil {
			return err
		}
	}
	header := c.Response().Header()
	header.Set("Cache-Control", "private, no-cache")
	header.Add("Vary", "Accept-Encoding")
	var body io.Reader = bytes.NewReader(film)
	if accepts(c.Request(), "gzip") {
		header.Set("Content-Encoding", "gzip")
	} else if body, err = gzip.NewReader(body); err != nil {
		return err
	}
	return c.Stream(http.StatusOK, "application/vnd.msgpack", body)
}

func (c *cinema) film(ctx context.Context, key filmKey, file replay.File) ([]byte, error) {
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	// It may have been made for whoever had the turn before.
	if film, kept := c.kept.Get(key); kept {
		return film, nil
	}
	// Read would take a database that fails halfway for a replay that is cut short, and that film would be kept.
	data, err := io.ReadAll(io.LimitReader(file, replay.MaxFileBytes))
	if err != nil {
		return nil, err
	}
	recorded, err := replay.Read(bytes.NewReader(data))
	if err != nil {
		return nil, refusal(http.StatusUnprocessableEntity, "This replay cannot be played: %v.", err)
	}
	var film bytes.Buffer
	zip := gzip.NewWriter(&film)
	_, err = zip.Write(recorded.Playback())
	if err = errors.Join(err, zip.Close()); err != nil {
		return nil, err
	}
	c.kept.Add(key, film.Bytes())
	return film.Bytes(), nil
}
