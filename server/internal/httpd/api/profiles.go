package api

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/httpd/refusal"
	"glimwick/server/internal/store"
)

// shownHistory is how many results come with a profile. An export has them all.
const shownHistory = 20

// profiles is what a browser may see and change of its own profile.
type profiles struct {
	limits  *httpd.Limits
	store   *store.Profiles
	cookies *cookies
	// reloadBans is Parts.ReloadBans.
	reloadBans func(context.Context)
	now        func() time.Time
}

func (p profiles) mount(e *httpd.Router) {
	costly := p.limits.Changes.Guard // for what takes a commit or a long read
	const meantProfile = "The profile that is meant. If the browser has another, nothing is done."
	e.Match(httpd.Reading, "/api/profile", p.show).Doc("Returns the profile of the browser's cookie.", Profile{}).Query("id", meantProfile).
		Query("cookie", "With `later`, a browser that has no cookie is given none, and the answer is 204.").Also(http.StatusNoContent, nil)
	e.POST("/api/profile/claim", p.claim).Doc("Gives a browser that has no cookie the one that its hello's seed stood for.", nil).
		Status(http.StatusNoContent).Body(ProfileClaim{})
	e.GET("/api/profile/export", p.export, costly).Doc("Returns all that is stored about the profile.", profileExport{}).Query("id", meantProfile)
	e.PATCH("/api/profile", p.chooseLook, costly).Doc("Chooses a look.", Profile{}).Body(struct{ Look int }{}).Query("id", meantProfile)
	e.DELETE("/api/profile", p.delete, costly).Doc("Deletes the profile, and returns an empty one.", Profile{}).Query("id", meantProfile)
	e.POST("/api/profile/recovery-code", p.makeRecoveryCode, costly).
		Doc("Makes a recovery code, in place of any earlier one.", RecoveryCode{}).Status(http.StatusCreated).Query("id", meantProfile)
	e.POST("/api/profile/recover", p.recover, costly).
		Doc("Gives this browser the profile that has a recovery code.", Profile{}).Body(RecoveryCode{}).Query("id", meantProfile)
	e.POST("/api/profile/sign-out", p.signOut, costly).Doc("Gives this browser an empty profile.", Profile{}).Query("id", meantProfile)
}

// Profile is a profile as its own browser sees it.
type Profile struct {
	store.Profile
	room.Level
	Looks   []Look         `json:"looks"`
	History []store.Result `json:"history"`
}

// Look is one of the looks that a profile can wear.
type Look struct {
	Level    int  `json:"level"`
	Unlocked bool `json:"unlocked"`
}

func (p profiles) describe(c echo.Context, profile store.Profile, history int) (reply Profile, err error) {
	reply = Profile{Profile: profile, Level: room.LevelOf(profile.XP)}
	for _, level := range room.LookLevels {
		reply.Looks = append(reply.Looks, Look{level, level <= reply.Level.Level})
	}
	reply.History, err = p.store.History(c.Request().Context(), profile.ID, history)
	return reply, err
}

// send replies with a profile and its latest results.
func (p profiles) send(c echo.Context, profile store.Profile) error {
	reply, err := p.describe(c, profile, shownHistory)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, reply)
}

// intended returns the browser's profile. A request may say in ?id= which it means, and is refused if the browser has
// another by now, as when it comes from a tab that was opened before a recovery.
func (p profiles) intended(c echo.Context) (store.Profile, store.Key, error) {
	profile, key, err := p.cookies.profileOf(c)
	if meant := c.QueryParam("id"); err == nil && meant != "" && meant != profile.ID {
		err = refusal.New(http.StatusConflict, "Nothing was done: this browser has another profile than the one that was shown.")
	}
	return profile, key, err
}

func (p profiles) show(c echo.Context) error {
	if defersCookie(c) {
		return c.NoContent(http.StatusNoContent)
	}
	profile, _, err := p.intended(c)
	if err != nil {
		return err
	}
	return p.send(c, profile)
}

