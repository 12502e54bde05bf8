package admin

import (
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/httpd"
	"glimwick/server/internal/httpd/mappicture"
	"glimwick/server/internal/httpd/openapi"
	"glimwick/server/internal/httpd/refusal"
	"glimwick/server/internal/service/gallery"
	"glimwick/server/internal/service/moderation"
	"glimwick/server/internal/store"
)

// SavedMap is a map with its author's profile, by which they can be banned.
type SavedMap struct {
	gallery.Info
	Profile string `json:"profile"`
}

// savedMaps lists, approves and removes what people have drawn.
type savedMaps struct {
	store   *store.Maps
	reports *moderation.Reports
}

func (m savedMaps) mount(api *httpd.Router, log audit) {
	api.GET("/maps", m.list).Doc("Lists the saved maps, published or not.", page[SavedMap]{}).
		Query("state", "all, newest first; or held, oldest first.").Query("offset", "How many to pass over.")
	api.GET("/maps/:id/picture", m.picture).Doc("Returns a picture of a saved map, even a held one.", openapi.Media("image/png"))
	api.POST("/maps/:id/approve", log.as("approve-map", m.approve)).Doc("Lets everybody see a held map.", nil)
	api.DELETE("/maps/:id", log.as("remove-map", m.remove)).Doc("Deletes a map, and resolves the reports about it.", nil)
}

func (m savedMaps) list(c echo.Context) error {
	offset, err := httpd.Number(c, "offset", 0)
	if err != nil {
		return err
	}
	state := c.QueryParam("state")
	which, known := map[string]store.MapList{"": store.AllMaps, "all": store.AllMaps, "held": store.HeldMaps}[state]
	if !known {
		return refusal.New(http.StatusBadRequest, `"state" must be all or held, and is {typed}.`, "typed", refusal.Quote(state))
	}
	stored, err := m.store.List(c.Request().Context(), which, offset, pageSize+1)
	if err != nil {
		return err
	}
	listed := []SavedMap{}
	for _, saved := range stored {
		listed = append(listed, SavedMap{gallery.DescribeSaved(saved, ""), saved.Profile})
	}
	return c.JSON(http.StatusOK, pageOf(listed))
}

func (m savedMaps) picture(c echo.Context) error {
	saved, err := m.store.Get(c.Request().Context(), c.Param("id"))
	if err != nil {
		return err
	}
	info := gallery.DescribeSaved(saved, "")
	c.Response().Header().Set("Cache-Control", "private, max-age=600")
	return c.Blob(http.StatusOK, "image/png", mappicture.PNG(info.Rows, info.Theme))
}

func (m savedMaps) approve(c echo.Context) (outcome, error) {
	approved, err := m.store.Approve(c.Request().Context(), c.Param("id"))
	return outcomeOfMap(approved), err
}

func (m savedMaps) remove(c echo.Context) (outcome, error) {
	removed, err := m.store.Remove(c.Request().Context(), c.Param("id"))
	if err == nil {
		_ = m.reports.Recount(c.Request().Context()) // it also does so by itself, soon
	}
	return outcomeOfMap(removed), err
}

func outcomeOfMap(m store.Map) outcome {
	return outcome{subject: m.Name, detail: fmt.Sprintf("map %s, of profile %s", m.ID, m.Profile)}
}
