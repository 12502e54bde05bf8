package api

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"regexp"
	"time"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/service/moderation"
	"glimwick/server/internal/store"
)

const (
	// ProfileCookie holds the secret of a browser's profile.
	ProfileCookie = "glimwick_profile"
	// ProfileCookieLife is the longest that browsers allow. It starts again with each page.
	ProfileCookieLife = 400 * 24 * time.Hour
)

// secretForm is that of the cookie's value: the version of the form, a dot, and 130 random bits.
var secretForm = regexp.MustCompile(`^1\.[A-Z2-7]{26,64}$`)

func newSecret() string { return "1." + rand.Text() }

// secretOf returns the secret that a request came with, or "".
func secretOf(c echo.Context) string {
	for _, cookie := range c.Request().CookiesNamed(ProfileCookie) {
		if secretForm.MatchString(cookie.Value) {
			return cookie.Value
		}
	}
	return ""
}

// cookies knows each browser's profile by its cookie. A browser whose profile is banned is given no new cookie while
// the ban lasts, even once its key is revoked, since the ban knows it by that key.
type cookies struct {
	web           *httpd.Server
	profiles      *store.Profiles
	bans          *moderation.Bans
	lookupTimeout time.Duration
}

// banOn returns the ban on a key's profile, or nil. It needs no database. id is the profile's, or "" if that is not known.
func (k *cookies) banOn(key store.Key, id string) error {
	return k.bans.Check(room.Identity{Profile: id, Key: string(key)})
}

func (k *cookies) isBanned(key store.Key, id string) bool { return k.banOn(key, id) != nil }

// giveSecret sets the cookie. It is Lax, not Strict: somebody who follows an invite from another
// site must arrive with it, or the page would give them a new one.
func (k *cookies) giveSecret(c echo.Context, secret string) store.Key {
	c.Response().Header().Del("Set-Cookie")
	k.web.SetCookie(c, ProfileCookie, secret, int(ProfileCookieLife.Seconds()), http.SameSiteLaxMode)
	return store.KeyOf(secret)
}

// renew is a middleware that gives a browser its cookie, or renews the one that it has. It needs no database.
func (k *cookies) renew(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		secret := secretOf(c)
		if secret == "" {
			secret = newSecret()
		}
		k.giveSecret(c, secret)
		return next(c)
	}
}

// profileOf returns a request's profile. With no cookie, or a revoked one, that is an empty one.
func (k *cookies) profileOf(c echo.Context) (store.Profile, store.Key, error) {
	if secret := secretOf(c); secret != "" {
		key := store.KeyOf(secret)
		profile, err := k.profiles.Profile(c.Request().Context(), key)
		if !errors.Is(err, store.ErrRevoked) {
			return profile, key, err
		}
		if k.isBanned(key, "") {
			return store.Profile{ID: key.ProfileID()}, key, nil
		}
	}
	key := k.giveSecret(c, newSecret())
	return store.Profile{ID: key.ProfileID()}, key, nil
}

// allowStoring bounds the profiles that one network makes. Asking again for the same one is free.
func (k *cookies) allowStoring(c echo.Context, profile store.Profile) error {
	from, name, limits := httpd.NetworkOf(c), "profile "+profile.ID, k.web.Limits
	if profile.Stored() || k.web.Token.BorneBy(c) || limits.HasTried(from, name) {
		return nil
	}
	if err := limits.Profiles.Take(from); err != nil {
		k.web.Advice.Warn("an address has reached its limit of new profiles, and its newcomers play without", "who", from)
		return err
	}
	limits.Remember(from, name)
	return nil
}

// visitingProfile returns the profile of somebody on the way into a room, and cannot fail. Results
// are stored by key, so they count even if the database does not answer now. It may set a cookie,
// so it comes before the upgrade.
func (k *cookies) visitingProfile(c echo.Context) room.Profile {
	// Only a browser sends Origin. One with no cookie has had them cleared, or got its page from a cache.
	secret := secretOf(c)
	if secret == "" && c.Request().Header.Get("Origin") == "" {
		return room.Profile{}
	}
	key := store.KeyOf(secret)
	profile, err := k.lookUp(key)
	if k.isBanned(key, profile.ID) {
		// The room refuses them, unless it is the operator who has come to watch.
		return room.Profile{ID: cmp.Or(profile.ID, key.ProfileID()), Key: string(key)}
	}
	if secret == "" || errors.Is(err, store.ErrRevoked) {
		key, err = k.giveSecret(c, newSecret()), nil
		profile = store.Profile{ID: key.ProfileID()}
	}
	level := room.LevelOf(profile.XP).Level
	if err != nil {
		k.web.Advice.Warn("the database did not give a player's level and look in time", "error", err)
		profile, level = store.Profile{ID: key.ProfileID()}, 0
	}
	if err := k.allowStoring(c, profile); err != nil {
		return room.Profile{}
	}
	return room.Profile{ID: profile.ID, Key: string(key), Level: level, Look: profile.Look, Rating: profile.Rating}
}

// lookUp gives up on time even if the query does not: one that waits for the disk ignores its context.
func (k *cookies) lookUp(key store.Key) (store.Profile, error) {
	ctx, cancel := context.WithTimeout(context.Background(), k.lookupTimeout)
	defer cancel()
	var profile store.Profile
	done := make(chan error, 1)
	go func() {
		var err error
		profile, err = k.profiles.Profile(ctx, key)
		done <- err
	}()
	select {
	case err := <-done:
		return profile, err
	case <-ctx.Done():
		return store.Profile{}, ctx.Err()
	}
}
