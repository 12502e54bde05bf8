package httpd

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"regexp"
	"time"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/store"
)

const (
	profileCookie = "glimwick_profile"
	// profileCookieLife is the longest that browsers allow. It starts again with each page.
	profileCookieLife = 400 * 24 * time.Hour
)

// secretForm is that of the cookie's value: the version of the form, a dot, and 130 random bits.
var secretForm = regexp.MustCompile(`^1\.[A-Z2-7]{26,64}$`)

func newSecret() string { return "1." + rand.Text() }

// secretOf returns the secret that a request came with, or "".
func secretOf(c echo.Context) string {
	for _, cookie := range c.Request().CookiesNamed(profileCookie) {
		if secretForm.MatchString(cookie.Value) {
			return cookie.Value
		}
	}
	return ""
}

// giveSecret sets the cookie. It is Lax, not Strict: somebody who follows an invite from another
// site must arrive with it, or the page would give them a new one.
func (s *Server) giveSecret(c echo.Context, secret string) store.Key {
	c.Response().Header().Del("Set-Cookie")
	c.SetCookie(&http.Cookie{
		Name: profileCookie, Value: secret, Path: s.config.BasePath, MaxAge: int(profileCookieLife.Seconds()),
		HttpOnly: true, Secure: s.secure(c), SameSite: http.SameSiteLaxMode,
	})
	return store.KeyOf(secret)
}

// welcomeGuest gives a browser its cookie, or renews the one that it has. It needs no database.
func (s *Server) welcomeGuest(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		secret := secretOf(c)
		if secret == "" {
			secret = newSecret()
		}
		s.giveSecret(c, secret)
		return next(c)
	}
}

// profileOf returns a request's profile. With no cookie, or a revoked one, it starts a new one.
func (s *Server) profileOf(c echo.Context) (store.Profile, store.Key, error) {
	if secret := secretOf(c); secret != "" {
		key := store.KeyOf(secret)
		if profile, err := s.Store.Profiles.Profile(c.Request().Context(), key); !errors.Is(err, store.ErrRevoked) {
			return profile, key, err
		}
	}
	key := s.giveSecret(c, newSecret())
	return store.Profile{ID: key.ProfileID()}, key, nil
}

// mayStore bounds the profiles that one network makes. Asking again for the same one is free.
func (s *Server) mayStore(c echo.Context, profile store.Profile) bool {
	from, name := networkOf(c), "profile "+profile.ID
	if profile.Stored() || s.isAdmin(c) || s.limits.hasTried(from, name) {
		return true
	}
	if !s.limits.profiles.take(from) {
		s.advise("an address has reached its limit of new profiles, and its newcomers play without", "who", from)
		return false
	}
	s.limits.remember(from, name, knownCodeAge)
	return true
}

// visitingProfile returns the profile of somebody on the way into a room, and cannot fail. Results
// are stored by key, so they count even if the database does not answer now. It may set a cookie,
// so it comes before the upgrade.
func (s *Server) visitingProfile(c echo.Context) room.Profile {
	// Only a browser sends Origin. One with no cookie has had them cleared, or got its page from a cache.
	secret := secretOf(c)
	if secret == "" && c.Request().Header.Get("Origin") == "" {
		return room.Profile{}
	}
	key := store.KeyOf(secret)
	profile, err := s.lookUp(key)
	if secret == "" || errors.Is(err, store.ErrRevoked) {
		key, err = s.giveSecret(c, newSecret()), nil
		profile = store.Profile{ID: key.ProfileID()}
	}
	level := room.LevelOf(profile.XP).Level
	if err != nil {
		s.advise("the database did not give a player's level and look in time", "error", err)
		profile, level = store.Profile{ID: key.ProfileID()}, 0
	}
	if !s.mayStore(c, profile) {
		return room.Profile{}
	}
	return room.Profile{ID: profile.ID, Key: string(key), Level: level, Look: profile.Look}
}

// lookUp gives up on time even if the query does not: one that waits for the disk ignores its context.
func (s *Server) lookUp(key store.Key) (store.Profile, error) {
	ctx, cancel := context.WithTimeout(context.Background(), s.config.LookupPatience)
	defer cancel()
	var profile store.Profile
	done := make(chan error, 1)
	go func() {
		var err error
		profile, err = s.Store.Profiles.Profile(ctx, key)
		done <- err
	}()
	select {
	case err := <-done:
		return profile, err
	case <-ctx.Done():
		return store.Profile{}, ctx.Err()
	}
}
