package api

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/httpd"
	"glimwick/server/internal/scoresheet"
	"glimwick/server/internal/store"
	"glimwick/server/internal/text"
)

// sheets serves the results of rounds and cups, to whoever has the id: as a page, as JSON and as CSV.
type sheets struct {
	store  *store.Sheets
	pages  *httpd.Pages
	limits *httpd.Limits
}

func (s sheets) mount(e *httpd.Router) {
	e.Match(httpd.Reading, "/api/rounds/:id", s.send(scoresheet.Round), httpd.WithDeadline).
		Doc("Returns a round's results.", scoresheet.Sheet{}).Suffix(".csv", "Returns a round's standings for a spreadsheet.", "text/csv")
	e.Match(httpd.Reading, "/api/cups/:id", s.send(scoresheet.Cup), httpd.WithDeadline).
		Doc("Returns a cup's results so far.", scoresheet.Sheet{}).Suffix(".csv", "Returns a cup's standings for a spreadsheet.", "text/csv")
	e.Match(httpd.Reading, "/round/:id", s.page(scoresheet.Round), httpd.WithDeadline).Page()
	e.Match(httpd.Reading, "/cup/:id", s.page(scoresheet.Cup), httpd.WithDeadline).Page()
}

func (s sheets) read(c echo.Context, kind scoresheet.Kind, id string) (scoresheet.Sheet, error) {
	if err := s.limits.Sheets.Take(httpd.NetworkOf(c)); err != nil {
		return scoresheet.Sheet{}, err
	}
	return s.store.Get(c.Request().Context(), kind, id)
}

func (s sheets) send(kind scoresheet.Kind) echo.HandlerFunc {
	return func(c echo.Context) error {
		id, asCSV := strings.CutSuffix(c.Param("id"), ".csv")
		sheet, err := s.read(c, kind, id)
		if err != nil {
			return err
		}
		return sendSheet(c, sheet, asCSV)
	}
}

func sendSheet(c echo.Context, sheet scoresheet.Sheet, asCSV bool) error {
	header := c.Response().Header()
	header.Set("Cache-Control", "private, no-cache") // a name may be deleted
	if !asCSV {
		return c.JSON(http.StatusOK, sheet)
	}
	header.Set("Content-Disposition", fmt.Sprintf(`attachment; filename="glimwick-%s-%.8s.csv"`, sheet.Kind, sheet.ID))
	return c.Blob(http.StatusOK, "text/csv; charset=utf-8", sheet.CSV())
}

// page is served whatever the database says, since its script asks again and explains any failure.
func (s sheets) page(kind scoresheet.Kind) echo.HandlerFunc {
	return func(c echo.Context) error {
		sheet, err := s.read(c, kind, c.Param("id"))
		status := http.StatusOK
		if errors.Is(err, store.ErrNoSheet) {
			status = http.StatusNotFound
		}
		c.Response().Header().Set("X-Robots-Tag", "noindex")
		return s.pages.Send(c, status, httpd.GamePage, previewOf(sheet))
	}
}

// podium is how many standings a link preview lists.
const podium = 3

func previewOf(sheet scoresheet.Sheet) httpd.Preview {
	preview := httpd.Preview{Title: text.Msg("Results"), Typed: sheet.Title, Description: httpd.DefaultPreview.Description}
	var first []text.Message
	for _, s := range sheet.Standings[:min(len(sheet.Standings), podium)] {
		if s.Name != "" {
			// Translators: one line of the standings, in a link preview.
			first = append(first, text.Msg("{place}. {name} ({score})", "place", s.Place, "name", s.Name, "score", s.Score))
		}
	}
	if first != nil {
		preview.Description = text.Msg("Results: {standings}", "standings", text.Items(first))
	}
	return preview
}