// profileToChange is intended for a request that stores the profile, if it is not stored yet.
func (p profiles) profileToChange(c echo.Context) (store.Profile, store.Key, error) {
	profile, key, err := p.intended(c)
	if err == nil && !profile.Stored() {
		err = p.cookies.banOn(key, profile.ID)
	}
	if err == nil {
		err = p.cookies.allowStoring(c, profile)
	}
	return profile, key, err
}

func (p profiles) chooseLook(c echo.Context) error {
	var body struct{ Look *int }
	if err := httpd.ReadJSON(c, &body); err != nil {
		return err
	}
	if body.Look == nil || *body.Look < 0 || *body.Look >= len(room.LookLevels) {
		return refusal.New(http.StatusBadRequest, `The field "look" must be a number from 0 to {last}.`, "last", len(room.LookLevels)-1)
	}
	profile, key, err := p.profileToChange(c)
	if err != nil {
		return err
	}
	if needed, level := room.LookLevels[*body.Look], room.LevelOf(profile.XP).Level; level < needed {
		return refusal.New(http.StatusForbidden, "That look unlocks at level {needed}, and you are at level {level}.", "needed", needed, "level", level)
	}
	if err := p.store.SetLook(c.Request().Context(), key, *body.Look); err != nil {
		return err
	}
	return p.show(c)
}

// RecoveryCode gives another browser a profile.
type RecoveryCode struct {
	Code string `json:"code"`
}

func (p profiles) makeRecoveryCode(c echo.Context) error {
	_, key, err := p.profileToChange(c)
	if err != nil {
		return err
	}
	code, err := p.store.NewRecoveryCode(c.Request().Context(), key)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusCreated, RecoveryCode{code})
}

// recover gives the browser a new secret, so that one which somebody else planted or saw gains nothing.
func (p profiles) recover(c echo.Context) error {
	var body RecoveryCode
	if err := httpd.ReadJSON(c, &body); err != nil {
		return err
	}
	from := httpd.NetworkOf(c)
	for _, limiter := range []*httpd.Limiter{p.limits.Recoveries, p.limits.Devices} {
		if limiter.Exhausted(from) {
			return limiter.Refuse(from)
		}
	}
	before, keyBefore, err := p.intended(c)
	if err != nil {
		return err
	}
	if err := p.cookies.banOn(keyBefore, before.ID); err != nil {
		return err
	}

	ctx, secret := c.Request().Context(), newSecret()
	err = p.store.Recover(ctx, body.Code, store.KeyOf(secret))
	switch {
	case errors.Is(err, store.ErrNoProfile):
		p.limits.Recoveries.Charge(from)
		return refusal.New(http.StatusNotFound, "No profile has that code. Check it for a slip; only a profile's newest code works.")
	case err != nil:
		return err
	}
	p.limits.Devices.Charge(from)
	key := p.cookies.giveSecret(c, secret)
	profile, err := p.store.Profile(ctx, key)
	if err != nil {
		return err
	}
	if p.cookies.isBanned(key, profile.ID) {
		p.reloadBans(ctx) // the ban has one more key
	}
	return p.send(c, profile)
}

func (p profiles) delete(c echo.Context) error { return p.startAfresh(c, p.store.Delete) }

func (p profiles) signOut(c echo.Context) error { return p.startAfresh(c, p.store.SignOut) }

// startAfresh parts a browser from its profile, and replies with an empty one.
func (p profiles) startAfresh(c echo.Context, part func(context.Context, store.Key) error) error {
	profile, key, err := p.intended(c)
	if err != nil {
		return err
	}
	banned := p.cookies.isBanned(key, profile.ID)
	if banned && !profile.Stored() {
		return p.send(c, profile)
	}
	if err := p.cookies.allowStoring(c, profile); err != nil {
		return err
	}
	if err := part(c.Request().Context(), key); err != nil {
		return err
	}
	if !banned {
		key = p.cookies.giveSecret(c, newSecret())
	}
	return p.send(c, store.Profile{ID: key.ProfileID()})
}
