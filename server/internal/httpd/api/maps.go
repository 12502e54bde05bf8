package api

// This file has the routes that show maps. map_changes.go has those that save, try and report them.

import (
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/httpd/mappicture"
	"glimwick/server/internal/httpd/refusal"
	"glimwick/server/internal/service/gallery"
	"glimwick/server/internal/store"
	"glimwick/server/internal/text"
)

// galleryPage is how many published maps one request lists.
const galleryPage = 24

var galleryPreview = httpd.Preview{Title: text.Msg("Maps"), Description: text.Msg("Pick a map to play on, or draw your own.")}

// mapViews shows the built-in maps and the saved ones. An unpublished map is open to whoever has its id.
type mapViews struct {
	web     *httpd.Server
	store   *store.Store
	cookies *cookies
}

func (m mapViews) mount(e *httpd.Router) {
	e.Match(httpd.Reading, "/api/maps", m.list, httpd.WithDeadline).
		Doc("Lists maps to host: those built in, the asker's own, and the gallery.", []gallery.Info{}).
		Query("show", "Only built-in, own, gallery or generated.").Query("sort", "The gallery's order: new or played.").
		Query("offset", "How many of the gallery to pass over. With more than 0, only the gallery is listed.")
	e.Match(httpd.Reading, "/api/maps/:id", m.show, httpd.WithDeadline).Doc("Describes a map.", gallery.Info{}).
		Suffix(".txt", "Returns a map's text.", "text/plain").Suffix(".png", "Returns a picture of a map.", "image/png")
	e.Match(httpd.Reading, "/maps", m.web.Pages.Handler(httpd.GamePage, galleryPreview), m.cookies.renew).Page()
	e.Match(httpd.Reading, "/m/:id", m.page, m.cookies.renew, httpd.WithDeadline).Page()
}

// askerOf returns the id of a request's profile, or "". It sets no cookie, and what is shown is of use without one.
func askerOf(c echo.Context, profiles *store.Profiles) string {
	secret := secretOf(c)
	if secret == "" {
		return ""
	}
	profile, _ := profiles.Profile(c.Request().Context(), store.KeyOf(secret))
	return profile.ID
}

func (m mapViews) list(c echo.Context) error {
	show, sort := c.QueryParam("show"), c.QueryParam("sort")
	order, known := map[string]store.MapList{"": store.NewestMaps, "new": store.NewestMaps, "played": store.MostPlayedMaps}[sort]
	offset, err := httpd.Number(c, "offset", 0)
	switch {
	case err != nil:
		return err
	case !known:
		return refusal.New(http.StatusBadRequest, `"sort" must be new or played, and is {typed}.`, "typed", refusal.Quote(sort))
	case !slices.Contains([]string{"", "built-in", "own", "gallery", "generated"}, show):
		return refusal.New(http.StatusBadRequest, `"show" must be built-in, own, gallery or generated, and is {typed}.`, "typed", refusal.Quote(show))
	case show == "built-in":
		return c.JSON(http.StatusOK, gallery.BuiltIns())
	case show == "generated":
		return c.JSON(http.StatusOK, gallery.Samples())
	case show == "" && offset > 0:
		show = "gallery"
	}
	if err := m.web.Limits.MapLookups.Take(httpd.NetworkOf(c)); err != nil {
		return err
	}

	ctx, asker := c.Request().Context(), askerOf(c, m.store.Profiles)
	var own, published []store.Map
	if show != "gallery" {
		own, err = m.store.Profiles.Maps(ctx, asker)
	}
	if show != "own" && err == nil {
		published, err = m.store.Maps.List(ctx, order, offset, galleryPage)
	}
	if err != nil {
		return err
	}
	listed := []gallery.Info{}
	if show == "" {
		listed = gallery.BuiltIns()
		published = slices.DeleteFunc(published, func(saved store.Map) bool { return saved.Profile == asker })
	}
	for _, saved := range append(own, published...) {
		listed = append(listed, gallery.DescribeSaved(saved, asker))
	}
	return c.JSON(http.StatusOK, listed)
}

// find returns a map that the asker may see, and its text.
func (m mapViews) find(c echo.Context, id string) (info gallery.Info, source string, err error) {
	if builtIn := arena.BuiltInMap(id); builtIn != nil {
		return gallery.Describe(id, gallery.BuiltIn, builtIn), builtIn.String(), nil
	}
	if err := m.web.Limits.MapLookups.Take(httpd.NetworkOf(c)); err != nil {
		return info, "", err
	}
	saved, err := m.store.Maps.Get(c.Request().Context(), id)
	if err != nil {
		return info, "", err
	}
	asker := askerOf(c, m.store.Profiles)
	if saved.Held && saved.Profile != asker {
		return info, "", &refusal.Refusal{Status: http.StatusForbidden, Message: gallery.HeldMessage}
	}
	return gallery.DescribeSaved(saved, asker), saved.Text, nil
}

func (m mapViews) show(c echo.Context) error {
	id, asText := strings.CutSuffix(c.Param("id"), ".txt")
	id, asPicture := strings.CutSuffix(id, ".png")
	info, source, err := m.find(c, id)
	switch {
	case err != nil:
		return err
	case asText:
		return c.String(http.StatusOK, source)
	case !asPicture:
		return c.JSON(http.StatusOK, info)
	}
	if err := m.web.Limits.MapPictures.Take(httpd.NetworkOf(c)); err != nil {
		return err
	}
	c.Response().Header().Set("Cache-Control", "private, max-age=600") // it never changes, but may be removed
	return c.Blob(http.StatusOK, "image/png", mappicture.PNG(info.Rows, info.Theme))
}

// page is served whatever the database says, since its script asks again and explains any failure.
func (m mapViews) page(c echo.Context) error {
	status, preview := http.StatusOK, galleryPreview
	switch info, _, err := m.find(c, c.Param("id")); {
	case errors.Is(err, store.ErrNoMap):
		status = http.StatusNotFound
	case err == nil:
		preview.Picture = "api/maps/" + info.ID + ".png"
		preview.Description = text.Msg("A map for {fewest} to {most} players. Host a game on it, or remix it.", "fewest", info.FewestPlayers, "most", info.MostPlayers)
		preview.Typed = info.Name
		if info.Kind == gallery.Saved && !info.Published {
			c.Response().Header().Set("X-Robots-Tag", "noindex")
		}
	}
	return m.web.Pages.Send(c, status, httpd.GamePage, preview)
}
