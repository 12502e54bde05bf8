package httpd

import (
	"context"
	"errors"
	"math"
	"net/http"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/store"
)

const (
	// shownHistory is how many results come with a profile. An export has them all.
	shownHistory = 20
	// exportVersion is the version of an export's form.
	exportVersion = 1
)

func (s *Server) profileRoutes(e *echo.Echo) {
	e.Match(reading, "/api/leaderboard", s.showLeaderboard)
	e.Match(reading, "/api/profile", s.showProfile)
	e.GET("/api/profile/export", s.exportProfile, s.limitChanges)
	e.PATCH("/api/profile", s.chooseLook, s.limitChanges)
	e.DELETE("/api/profile", s.deleteProfile, s.limitChanges)
	e.POST("/api/profile/recovery-code", s.makeRecoveryCode, s.limitChanges)
	e.POST("/api/profile/recover", s.recoverProfile, s.limitChanges)
	e.POST("/api/profile/sign-out", s.signOut, s.limitChanges)
}

// limitChanges bounds the requests that cost a commit or a long read.
func (s *Server) limitChanges(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if from := networkOf(c); !s.limits.changes.take(from) {
			return s.tooMany(c, s.limits.changes, from)
		}
		return next(c)
	}
}

type profileReply struct {
	// Version is in an export only.
	Version int `json:"version,omitempty"`
	store.Profile
	room.Level
	Looks   []lookReply    `json:"looks"`
	History []store.Result `json:"history"`
}

type lookReply struct {
	Level    int  `json:"level"`
	Unlocked bool `json:"unlocked"`
}

func (s *Server) describeProfile(c echo.Context, profile store.Profile, history int) (reply profileReply, err error) {
	reply = profileReply{Profile: profile, Level: room.LevelOf(profile.XP)}
	for _, level := range room.LookLevels {
		reply.Looks = append(reply.Looks, lookReply{level, level <= reply.Level.Level})
	}
	reply.History, err = s.Store.Profiles.History(c.Request().Context(), profile.ID, history)
	return reply, err
}

// sendProfile replies with a key's profile as it is now.
func (s *Server) sendProfile(c echo.Context, key store.Key) error {
	profile, err := s.Store.Profiles.Profile(c.Request().Context(), key)
	if err != nil {
		return err
	}
	reply, err := s.describeProfile(c, profile, shownHistory)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, reply)
}

func (s *Server) showProfile(c echo.Context) error {
	_, key, err := s.profileOf(c)
	if err != nil {
		return err
	}
	return s.sendProfile(c, key)
}

func (s *Server) exportProfile(c echo.Context) error {
	profile, _, err := s.profileOf(c)
	if err != nil {
		return err
	}
	reply, err := s.describeProfile(c, profile, math.MaxInt32)
	if err != nil {
		return err
	}
	reply.Version = exportVersion
	c.Response().Header().Set("Content-Disposition", `attachment; filename="glimwick-profile.json"`)
	return c.JSONPretty(http.StatusOK, reply, "  ")
}

// profileToChange is profileOf for a request that gives the profile rows, if it has none.
func (s *Server) profileToChange(c echo.Context) (store.Profile, store.Key, error) {
	profile, key, err := s.profileOf(c)
	if err == nil && !s.mayStore(c, profile) {
		err = s.tooMany(c, s.limits.profiles, networkOf(c))
	}
	return profile, key, err
}

func (s *Server) chooseLook(c echo.Context) error {
	var body struct{ Look *int }
	if err := readJSON(c, &body); err != nil {
		return err
	}
	if body.Look == nil || *body.Look < 0 || *body.Look >= len(room.LookLevels) {
		return refusal(http.StatusBadRequest, `The field "look" must be a number from 0 to %d.`, len(room.LookLevels)-1)
	}
	profile, key, err := s.profileToChange(c)
	if err != nil {
		return err
	}
	if needed, level := room.LookLevels[*body.Look], room.LevelOf(profile.XP).Level; level < needed {
		return refusal(http.StatusForbidden, "That look unlocks at level %d, and you are at level %d.", needed, level)
	}
	if err := s.Store.Profiles.SetLook(c.Request().Context(), key, *body.Look); err != nil {
		return err
	}
	return s.sendProfile(c, key)
}

func (s *Server) makeRecoveryCode(c echo.Context) error {
	_, key, err := s.profileToChange(c)
	if err != nil {
		return err
	}
	code, err := s.Store.Profiles.NewRecoveryCode(c.Request().Context(), key)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusCreated, map[string]string{"code": code})
}

// recoverProfile gives the browser a new secret, so that one which somebody else planted or saw gains nothing.
func (s *Server) recoverProfile(c echo.Context) error {
	var body struct{ Code string }
	if err := readJSON(c, &body); err != nil {
		return err
	}
	from, secret := networkOf(c), newSecret()
	if s.limits.recoveries.wait(from) > 0 {
		return s.tooMany(c, s.limits.recoveries, from)
	}
	switch err := s.Store.Profiles.Recover(c.Request().Context(), body.Code, store.KeyOf(secret)); {
	case errors.Is(err, store.ErrBadCode):
		return refusal(http.StatusBadRequest, "That is not a whole code: %v.", err)
	case errors.Is(err, store.ErrNoProfile):
		s.limits.recoveries.charge(from)
		return refusal(http.StatusNotFound, "No profile has that code. Check it for a slip; only a profile's newest code works.")
	case err != nil:
		return err
	}
	return s.sendProfile(c, s.giveSecret(c, secret))
}

func (s *Server) deleteProfile(c echo.Context) error {
	return s.startAfresh(c, s.Store.Profiles.Delete)
}

func (s *Server) signOut(c echo.Context) error { return s.startAfresh(c, s.Store.Profiles.SignOut) }

// startAfresh parts a browser from its profile, and replies with its new, empty one.
func (s *Server) startAfresh(c echo.Context, part func(context.Context, store.Key) error) error {
	_, key, err := s.profileToChange(c)
	if err != nil {
		return err
	}
	if err := part(c.Request().Context(), key); err != nil {
		return err
	}
	return s.sendProfile(c, s.giveSecret(c, newSecret()))
}
