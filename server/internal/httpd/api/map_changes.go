package api

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/httpd/openapi"
	"glimwick/server/internal/httpd/refusal"
	"glimwick/server/internal/service/gallery"
	"glimwick/server/internal/service/moderation"
	"glimwick/server/internal/service/script"
	"glimwick/server/internal/store"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// mapChanges is what an author does with a drawing, and what anybody may say about one.
type mapChanges struct {
	limits  *httpd.Limits
	peers   *httpd.Peers
	store   *store.Maps
	gallery *gallery.Gallery
	reports *moderation.Reports
	cookies *cookies
	scripts *script.Library
	rooms   rooms
}

type (
	publication struct {
		Published *bool `json:"published"`
	}
	mapReport struct {
		Reason string `json:"reason"`
	}
)

func (m mapChanges) mount(e *httpd.Router) {
	costly := m.limits.MapChanges.Guard // for what takes a commit
	const mapText = openapi.Media("text/plain")
	e.POST("/api/maps", m.save, costly).Doc("Saves a map.", gallery.Info{}).Status(http.StatusCreated).
		Body(mapText).Also(http.StatusBadRequest, mapRefusal{}).Query("publish", "true puts it in the gallery.")
	e.POST("/api/maps/try", m.try, m.peers.ToRoomiest).
		Doc("Opens a room for one person and bots, on a map that is not saved. The query takes room options.", RoomCreated{}).
		Status(http.StatusCreated).Body(mapText).Also(http.StatusBadRequest, mapRefusal{})
	e.PATCH("/api/maps/:id", m.publish, costly).Doc("Puts one's own map in the gallery, or takes it out.", gallery.Info{}).Body(publication{})
	e.DELETE("/api/maps/:id", m.delete, costly).Doc("Deletes one's own map.", nil)
	e.POST("/api/maps/:id/report", m.report, costly).Doc("Tells the operator about a saved map.", nil).Body(mapReport{})
}

// sender returns who sent a request, unless they are banned. Somebody with no cookie is given one.
func (m mapChanges) sender(c echo.Context) (store.Profile, room.Identity, error) {
	profile, key, err := m.cookies.profileOf(c)
	who := room.Identity{Address: httpd.NetworkOf(c), Profile: profile.ID, Key: string(key)}
	if err == nil {
		err = m.cookies.bans.Check(who)
	}
	return profile, who, err
}

func (m mapChanges) save(c echo.Context) error {
	publish := c.QueryParam("publish")
	if publish != "" && publish != "true" && publish != "false" {
		return refusal.New(http.StatusBadRequest, `"publish" must be true or false, and is {typed}.`, "typed", refusal.Quote(publish))
	}
	drawn, err := readMap(c)
	if err != nil {
		return refuseMap(c, err)
	}
	profile, author, err := m.sender(c)
	if err == nil {
		err = m.cookies.allowStoring(c, profile)
	}
	if err != nil {
		return err
	}
	saved, err := m.gallery.Save(c.Request().Context(), drawn, store.Key(author.Key), author.Address, publish == "true")
	if err != nil {
		return refuseMap(c, err)
	}
	return c.JSON(http.StatusCreated, gallery.DescribeSaved(saved, saved.Profile))
}

func (m mapChanges) try(c echo.Context) error {
	if err := m.limits.MapTexts.Take(httpd.NetworkOf(c)); err != nil {
		return err
	}
	drawn, err := readMap(c)
	if err == nil {
		drawn, err = m.gallery.Vet(drawn) // its name is in the round's results and replay
	}
	if err != nil {
		return refuseMap(c, err)
	}
	values := map[string]string{}
	for name := range c.QueryParams() {
		values[name] = c.QueryParam(name)
	}
	settings, err := options.ParseWith(m.scripts, values)
	if err != nil {
		return refusal.BadRequest(err)
	}
	settings.PlayAlone(options.DraftID, drawn)
	opener, err := m.rooms.openerOf(c)
	if err != nil {
		return err
	}
	code, err := m.rooms.open(c, settings, opener)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusCreated, RoomCreated{Code: code})
}

// notOwn tells somebody else's map from one that does not exist, which GET would tell anybody.
func (m mapChanges) notOwn(c echo.Context, err error) error {
	if !errors.Is(err, store.ErrNoMap) {
		return err
	}
	if _, err := m.store.Get(c.Request().Context(), c.Param("id")); err != nil {
		return err
	}
	return refusal.New(http.StatusForbidden, "Only the profile that saved this map can change it.")
}

func (m mapChanges) publish(c echo.Context) error {
	var body publication
	if err := httpd.ReadJSON(c, &body); err != nil {
		return err
	}
	if body.Published == nil {
		return refusal.New(http.StatusBadRequest, `The field "published" must be true or false. A saved map’s drawing never changes.`)
	}
	profile, _, err := m.sender(c)
	if _, banned := errors.AsType[*moderation.BannedError](err); err != nil && (!banned || *body.Published) {
		return err
	}
	changed, err := m.gallery.Publish(c.Request().Context(), c.Param("id"), profile.ID, *body.Published)
	if err != nil {
		return m.notOwn(c, err)
	}
	return c.JSON(http.StatusOK, gallery.DescribeSaved(changed, profile.ID))
}

func (m mapChanges) delete(c echo.Context) error {
	profile, _, err := m.cookies.profileOf(c)
	if err == nil {
		_, err = m.store.DeleteOwn(c.Request().Context(), c.Param("id"), profile.ID)
	}
	if err != nil {
		return m.notOwn(c, err)
	}
	return c.NoContent(http.StatusNoContent)
}

func (m mapChanges) report(c echo.Context) error {
	var body mapReport
	if err := httpd.ReadJSON(c, &body); err != nil {
		return err
	}
	// The word list does not apply: a report may well quote what it is about.
	reason, err := text.Clean(body.Reason, protocol.MaxChatLength)
	if err != nil && !errors.Is(err, text.ErrBlank) {
		return &text.Refusal{Message: text.Line.Explain(err)}
	}
	profile, reporter, err := m.sender(c)
	if err != nil {
		return err
	}
	ctx := c.Request().Context()
	about, err := m.store.Get(ctx, c.Param("id"))
	if err != nil {
		return err
	}
	report := store.Report{From: profile.Name, About: about.Name, Profile: about.Profile, Reason: reason, Map: about.ID}
	if err := m.reports.ReportMap(ctx, reporter, report); err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}
